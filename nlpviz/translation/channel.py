"""The noisy channel: the best English e for French f has the highest p(f | e) p(e).

Model 1 knows which words belong and nothing of their order. The n-gram model knows English and
nothing of the French.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.core.limits import check_text
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io.files import example
from nlpviz.io.tatoeba import Pair
from nlpviz.text.tokenisers import wikitext_words
from nlpviz.text.vocabulary import END
from nlpviz.textbook.ibm_model1 import alignment_probabilities, word_probabilities
from nlpviz.translation.model1 import Model1, train_model1
from nlpviz.translation.pairs import read_pairs
from nlpviz.translation.traces import NULL, Alignments, Candidate, Ranking

if TYPE_CHECKING:
    from nlpviz.language.ngrams import NGrams

Sentence = tuple[str, ...]
Aligned = tuple[tuple[int, str], ...]  # English words, each with the position of its French word
LONGEST = 60  # words and marks a side
MOST_PAIRS, PAIRS_AT_ONCE = 200_000, 1000
MOST_LINKS = 20_000_000  # French-English word pairings, which EM holds in memory
OPTIONS = 4  # English words that the search tries for a French word


@dataclass(frozen=True)
class NoisyChannel:
    model1: Model1
    ngrams: "NGrams"
    example: Pair  # a pair of the corpus that is small enough to draw
    note: str

    def align(self, french: str, english: str) -> Alignments:
        f, e = _sentence(french), _sentence(english)
        unknown = _lacking(f, self.model1.french) + _lacking(e, self.model1.english)
        return Alignments(
            f, (NULL, *e), self.model1.table(f, e, floor=0), self.model1.log_likelihood, unknown
        )

    def shares(self, pairs: Sequence[Pair], r: int, f: str, e: str) -> tuple[float, float]:
        """In round r, what English word `e` got from French word `f`, and from all words. t(f | e) is their ratio.

        `pairs` are those that the model learnt from.
        """
        got: defaultdict[str, float] = defaultdict(float)
        for _, french, english in _short_pairs(pairs, ignore):
            posterior = alignment_probabilities(self.model1.table(french, english)[r - 1])
            for word, share in zip(french, posterior @ (np.array([NULL, *english]) == e), strict=True):
                got[word] += float(share)
        return got[f], sum(got.values())

    def rank(self, french: str, candidates: Sequence[str] = (), *, found: int = 4) -> Ranking:
        """The given candidates, the word-for-word gloss, and the best that a local search finds."""
        f = _sentence(french)
        options = [self._options(word) for word in f]
        origins = {tuple(choices[0] for choices in options): "word for word"}
        climbed = [e for e in self._climb(f, options) if e not in origins]
        origins |= dict.fromkeys(climbed[:found], "search")
        typed = [_sentence(text) for text in candidates if text.strip()]
        origins |= dict.fromkeys(typed, "typed")
        ranked = sorted(self._scored(f, origins), key=lambda candidate: -candidate.total)
        unknown = _lacking(f, self.model1.french), _lacking(chain(*typed), self.model1.english)
        return Ranking(f, tuple(ranked), *unknown)

    def _scored(self, f: Sentence, origins: dict[Sentence, str]) -> list[Candidate]:
        ids = self.ngrams.vocabulary.encode([word for e in origins for word in (*e, END)])
        ends = np.cumsum([len(e) + 1 for e in origins])
        languages = np.split(self.ngrams.log_probabilities(ids) / np.log(10), ends[:-1])
        column = {word: i for i, word in enumerate(dict.fromkeys(chain(*origins)), 1)}  # NULL is column 0
        t = self.model1.table(f, list(column))[-1]
        channels = (np.log10(word_probabilities(t[:, [0, *map(column.__getitem__, e)]])) for e in origins)
        return [
            Candidate(e, origin, tuple(channel.tolist()), tuple(language.tolist()))
            for (e, origin), channel, language in zip(origins.items(), channels, languages, strict=True)
        ]

    def _options(self, word: str) -> list[str]:
        """Likely English words for a French one. A word that the corpus lacks stands for itself."""
        e, t = self.model1.sources_of(word)
        # Rare English words soak up probability in Model 1, so t alone would choose them.
        worth = np.where(e == 0, 0, t * self.model1.counts[e] ** 0.5)  # word 0 is NULL
        english = list(self.model1.english)
        return [english[i] for i in e[np.argsort(-worth)[:OPTIONS]] if i > 0] or [word]

    def _climb(self, f: Sentence, options: list[list[str]]) -> list[Sentence]:
        """From the gloss, take the best small change until none helps (after Germann et al., 2001).

        Model 1 has no good model of length and would gladly drop words, so no change drops one.
        """
        totals: dict[Sentence, float] = {}
        here = tuple(enumerate(choices[0] for choices in options))
        for _ in range(max(12, len(f) // 2)):
            near = {tuple(word for _, word in e): e for e in (here, *_changes(here, options))}
            new = dict.fromkeys(near.keys() - totals.keys(), "search")
            totals |= {c.words: c.total for c in self._scored(f, new)} if new else {}
            here, before = near[max(near, key=totals.__getitem__)], here
            if here == before:
                break
        return sorted(totals, key=lambda e: (-totals[e], e))


def _changes(e: Aligned, options: list[list[str]]) -> Iterator[Aligned]:
    """Another translation of one word, or one word moved by up to two places."""
    for i, (j, _) in enumerate(e):
        rest = e[:i] + e[i + 1 :]
        yield from ((*rest[:i], (j, word), *rest[i:]) for word in options[j])
        yield from ((*rest[:k], e[i], *rest[k:]) for k in range(max(i - 2, 0), min(i + 3, len(e))))


def _lacking(words: Iterable[str], known: Container[str]) -> Sentence:
    return tuple(word for word in dict.fromkeys(words) if word not in known)


def _sentence(text: str) -> Sentence:
    words = _lines([check_text(text)])[0]
    if not words:
        raise InputError("The sentence has no words.")
    if len(words) > LONGEST:
        raise InputError(f"A sentence has {len(words):,} words and marks, and the limit here is {LONGEST}.")
    return tuple(words)


def _lines(texts: Sequence[str]) -> list[list[str]]:
    """The words of each text. Splitting them all in one call is several times faster."""
    marked = (" ".join(["0", *text.split()]) for text in texts)  # with a 0, no empty line is dropped
    words = wikitext_words("\n".join(marked))
    return [line.split()[1:] for line in " ".join(words).split(END)[:-1]]


def toy_pairs() -> list[Pair]:
    """A toy corpus of short French and English sentences, written for this project."""
    return read_pairs(example("translation/toy.tsv"))


def _short_pairs(pairs: Sequence[Pair], report: Report) -> Iterator[tuple[Pair, list[str], list[str]]]:
    """Each pair that is short enough, with its words, until EM would have too many links to hold."""
    links = 0
    for start in range(0, len(pairs), PAIRS_AT_ONCE):
        report(Progress(0, f"Splitting pair {start + 1:,} into words"))
        given = [pair for pair in pairs[start : start + PAIRS_AT_ONCE] if max(map(len, pair)) <= 20 * LONGEST]
        for pair, f, e in zip(
            given, _lines([x for x, _ in given]), _lines([y for _, y in given]), strict=True
        ):
            if f and e and max(len(f), len(e)) <= LONGEST:
                if (links := links + len(f) * (len(e) + 1)) > MOST_LINKS:
                    return
                yield pair, f, e


def train_channel(pairs: Sequence[Pair], rounds: int = 10, report: Report = ignore) -> NoisyChannel:
    """Model 1 and a Kneser-Ney trigram model of the targets, from (French, English) pairs."""
    short = list(islice(_short_pairs(pairs, report), MOST_PAIRS))
    if not short:
        raise InputError(f"There is no sentence pair of at most {LONGEST} words a side.")
    model1 = train_model1([(f, e) for _, f, e in short], rounds, part(report, 0, 0.8))
    english = list(chain.from_iterable((*e, END) for _, _, e in short))
    ngrams = nlpviz.count_ngrams(english, report=part(report, 0.8, 1))
    shown = min(short, key=lambda each: abs(len(each[1]) - 7))[0]
    note = f"{len(short):,} sentence pairs"
    if len(short) < len(pairs):
        note += f" of the {len(pairs):,} (the rest are past the limits on length or size)"
    return NoisyChannel(model1, ngrams, shown, note)
