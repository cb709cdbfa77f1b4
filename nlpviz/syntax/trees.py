"""A dependency tree as plain data, and the shapes that it can take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from nlpviz.core.plotted import Plotted
from nlpviz.syntax.system import ROOT, Arc

BLANK = "_"  # CoNLL-U's mark for a field with no value


@dataclass(frozen=True)
class Tree(Plotted):
    """Word i, counted from 1, is `words[i - 1]`; head 0 is ROOT. Optional fields may be empty."""

    words: list[str]
    heads: list[int]
    labels: list[str]
    tags: list[str] = field(default_factory=list)  # universal parts of speech
    features: list[str] = field(default_factory=list)  # such as "Number=Sing|Person=3"
    lemmas: list[str] = field(default_factory=list)
    joined: frozenset[int] = frozenset()  # the words that no space follows
    contractions: tuple[tuple[int, int, str], ...] = ()  # first word, last word, written form
    name: str = ""

    def __len__(self) -> int:
        return len(self.words)

    @property
    def arcs(self) -> list[Arc]:
        return list(zip(self.heads, range(1, len(self) + 1), self.labels, strict=True))

    @property
    def text(self) -> str:
        forms = dict(enumerate(self.words, 1))
        for first, last, form in self.contractions:
            for i in range(first, last):
                forms.pop(i, None)
            forms[last] = form
        return "".join(form + " " * (i not in self.joined) for i, form in forms.items()).strip()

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


def dependants(heads: Sequence[int]) -> list[list[int]]:
    """The dependants of ROOT and of each word, left to right."""
    children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
    for dependant, head in enumerate(heads, 1):
        children[head].append(dependant)
    return children


def projective_order(heads: Sequence[int]) -> list[int]:
    """ROOT and the words in an order where no arcs cross: the tree's in-order traversal.

    Words on or under a cycle cannot be reached from ROOT, and are left out.
    """
    children, order = dependants(heads), []
    pending = [(ROOT, False)]
    while pending:
        word, opened = pending.pop()
        if opened or not children[word]:
            order.append(word)
        else:
            pending += [(w, w == word) for w in sorted([word, *children[word]], reverse=True)]
    return order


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
    if lost := set(range(len(heads) + 1)).difference(projective_order(heads)):
        return f"the heads above word {min(lost)} run in a circle"
    return None
