"""What a treebank says about arcs: how long they are, how many a word has, what they pass over."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.store import Stored
from nlpviz.syntax.trees import BLANK, Tree, with_heads

AT_ONCE = 2000  # sentences
MOST_PAIRS = 2_000_000  # that are being counted; past this, the rarest are dropped


@dataclass(frozen=True)
class Census(Plotted):
    """Counts over the arcs of a treebank. Arcs from ROOT and to punctuation are left out."""

    sentences: int
    words: int
    non_projective: int
    distances: Counter[int]  # dependant's position minus head's -> arcs
    valency: dict[str, Counter[int]]  # a head's tag -> its number of dependants -> words
    between: Counter[str]  # tag -> arcs that pass over at least one such word
    tags: Counter[str]  # tag -> words
    pairs: Counter[tuple[str, str, str]]  # the commonest: head, label, dependant -> arcs
    fingerprints: str = ""  # of the sentences; kept for the treebank that the bundled parsers learnt from

    @property
    def arcs(self) -> int:
        """How many were counted; at least 1, so that it can divide."""
        return max(self.distances.total(), 1)

    def to_stored(self) -> Stored:
        settings = vars(self) | {"pairs": [[*pair, count] for pair, count in self.pairs.items()]}
        return Stored("treebank-counts", settings, {})

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        def numbered(counts: dict[str, int]) -> Counter[int]:  # JSON's keys are strings
            return Counter({int(number): count for number, count in counts.items()})

        s = stored.settings
        return cls(
            s["sentences"],
            s["words"],
            s["non_projective"],
            numbered(s["distances"]),
            {tag: numbered(counts) for tag, counts in s["valency"].items()},
            Counter(s["between"]),
            Counter(s["tags"]),
            Counter({(head, label, dependant): count for head, label, dependant, count in s["pairs"]}),
            s.get("fingerprints", ""),
        )


def census(trees: Sequence[Tree], report: Report = ignore) -> Census:
    """The lengths of a treebank's arcs, its words' valency, what arcs pass over, and the commonest pairs."""
    trees, crossing = with_heads(trees, "Counting arcs"), 0
    total = Census(len(trees), sum(map(len, trees)), 0, Counter(), {}, Counter(), Counter(), Counter())
    for start in range(0, len(trees), AT_ONCE):
        report(Progress(start / len(trees), f"{start:,} of {len(trees):,} sentences"))
        part = _count(trees[start : start + AT_ONCE])
        crossing += part.non_projective
        for name in ("distances", "between", "tags", "pairs"):
            getattr(total, name).update(getattr(part, name))
        for tag, counts in part.valency.items():
            total.valency.setdefault(tag, Counter()).update(counts)
        if len(total.pairs) > MOST_PAIRS:
            total = replace(total, pairs=Counter(dict(total.pairs.most_common(MOST_PAIRS // 10))))
    return replace(total, non_projective=crossing, pairs=Counter(dict(total.pairs.most_common(200))))


def _count(trees: Sequence[Tree]) -> Census:
    # The trees become one long row of words, in which each knows the distance from its head.
    words = np.array([word.lower() for tree in trees for word in tree.words], object)
    labels = np.array([label for tree in trees for label in tree.labels], object)
    tags = np.array([tag for tree in trees for tag in tree.tags or [BLANK] * len(tree)], object)
    distance = np.array([d - h if h else 0 for tree in trees for h, d, _ in tree.arcs], int)
    dependant = np.flatnonzero((distance != 0) & (labels != "punct"))
    head = dependant - distance[dependant]

    valency: dict[str, Counter[int]] = defaultdict(Counter)
    dependants = np.bincount(head, minlength=len(words)).tolist()
    for (tag, count), times in Counter(zip(tags, dependants, strict=True)).items():
        valency[tag][count] = times

    counts, between = Counter(tags), Counter[str]()
    left, right = np.minimum(head, dependant), np.maximum(head, dependant)
    for tag, _ in counts.most_common(50):
        so_far = np.cumsum(tags == tag)
        between[tag] = int(np.count_nonzero(so_far[right - 1] > so_far[left]))

    pairs = Counter(zip(words[head], labels[dependant], words[dependant], strict=True))
    return Census(
        sentences=len(trees),
        words=len(words),
        non_projective=sum(not tree.is_projective for tree in trees),
        distances=Counter(distance[dependant].tolist()),
        valency=dict(valency),
        between=between,
        tags=counts,
        pairs=pairs,
    )
