"""A sentence and its dependency tree as plain data, and the shapes that a tree can take."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.text.tokenisers import spacy_sentences
from nlpviz.textbook.arc_standard import ROOT, Arc
from nlpviz.textbook.oracle import projective_order

BLANK = "_"  # CoNLL-U's mark for a field with no value
MAX_WORDS = 600  # in one sentence: every step of a parse keeps its own stack and buffer


@dataclass(frozen=True)
class Sentence:
    words: list[str]  # word i, counted from 1, is `words[i - 1]`
    _: KW_ONLY
    joined: frozenset[int] = frozenset()  # the words that no space follows
    contractions: tuple[tuple[int, int, str], ...] = ()  # first word, last word, written form
    name: str = ""

    def __len__(self) -> int:
        return len(self.words)

    @property
    def text(self) -> str:
        forms = dict(enumerate(self.words, 1))
        for first, last, form in self.contractions:
            for i in range(first, last):
                forms.pop(i, None)
            forms[last] = form
        return "".join(form if i in self.joined else f"{form} " for i, form in forms.items()).strip()

    def recut(self, words: str) -> "Sentence":
        """The same text as other words, which are typed with spaces between them."""
        return _spaced_as(self.text, words.split(), 0)[0]

    def with_arcs(self, arcs: str) -> "Tree":
        """A tree that is typed as each word's head and label: "2:nsubj 0:root 2:obj". Labels may be left out."""
        items = [item.partition(":") for item in arcs.replace(",", " ").split()]
        if len(items) != len(self):
            raise InputError(f"A tree needs a head for each word. Words: {len(self)}. Heads: {len(items)}.")
        if wrong := [head for head, _, _ in items if not (head.isdecimal() and len(head) < 9)]:
            raise InputError(f"Write each head as a number, such as 2 or 2:nsubj, not “{wrong[0][:20]}”.")
        if reason := flaw(heads := [int(head) for head, _, _ in items]):
            raise InputError(f"This is not a tree: {reason}.")
        labels = [label or ("dep" if int(head) else "root") for head, _, label in items]
        return Tree(
            self.words, heads, labels, joined=self.joined, contractions=self.contractions, name=self.name
        )


def split_sentences(text: str) -> list[Sentence]:
    """English text as sentences for a parser. Each has `.words`, and keeps its spacing for `to_conllu`."""
    sentences, end = [], 0
    for words in spacy_sentences(text):
        sentence, end = _spaced_as(text, words, end)
        sentences.append(sentence)
    return sentences


def _spaced_as(text: str, words: list[str], end: int) -> tuple[Sentence, int]:
    """The words with the spacing that they have in the text after `end`; and where they end."""
    joined = set()
    for i, word in enumerate(words, 1):
        if (start := text.find(word, end)) >= 0:
            end = start + len(word)
            if text[end : end + 1].strip():
                joined.add(i)
    return Sentence(words, joined=frozenset(joined)), end


def check_length(words: int) -> None:
    if words > MAX_WORDS:
        raise InputError(f"A sentence has {words:,} words, and the limit is {MAX_WORDS}.")


@dataclass(frozen=True)
class Tree(Sentence, Plotted):
    """Each list has an item for each word, but optional ones may be empty. Head 0 is ROOT.

    A sentence that is still to be parsed has no heads and no labels.
    """

    heads: list[int]
    labels: list[str]
    tags: list[str] = field(default_factory=list)  # universal parts of speech
    features: list[str] = field(default_factory=list)  # such as "Number=Sing|Person=3"
    lemmas: list[str] = field(default_factory=list)

    @property
    def arcs(self) -> list[Arc]:
        return list(zip(self.heads, range(1, len(self.heads) + 1), self.labels, strict=True))

    @property
    def typed_arcs(self) -> str:
        """The tree as `with_arcs` reads it."""
        return " ".join(f"{head}:{label}" for head, _, label in self.arcs)

    @property
    def is_projective(self) -> bool:
        """Whether the tree can be drawn above its words with no arcs crossing."""
        return projective_order(self.heads) == list(range(len(self.heads) + 1))


def with_heads(trees: Sequence[Tree], purpose: str) -> list[Tree]:
    """The sentences that have been parsed. There must be some."""
    if not trees:
        raise InputError(f"{purpose} needs sentences, and there are no trees.")
    if not (parsed := [tree for tree in trees if tree.heads]):
        raise InputError(f"{purpose} needs sentences with heads (column 7 of CoNLL-U), and these have none.")
    return parsed


def find_trees(
    trees: Sequence[Tree], words: str = "", *, crossing: bool = False, report: Report = ignore
) -> list[int]:
    """The places, from 0, of the trees with these words or this ID; with `crossing`, only those whose arcs cross."""
    wanted, found = words.strip().lower(), []
    for i, tree in enumerate(trees):
        if i % 2000 == 0:
            report(Progress(i / len(trees), f"{i:,} of {len(trees):,} sentences"))
        has_words = wanted in " ".join(tree.words).lower() or wanted in tree.text.lower()
        if (has_words or wanted == tree.name.lower()) and not (crossing and tree.is_projective):
            found.append(i)
    return found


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
