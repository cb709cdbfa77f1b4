"""Word error rate: the fewest substitutions, deletions and insertions, per reference word."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.speech.alphabet import plain

MAX_PAIRS = 600_000_000  # of words; two hours of quick speech have about 24,000 on each side


@dataclass(frozen=True)
class Edit:
    kind: str  # "match", "substitution", "deletion" or "insertion"
    reference: str
    heard: str


@dataclass(frozen=True)
class WordErrors(Plotted):
    edits: tuple[Edit, ...]

    def count(self, kind: str) -> int:
        return sum(edit.kind == kind for edit in self.edits)

    @property
    def words(self) -> int:
        return len(self.edits) - self.count("insertion")

    @property
    def rate(self) -> float:
        return (len(self.edits) - self.count("match")) / self.words


def word_errors(reference: str, heard: str, report: Report = ignore) -> WordErrors:
    """Align two transcripts, ignoring case and punctuation."""
    r, h = plain(reference).split(), plain(heard).split()
    if not r:
        raise InputError("The transcript has no words.")
    return WordErrors(fewest_edits(r, h, report))


def fewest_edits(r: Sequence[str], h: Sequence[str], report: Report = ignore) -> tuple[Edit, ...]:
    """The edits that turn the reference's words r into the words heard, h."""
    if len(r) * len(h) > MAX_PAIRS:
        raise InputError(f"{len(r):,} words against {len(h):,} pass the limit of {MAX_PAIRS:,} pairs.")
    numbers = {word: n for n, word in enumerate(h)}  # which are quicker to compare
    columns, words = np.arange(len(h) + 1), np.array([numbers[word] for word in h], int)
    # D[i, j] is the number of edits from r[:i] to h[:j].
    D = np.zeros((len(r) + 1, len(h) + 1), np.min_scalar_type(max(len(r), len(h)) + 1))
    D[0] = columns
    for i, word in enumerate(r, 1):
        if i % 500 == 0:
            report(Progress(i / len(r), f"word {i:,} of {len(r):,}"))
        D[i, 0] = i
        D[i, 1:] = np.minimum(D[i - 1, 1:] + 1, D[i - 1, :-1] + (words != numbers.get(word, -1)))
        D[i] = np.minimum.accumulate(D[i] - columns) + columns  # runs of insertions

    edits, i, j = [], len(r), len(h)
    while i or j:
        if i and j and D[i, j] == D[i - 1, j - 1] + (r[i - 1] != h[j - 1]):
            i, j = i - 1, j - 1
            edits.append(Edit("match" if r[i] == h[j] else "substitution", r[i], h[j]))
        elif i and D[i, j] == D[i - 1, j] + 1:
            i -= 1
            edits.append(Edit("deletion", r[i], ""))
        else:
            j -= 1
            edits.append(Edit("insertion", "", h[j]))
    return tuple(reversed(edits))
