"""What any language model can do once it gives P(word | the words before it)."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore, part
from nlpviz.language.corpus import tokens_with_progress
from nlpviz.language.spelling import letter_bits, spelling_bits
from nlpviz.language.traces import Expectation, Floats, ModelScores, NextWords, Samples, Surprise, Wordings
from nlpviz.text.tokenisers import prefix_tokens
from nlpviz.text.vocabulary import END, UNKNOWN, Ids, Vocabulary
from nlpviz.textbook.sampling import reshaped, sample
from nlpviz.textbook.search import NextToken, Prefix

LONGEST_HISTORY = 5000  # tokens that are read again to show what was expected


class LanguageModel(ABC):
    vocabulary: Vocabulary

    @abstractmethod
    def log_probabilities(self, ids: Ids, report: Report = ignore) -> Floats:
        """ln P(w_t | w_1 ... w_{t-1}) for every t."""

    @abstractmethod
    def continuing(self, ids: Ids) -> NextToken:
        """A function from continuations of `ids` to ln P(next word), as (continuation, word)."""

    @property
    def words(self) -> tuple[str, ...]:
        return self.vocabulary.words

    @cached_property
    def letters(self) -> Floats:
        """How it spells an unknown word, which it learns from the words that it knows."""
        return letter_bits([word for word in self.words if word not in (UNKNOWN, END)])

    def next_token(self, prefix: str | Sequence[str]) -> NextToken:
        """The model as a decoder wants it, having read `prefix`."""
        return self.continuing(self.vocabulary.encode(prefix_tokens(prefix)))

    def next_words(self, prefix: str | Sequence[str], *, temperature: float = 1.0) -> NextWords:
        """The distribution after a text or a list of tokens."""
        p = reshaped(self.next_token(prefix)([()])[0], temperature=temperature)
        return NextWords(zip(self.words, p.tolist(), strict=True))

    def surprise(self, text: str, report: Report = ignore, *, characters: int | None = None) -> Surprise:
        """Each token's surprise in a text, or in its first so many `characters`."""
        text = text[:characters]
        if not (tokens := tokens_with_progress(text, report)):
            raise InputError("The text has no words to score.")
        ids = self.vocabulary.encode(tokens)
        bits = 0.0 - self.log_probabilities(ids, report) / np.log(2)
        unknown, spelling = ids == self.vocabulary.unknown, np.zeros(len(ids))
        if unknown.any():
            spelling[unknown] = spelling_bits(list(compress(tokens, unknown)), self.letters)
        return Surprise(tuple(tokens), unknown, bits, spelling, len(text))

    def perplexity(self, text: str) -> float:
        """2^J, where J is the mean surprise in bits. The end of each line counts as a token."""
        return self.surprise(text).perplexity

    def expected(self, text: Surprise, at: int) -> Expectation:
        """The distribution in place of token `at` of a scored text."""
        return Expectation(text, at, self.next_words(text.before(at, LONGEST_HISTORY)))

    def rank(self, wordings: Sequence[str]) -> Wordings:
        """Texts in order of their probability, with unknown words spelt out."""
        if isinstance(wordings, str) or not wordings:
            raise InputError("Give a list of wordings.")
        return Wordings(tuple(sorted(map(self.surprise, wordings), key=lambda text: text.spelt_bits)))

    def samples(
        self, prefix: str = "", count: int = 3, *, length: int = 40, temperature: float = 1.0, seed: int = 0
    ) -> Samples:
        """Several texts from `generate`; only one at temperature 0, where all would be the same."""
        seeds = range(count * seed, count * seed + (count if temperature else 1))
        texts = tuple(self.generate(prefix, length=length, temperature=temperature, seed=n) for n in seeds)
        return Samples(prefix, texts, {t: self.next_words(prefix, temperature=t) for t in (1.0, temperature)})

    def generate(
        self, prefix: str = "", *, length: int = 40, temperature: float = 1.0, seed: int = 0
    ) -> Surprise:
        """Draw words from P^(1/τ) until the line ends, never <unk>. Their surprise is the model's own."""
        if temperature < 0 or length < 1:
            raise InputError("The temperature must be 0 or more, and the length 1 or more.")
        next_token = self.next_token(prefix)
        banned = np.zeros(len(self.words))
        banned[self.vocabulary.unknown] = -1e4  # finite, in case nothing else can follow

        def known_words(prefixes: Sequence[Prefix]) -> Floats:
            return next_token(prefixes) + banned

        random, end = np.random.default_rng(seed), self.vocabulary.end
        search = sample(known_words, end=end, max_length=length, random=random, temperature=temperature)
        totals = [(step.kept or step.finished)[0].log_p for step in search.steps]
        tokens = tuple(self.words[i] for i in search.best.tokens)
        bits, N = -np.diff(totals, prepend=0) / np.log(2), len(tokens)
        return Surprise(tokens, np.zeros(N, bool), bits, np.zeros(N), len(" ".join(tokens)))


def compare_language_models(
    text: str, models: Mapping[str, LanguageModel], *, characters: int | None = None, report: Report = ignore
) -> ModelScores:
    """Named models in order of their bits a character on one text, whatever their vocabularies."""
    named = isinstance(models, Mapping) and all(isinstance(each, LanguageModel) for each in models.values())
    if not named or not models:
        raise InputError('Give word language models by name, as in {"LSTM": nlpviz.load("lm")}.')
    texts: dict[str, Surprise] = {}
    for i, (name, model) in enumerate(models.items()):
        stage = part(report, i / len(models), (i + 1) / len(models))
        scored = model.surprise(text, stage, characters=characters)
        texts[name] = replace(scored, tokens=next(iter(texts.values()), scored).tokens)  # one copy serves all
    return ModelScores(dict(sorted(texts.items(), key=lambda item: item[1].spelt_bits)))
