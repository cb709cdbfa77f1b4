"""The n-gram language model: the next word depends only on the n - 1 words before it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, Self, Unpack

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.files import Source
from nlpviz.io.reader import TableOptions
from nlpviz.io.store import Stored
from nlpviz.io.user_tables import Column
from nlpviz.language.corpus import read_tokens, tokens_with_progress
from nlpviz.language.model import LanguageModel
from nlpviz.language.tables import UNSEEN, Table, continuations, count_tables, histories_after
from nlpviz.language.traces import BackOff, Counts, Floats, Level, Sparsity, Surprise
from nlpviz.text.vocabulary import END, START, Ids, Vocabulary
from nlpviz.textbook import ngram_smoothing as rules
from nlpviz.textbook.search import NextToken, Prefix

MAX_ORDER = 5
SMOOTHINGS = ("kneser-ney", "add-k", "mle")
WORDS_AT_ONCE = 200_000  # between two reports
HELD_OUT = 0.1  # the share of a text that `ngram_sparsity` tests on


class Order(NamedTuple):
    """A table, with what smoothing needs. Arrays go by number, and UNSEEN (-1) reads a last 0."""

    table: Table
    used: Counts  # by n-gram: its count, or its continuation count
    total: Counts  # by history
    followers: Counts  # by history
    discount: float


class NGrams(LanguageModel):
    def __init__(
        self,
        vocabulary: Vocabulary,
        tables: list[Table],
        smoothing: str,
        k: float = 1.0,
        report: Report = ignore,
    ) -> None:
        if smoothing not in SMOOTHINGS:
            raise InputError(f"The smoothing must be one of {', '.join(SMOOTHINGS)}.")
        if not 0 < k < np.inf:
            raise InputError("k must be a number above 0.")
        self.vocabulary, self.tables, self.smoothing, self.k = vocabulary, tables, smoothing, k
        counts = [table.counts for table in tables]
        if smoothing == "kneser-ney":  # a lower order is asked only about new contexts
            counts[:-1] = continuations(tables, len(vocabulary), report)
        self.orders: list[Order] = []
        sizes = [0] + [len(table.keys) for table in tables]
        for table, used, histories in zip(tables, counts, sizes, strict=False):
            report(Progress(1, f"Smoothing order {len(self.orders) + 1}"))
            history = table.keys // len(vocabulary)
            total = np.bincount(history, used, histories + 2).astype(np.int32)
            followers = np.bincount(history, minlength=histories + 2).astype(np.int32)
            discount = rules.estimate_discount(used)
            self.orders.append(Order(table, np.pad(used, 1), total, followers, discount))

    @property
    def order(self) -> int:
        return len(self.tables)

    def to_stored(self) -> Stored:
        settings = {"words": list(self.words), "order": self.order, "smoothing": self.smoothing, "k": self.k}
        keys = {f"keys.{n}": table.keys for n, table in enumerate(self.tables, 1)}
        counts = {f"counts.{n}": table.counts for n, table in enumerate(self.tables, 1)}
        return Stored("ngrams", settings, keys | counts)

    @classmethod
    def from_stored(cls, stored: Stored) -> Self:
        settings, arrays = stored.settings, stored.arrays
        tables = [Table(arrays[f"keys.{n}"], arrays[f"counts.{n}"]) for n in range(1, settings["order"] + 1)]
        return cls(Vocabulary(tuple(settings["words"])), tables, settings["smoothing"], settings["k"])

    def _terms(self, n: int, history: Ids, gram: Ids) -> rules.Terms:
        order = self.orders[n - 1]
        count, total = order.used[gram], order.total[history]
        if self.smoothing == "kneser-ney":
            return rules.kneser_ney(count, total, order.followers[history], order.discount)
        if self.smoothing == "add-k":
            return rules.add_k(count, total, self.k, len(self.vocabulary))
        return rules.maximum_likelihood(count, total)

    def _orders(self, numbers: Sequence[tuple[Ids, Ids]]) -> dict[int, rules.Terms]:
        """The terms of each order that takes part, from the numbers of the histories and n-grams."""
        lowest = self.order if self.smoothing == "add-k" else 1
        return {n: self._terms(n, *numbers[n - 1]) for n in range(lowest, self.order + 1)}

    def _log(self, numbers: Sequence[tuple[Ids, Ids]]) -> Floats:
        p = rules.interpolate(self._orders(numbers).values(), len(self.vocabulary))[-1]
        with np.errstate(divide="ignore"):  # maximum likelihood gives true zeros
            return np.log(p)

    def look_up(self, ids: Ids, report: Report = ignore) -> list[tuple[Ids, Ids]]:
        """For each order, the numbers of the history and of the n-gram at every place."""
        numbers, history = list[tuple[Ids, Ids]](), np.zeros_like(ids)
        for table in self.tables:
            report(Progress(1, f"Looking up order {len(numbers) + 1}"))
            gram = table.find(history * len(self.vocabulary) + ids)  # UNSEEN makes a key below 0
            numbers.append((history, gram))
            history = histories_after(gram, ids, self.vocabulary.end)
        return numbers

    def log_probabilities(self, ids: Ids, report: Report = ignore) -> Floats:
        return self._log(self.look_up(ids, report))

    def continuing(self, ids: Ids) -> NextToken:
        V = len(self.vocabulary)

        def after(prefix: Prefix) -> Floats:
            recent = np.array([*ids[-self.order :], *prefix, 0])[-self.order :]
            numbers = []
            for table, (history, _) in zip(self.tables, self.look_up(recent), strict=True):
                first, last = table.keys.searchsorted([history[-1] * V, (history[-1] + 1) * V])
                gram = np.full(V, UNSEEN)  # one history's n-grams lie side by side
                gram[table.keys[first:last] % V] = np.arange(first, last) + 1
                numbers.append((history[-1:], gram))
            return self._log(numbers)

        return lambda prefixes: np.array([after(prefix) for prefix in prefixes])

    def explain(self, before: Sequence[str], word: str) -> BackOff:
        """The counts behind P(word | the tokens before it)."""
        tokens = [*before, word][-self.order :]
        numbers = [(h[-1:], g[-1:]) for h, g in self.look_up(self.vocabulary.encode(tokens))]
        line = " ".join(tokens[:-1]).rpartition(END)[2].split()
        history = [START] * (self.order - 1 - len(line)) + line
        levels, terms = [], self._orders(numbers)
        probabilities = rules.interpolate(terms.values(), len(self.vocabulary))
        for (n, (own, weight)), p in zip(terms.items(), probabilities, strict=True):
            order, (h, g) = self.orders[n - 1], numbers[n - 1]
            level = Level(
                history=tuple(history[self.order - n :]),
                count=0 if g[0] == UNSEEN else int(order.table.counts[g[0] - 1]),
                used=order.used[g].item(),
                total=order.total[h].item(),
                followers=order.followers[h].item(),
                discount=order.discount,
                own=own.item(),
                weight=weight.item(),
                probability=p.item(),
            )
            levels.append(level)
        return BackOff(word, self.smoothing, self.k, len(self.vocabulary), tuple(levels[::-1]))

    def explain_token(self, text: Surprise, at: int) -> BackOff:
        """The same for token `at` of a scored text."""
        return replace(self.explain(text.before(at, self.order), text.tokens[at]), text=text, at=at)


def _in_pieces(words: Sequence[str], report: Report) -> Iterator[Sequence[str]]:
    for start in range(0, len(words), WORDS_AT_ONCE):
        report(Progress(0.5, f"Token {start:,} of {len(words):,}"))
        yield words[start : start + WORDS_AT_ONCE]


def count_ngrams(
    text: str | Sequence[str],
    order: int = 3,
    smoothing: str = "kneser-ney",
    *,
    k: float = 1.0,
    vocabulary: Vocabulary | None = None,
    report: Report = ignore,
) -> NGrams:
    """An n-gram model of a text with a sentence to a line, or of a list of words with "</s>" after each sentence.

    Perplexities compare only under one vocabulary: pass another model's to share it.
    """
    if order not in range(1, MAX_ORDER + 1):
        raise InputError(f"The order must be a whole number from 1 to {MAX_ORDER}.")
    if not (words := tokens_with_progress(text, report) if isinstance(text, str) else text):
        raise InputError("The corpus has no words to count.")
    if vocabulary is None:
        counts = Counter[str]()
        for piece in _in_pieces(words, report):
            counts.update(piece)
        vocabulary = Vocabulary.of(counts)
    ids = np.concatenate([vocabulary.encode(piece) for piece in _in_pieces(words, report)])
    tables = count_tables(ids, len(vocabulary), vocabulary.end, int(order), report)
    return NGrams(vocabulary, tables, smoothing, k, report)


def train_ngrams(
    path: Source,
    order: int = 3,
    smoothing: str = "kneser-ney",
    *,
    k: float = 1.0,
    vocabulary: Vocabulary | None = None,
    text: Column | None = None,
    **options: Unpack[TableOptions],
) -> NGrams:
    """`count_ngrams` for a text file, or for a table's `text` column."""
    tokens, report = read_tokens(path, text, **options), options.get("report", ignore)
    return count_ngrams(tokens, order, smoothing, k=k, vocabulary=vocabulary, report=report)


