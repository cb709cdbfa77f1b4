"""IBM Model 1 on real words: its table t(f | e), and EM for a corpus of any size.

`textbook/ibm_model1.py` has the idea, and trains a small corpus. A large one has too many words for its
full table, so `_em_over_links` does the same sums on only the words that meet. A test holds the two equal.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.textbook.ibm_model1 import expectation_maximisation
from nlpviz.translation.traces import NULL, Floats

Words = Sequence[str]
Ids = NDArray[np.int64]
FLOOR = 1e-7  # t(f | e) for words that never met, so that one of them does not zero a sentence
FEW_LINKS = 3000  # a link joins a French word to one English word of its own pair


@dataclass(frozen=True)
class Model1:
    french: dict[str, int]
    english: dict[str, int]  # NULL is 0
    counts: Ids  # of each English word
    keys: Ids  # f × |English| + e for each two words that share a sentence pair, sorted
    t: Floats  # (round, key); round 0 is the uniform start
    log_likelihood: Floats  # (round,), in nats for each French word

    def table(self, french: Words, english: Words, floor: float = FLOOR) -> Floats:
        """t(f_j | e_i) as (round, j, i), where e_0 is NULL. Words that never met get the `floor`."""
        f = np.array([self.french.get(word, -1) for word in french], np.int64)[:, None]
        e = np.array([self.english.get(word, -1) for word in (NULL, *english)], np.int64)
        keys = np.where((f < 0) | (e < 0), -1, f * len(self.english) + e)
        rows = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        t = np.where(self.keys[rows] == keys, self.t[:, rows], 0)
        t[0] = np.where(f < 0, 0, 1 / len(self.french))  # the start is uniform, whether words meet or not
        return t.clip(min=floor)

    def sources_of(self, word: str) -> tuple[Ids, Floats]:
        """The English words that were seen with a French word, and t(word | e) for each."""
        f, E = self.french.get(word, -1), len(self.english)
        rows = slice(*self.keys.searchsorted([f * E, (f + 1) * E]))
        return self.keys[rows] % E, self.t[-1, rows]


def train_model1(pairs: Sequence[tuple[Words, Words]], rounds: int = 10, report: Report = ignore) -> Model1:
    french, f = _numbered([x for x, _ in pairs])
    english, e = _numbered([(NULL, *y) for _, y in pairs])
    m, l1 = np.array([(len(x), len(y) + 1) for x, y in pairs]).T
    # Each French word of the corpus has l + 1 links, to the English words of its pair in order.
    links = l1.repeat(m)
    first_link, first_english = links.cumsum() - links, (l1.cumsum() - l1).repeat(m)
    i = np.arange(links.sum()) - first_link.repeat(links)
    e_of_link = e[first_english.repeat(links) + i]
    keys, key_of_link = np.unique(f.repeat(links) * len(english) + e_of_link, return_inverse=True)

    if links.sum() <= FEW_LINKS:
        numbered = list(zip(np.split(f, m.cumsum()[:-1]), np.split(e, l1.cumsum()[:-1]), strict=True))
        full_tables = expectation_maximisation(numbered, len(french), len(english))
        em: Iterator[tuple[Floats, float]] = ((t.ravel()[keys], log_p) for t, log_p in full_tables)
    else:
        em = _em_over_links(key_of_link, keys % len(english), links, len(french))
    tables, log_likelihood = np.empty((rounds + 1, len(keys)), np.float32), []
    for r, (t, log_p) in enumerate(islice(em, rounds + 1)):
        report(Progress(r / (rounds + 1), f"Round {r} of EM"))
        tables[r] = t
        log_likelihood.append(log_p)
    return Model1(french, english, np.bincount(e), keys, tables, np.array(log_likelihood))


def _em_over_links(
    key_of_link: Ids, e_of_key: Ids, links: Ids, french_words: int
) -> Iterator[tuple[Floats, float]]:
    t, first_link = np.full(len(e_of_key), 1 / french_words), links.cumsum() - links
    while True:
        t_link = t[key_of_link]
        total = np.add.reduceat(t_link, first_link)  # Σ_i t(f_j | e_i)
        yield t, np.log(total / links).mean()
        c = np.bincount(key_of_link, t_link / total.repeat(links))  # E step
        t = c / np.bincount(e_of_key, c)[e_of_key]  # M step


def _numbered(sentences: Sequence[Words]) -> tuple[dict[str, int], Ids]:
    words = list(chain.from_iterable(sentences))
    number = {word: i for i, word in enumerate(dict.fromkeys(words))}
    return number, np.fromiter(map(number.__getitem__, words), np.int64, len(words))
