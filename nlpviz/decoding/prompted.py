"""A model that has read its input, in the form that the searches take."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nlpviz.nn.seq2seq import Seq2Seq
from nlpviz.text.subwords import END
from nlpviz.textbook.search import LogProbabilities, NextToken, Prefix

CONTINUATION = 12  # tokens that a language model writes unless told otherwise
CACHED_BYTES = 300_000_000  # of distributions; a wide beam over a large vocabulary makes several GB


class Prompted(NamedTuple):
    next_token: NextToken
    end: int
    vocabulary: int
    max_length: int
    labels: Callable[[Sequence[int]], Sequence[str]]
    text: Callable[[Sequence[int]], str]
    note: str = ""  # what part of the input the model read, if not all
    begins: bool = False  # whether the output is a text of its own, and not the rest of the input


def with_cache(next_token: NextToken) -> NextToken:
    """Searches on one input ask much the same, and the model need answer only once."""
    rows: dict[Prefix, LogProbabilities] = {}

    def cached(prefixes: Sequence[Prefix]) -> LogProbabilities:
        if all(y in rows for y in prefixes):
            return np.stack([rows[y] for y in prefixes])
        log_p = next_token(prefixes)
        if len(rows) * log_p[0].nbytes < CACHED_BYTES:
            rows.update(zip(prefixes, log_p.copy(), strict=True))
        return log_p

    return cached


def prompt_translator(translator: Seq2Seq, text: str) -> Prompted:
    (source, note), target = translator.source.first_sentence(text), translator.target
    next_token, limit = translator.next_token(source), translator.output_limit(source)
    return Prompted(next_token, END, len(target), limit, target.labels, target.decode, note, begins=True)


def prompt_word_model(model: Any, text: str) -> Prompted:
    """A word model was trained on paragraphs, so a full stop serves as its end token."""
    words, end = model.words, model.vocabulary.index.get(".", model.vocabulary.end)
    # <unk> pools all rare words, so it would win most steps. It is barred; the rest keep their log p.
    next_token, barred = model.next_token(text), np.arange(len(words)) == model.vocabulary.unknown
    return Prompted(
        lambda prefixes: np.where(barred, -np.inf, next_token(prefixes)),
        end,
        len(words),
        CONTINUATION,
        labels=lambda ids: [words[i] for i in ids],
        text=lambda ids: " ".join(words[i] for i in ids),
    )