def ngram_sparsity(
    text: str | Sequence[str], smoothing: str = "kneser-ney", k: float = 1.0, report: Report = ignore
) -> Sparsity:
    """Count the first nine tenths of a text at every order, and test on the last tenth.

    Longer n-grams are more numerous and rarer, and most of those in new text were never seen.
    """
    words = tokens_with_progress(text, report) if isinstance(text, str) else text
    cut = len(words) - int(len(words) * HELD_OUT)
    if cut == len(words):
        raise InputError("The corpus needs at least ten words, so that a tenth can be held out.")
    longest = count_ngrams(words[:cut], MAX_ORDER, "mle", report=report)
    vocabulary, tables = longest.vocabulary, longest.tables
    held_out, losses = vocabulary.encode(words[cut:]), []
    for n in range(1, MAX_ORDER + 1):
        model = NGrams(vocabulary, tables[:n], smoothing, k, report)
        losses.append(-model.log_probabilities(held_out, report).mean())
    return Sparsity(
        distinct=np.array([len(table.keys) for table in tables]),
        once=np.array([np.count_nonzero(table.counts == 1) for table in tables]),
        megabytes=np.cumsum([table.keys.nbytes + table.counts.nbytes for table in tables]) / 1e6,
        unseen=np.array([np.mean(grams == UNSEEN) for _, grams in longest.look_up(held_out, report)]),
        perplexity=np.exp(losses),
        tokens=cut,
        held_out=len(held_out),
    )
