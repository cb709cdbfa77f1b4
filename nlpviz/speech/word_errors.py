"""Word error rate: the fewest substitutions, deletions and insertions, per reference word."""

from dataclasses import dataclass

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.speech.alphabet import plain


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


def word_errors(reference: str, heard: str) -> WordErrors:
    """Align two transcripts, ignoring case and punctuation."""
    r, h = plain(reference).split(), plain(heard).split()
    if not r:
        raise InputError("The transcript has no words.")
    columns, words = np.arange(len(h) + 1), np.array(h, str)
    D = np.zeros((len(r) + 1, len(h) + 1), np.int32)  # D[i, j]: edits from r[:i] to h[:j]
    D[0] = columns
    for i, word in enumerate(r, 1):
        D[i] = [i, *np.minimum(D[i - 1, 1:] + 1, D[i - 1, :-1] + (words != word))]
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
    return WordErrors(tuple(reversed(edits)))
