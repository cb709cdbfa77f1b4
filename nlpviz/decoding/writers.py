"""Any model, with its input already read, as the searches want it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from nlpviz.core import topics
from nlpviz.core.errors import InputError
from nlpviz.core.limits import check_text
from nlpviz.io import models
from nlpviz.io.files import Source, suffix_of
from nlpviz.text.subwords import END
from nlpviz.textbook.search import LogProbabilities, NextToken, Prefix

CONTINUATION = 12  # tokens that a language model writes unless told otherwise


class Writer(NamedTuple):
    next_token: NextToken
    end: int
    vocabulary: int
    max_length: int
    labels: Callable[[Sequence[int]], Sequence[str]]
    text: Callable[[Sequence[int]], str]
    note: str = ""


def writer_of(model: Any, text: str, max_length: int = 0) -> Writer:
    """`model` is a translator or language model (itself, its name or its file), or a hub name or folder.

    A `max_length` of 0 suits the limit to the input.
    """
    check_text(text)
    if isinstance(model, Source) and (model in topics.table("RECIPES") or suffix_of(model) == ".safetensors"):
        model = models.load(model)
    if isinstance(model, str | Path):
        from nlpviz.decoding.pretrained import hub_writer  # importing transformers takes seconds

        writer = hub_writer(model, text, max_length)
    elif hasattr(model, "translate"):
        writer = _translating(model, text)
    elif hasattr(model, "next_words"):
        writer = _continuing(model, text)
    else:
        raise InputError("This model writes no text: choose a translator or a language model.")
    return writer._replace(
        next_token=_remembering(writer.next_token), max_length=max_length or writer.max_length
    )


def _remembering(next_token: NextToken) -> NextToken:
    """Searches on one input ask much the same, and the model need answer only once."""
    rows: dict[Prefix, LogProbabilities] = {}

    def remembered(prefixes: Sequence[Prefix]) -> LogProbabilities:
        if not all(y in rows for y in prefixes):
            rows.update(zip(prefixes, next_token(prefixes), strict=True))
        return np.stack([rows[y] for y in prefixes])

    return remembered


def _translating(translator: Any, text: str) -> Writer:
    (source, note), target = translator.source.first_sentence(text), translator.target
    limit = translator.output_limit(source)
    return Writer(translator.next_token(source), END, len(target), limit, target.labels, target.decode, note)


def _continuing(model: Any, text: str) -> Writer:
    """A word model was trained on paragraphs, so a full stop serves as its end token."""
    words, end = model.words, model.vocabulary.index.get(".", model.vocabulary.end)
    # <unk> pools all rare words, so it would win most steps. It is barred; the rest keep their log p.
    next_token, barred = model.next_token(text), np.arange(len(words)) == model.vocabulary.unknown
    return Writer(
        lambda prefixes: np.where(barred, -np.inf, next_token(prefixes)),
        end,
        len(words),
        CONTINUATION,
        labels=lambda ids: [words[i] for i in ids],
        text=lambda ids: " ".join(words[i] for i in ids),
    )
