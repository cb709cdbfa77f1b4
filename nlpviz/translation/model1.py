"""IBM Model 1 on real words: its table t(f | e), and EM for a corpus of any size.

`textbook/ibm_model1.py` has the idea, and trains a small corpus. A large one has too many words for its
full table, so `_em_over_links` does the same sums on only the words that meet. A test holds the two equal.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.textbook.ibm_model1 import expectation_maximisation
from nlpviz.translation.traces import NULL, Floats

Words = Sequence[str]
Ids = NDArray[np.int64]
FLOOR = 1e-7  # t(f | e) for words that never met, so that one of them does not zero a sentence
FEW_LINKS = 3000  # a link joins a French word to one English word of its own pair
WORDS_AT_ONCE = 30_000  # French ones; between blocks, the work can be cancelled


class Block(NamedTuple):
    """The links of some of the corpus's French words."""

    keys: Ids  # those that the block has, as places among all keys
    key_of_link: Ids  # as a place among the block's keys
    links: Ids  # how many each French word has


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
    report(Progress(0, "Numbering the words"))
    french, f = _numbered([x for x, _ in pairs])
    report(Progress(0, "Numbering the words"))
    english, e = _numbered([(NULL, *y) for _, y in pairs])
    m, l1 = np.array([(len(x), len(y) + 1) for x, y in pairs]).T
    keys, blocks = _link(f * len(english), e, m, l1, report)

    progress = Progress(0, "Round 0 of EM")
    if m @ l1 <= FEW_LINKS:
        numbered = list(zip(np.split(f, m.cumsum()[:-1]), np.split(e, l1.cumsum()[:-1]), strict=True))
        full_tables = expectation_maximisation(numbered, len(french), len(english))
        em: Iterator[tuple[Floats, float]] = ((t.ravel()[keys], log_p) for t, log_p in full_tables)
    else:
        em = _em_over_links(blocks, keys % len(english), len(french), lambda: report(progress))
    tables, log_likelihood = np.empty((rounds + 1, len(keys)), np.float32), []
    for r, (t, log_p) in enumerate(islice(em, rounds + 1)):
        report(progress := Progress(r / (rounds + 1), f"Round {r} of EM"))
        tables[r] = t
        log_likelihood.append(log_p)
    return Model1(french, english, np.bincount(e), keys, tables, np.array(log_likelihood))


def _link(f: Ids, e: Ids, m: Ids, l1: Ids, report: Report) -> tuple[Ids, list[Block]]:
    """The sorted keys, and the corpus's links in blocks. `f` is each French word's part of a key."""
    # Each French word of the corpus has l + 1 links, to the English words of its pair in order.
    all_links, first_english = l1.repeat(m), (l1.cumsum() - l1).repeat(m)
    found = []
    for start in range(0, len(f), WORDS_AT_ONCE):
        report(Progress(0, "Pairing the words"))
        words = slice(start, start + WORDS_AT_ONCE)
        links = all_links[words]
        i = np.arange(links.sum()) - (links.cumsum() - links).repeat(links)
        key = f[words].repeat(links) + e[first_english[words].repeat(links) + i]
        found.append((*np.unique(key, return_inverse=True), links))
    keys = np.sort(np.concatenate([own_keys for own_keys, _, _ in found]))
    keys = keys[np.r_[True, keys[1:] != keys[:-1]]]
    blocks = []
    while found:
        report(Progress(0, "Pairing the words"))
        own_keys, key_of_link, links = found.pop()
        blocks.append(Block(keys.searchsorted(own_keys), key_of_link, links))
    return keys, blocks


def _em_over_links(
    blocks: list[Block], e_of_key: Ids, french_words: int, between_blocks: Callable[[], None]
) -> Iterator[tuple[Floats, float]]:
    t = np.full(len(e_of_key), 1 / french_words)
    while True:
        c, log_p = np.zeros_like(t), []
        for keys, key_of_link, links in blocks:
            between_blocks()
            t_link = t[keys][key_of_link]
            total = np.add.reduceat(t_link, links.cumsum() - links)  # Σ_i t(f_j | e_i)
            log_p.append(np.log(total / links))
            c[keys] += np.bincount(key_of_link, t_link / total.repeat(links))  # E step
        yield t, np.concatenate(log_p).mean()
        t = c / np.bincount(e_of_key, c)[e_of_key]  # M step


def _numbered(sentences: Sequence[Words]) -> tuple[dict[str, int], Ids]:
    words = list(chain.from_iterable(sentences))
    number = {word: i for i, word in enumerate(dict.fromkeys(words))}
    return number, np.fromiter(map(number.__getitem__, words), np.int64, len(words))
