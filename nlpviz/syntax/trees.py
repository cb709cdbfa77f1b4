"""A dependency tree as plain data, and the shapes that it can take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from nlpviz.core.plotted import Plotted
from nlpviz.syntax.sentences import Sentence
from nlpviz.textbook.arc_standard import ROOT, Arc
from nlpviz.textbook.oracle import projective_order

BLANK = "_"  # CoNLL-U's mark for a field with no value


@dataclass(frozen=True)
class Tree(Sentence, Plotted):
    """Each list has an item for each word, but optional ones may be empty. Head 0 is ROOT."""

    heads: list[int]
    labels: list[str]
    tags: list[str] = field(default_factory=list)  # universal parts of speech
    features: list[str] = field(default_factory=list)  # such as "Number=Sing|Person=3"
    lemmas: list[str] = field(default_factory=list)

    @property
    def arcs(self) -> list[Arc]:
        return list(zip(self.heads, range(1, len(self) + 1), self.labels, strict=True))

    @property
    def is_projective(self) -> bool:
        """Whether the tree can be drawn above its words with no arcs crossing."""
        return projective_order(self.heads) == list(range(len(self) + 1))

    def with_arcs(self, arcs: Iterable[Arc]) -> "Tree":
        """The same words under other arcs, one for each word."""
        heads, labels = [ROOT] * len(self), [BLANK] * len(self)
        for head, dependant, label in arcs:
            heads[dependant - 1], labels[dependant - 1] = head, label
        return replace(self, heads=heads, labels=labels)


def crossings(heads: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of arcs that cross, each arc named by its dependant."""
    spans = sorted((min(h, d), max(h, d), d) for d, h in enumerate(heads, 1))
    return [
        (first, second)
        for i, (a, b, first) in enumerate(spans)
        for c, d, second in spans[i + 1 :]
        if a < c < b < d
    ]


def flaw(heads: Sequence[int]) -> str | None:
    """Why these heads are not a tree with one root, or None if they are."""
    for word, head in enumerate(heads, 1):
        if not 0 <= head <= len(heads):
            return f"word {word} has head {head}, but there are only {len(heads)} words"
    if (roots := heads.count(ROOT)) != 1:
        return f"{roots} words have head 0, and a tree needs exactly one"
    if lost := set(range(len(heads) + 1)).difference(projective_order(heads)):  # out of ROOT's reach
        return f"the heads above word {min(lost)} run in a circle"
    return None
