"""IBM Model 1 (Brown, Della Pietra, Della Pietra and Mercer, 1993), trained by EM.

Each French word f_j picks one English word e_i, or NULL, with equal chance, and is drawn from
t(f | e). So p(f | e) = Π_j Σ_i t(f_j | e_i) / (l + 1), up to a constant for the length.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.translation.traces import NULL, Alignments, Floats

Words = Sequence[str]
Ids = NDArray[np.int64]
FLOOR = 1e-7  # t(f | e) for words that never met, so that one of them does not zero a sentence


@dataclass(frozen=True)
class Model1:
    french: dict[str, int]
    english: dict[str, int]  # NULL is 0
    counts: Ids  # of each English word
    keys: Ids  # f × |English| + e for each two words that share a sentence pair, sorted
    t: Floats  # (round, key); round 0 is the uniform start
    log_likelihood: Floats  # (round,), in nats for each French word

    def table(self, french: Words, english: Words) -> Floats:
        """t(f_j | e_i) as (round, j, i), where e_0 is NULL."""
        f = np.array([self.french.get(word, -1) for word in french], np.int64)[:, None]
        e = np.array([self.english.get(word, -1) for word in (NULL, *english)], np.int64)
        keys = np.where((f < 0) | (e < 0), -1, f * len(self.english) + e)
        rows = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[rows] == keys, self.t[:, rows], 0).clip(min=FLOOR)

    def align(self, french: Words, english: Words) -> Alignments:
        return Alignments(tuple(french), (NULL, *english), self.table(french, english), self.log_likelihood)

    def log_probabilities(self, french: Words, english: Words) -> Floats:
        """ln p(f_j | e) for each French word. The order of the words makes no difference."""
        log_p: Floats = np.log(self.table(french, english)[-1].mean(1))
        return log_p

    def sources_of(self, word: str) -> tuple[Ids, Floats]:
        """The English words that were seen with a French word, and t(word | e) for each."""
        f, E = self.french.get(word, -1), len(self.english)
        rows = slice(*self.keys.searchsorted([f * E, (f + 1) * E]))
        return self.keys[rows] % E, self.t[-1, rows]


def train_model1(pairs: Sequence[tuple[Words, Words]], rounds: int = 10, report: Report = ignore) -> Model1:
    """EM over all links at once. A link joins a French word to one English word of its own pair."""
    french, f = _numbered([x for x, _ in pairs])
    english, e = _numbered([(NULL, *y) for _, y in pairs])
    counts = np.bincount(e)
    m, l1 = np.array([(len(x), len(y) + 1) for x, y in pairs]).T
    choices = l1.repeat(m)  # l + 1, for each French word of the corpus
    first_link = choices.cumsum() - choices
    first_english = (l1.cumsum() - l1).repeat(m)
    e = e[np.arange(choices.sum()) + (first_english - first_link).repeat(choices)]
    keys, key_of_link = np.unique(f.repeat(choices) * len(english) + e, return_inverse=True)
    e_of_key = keys % len(english)

    t = np.full(len(keys), 1 / len(french))
    tables, log_likelihood = [], []
    for r in range(rounds + 1):
        report(Progress(r / (rounds + 1), f"Round {r} of EM"))
        t_link = t[key_of_link]
        total = np.add.reduceat(t_link, first_link)  # Σ_i t(f_j | e_i)
        tables.append(t.astype(np.float32))
        log_likelihood.append(np.log(total / choices).mean())
        count = np.bincount(key_of_link, t_link / total.repeat(choices))  # E: expected c(f, e)
        t = count / np.bincount(e_of_key, count)[e_of_key]  # M: t(f | e) = c(f, e) / c(e)
    return Model1(french, english, counts, keys, np.array(tables), np.array(log_likelihood))


def _numbered(sentences: Sequence[Words]) -> tuple[dict[str, int], Ids]:
    words = list(chain.from_iterable(sentences))
    number = {word: i for i, word in enumerate(dict.fromkeys(words))}
    return number, np.fromiter(map(number.__getitem__, words), np.int64, len(words))
