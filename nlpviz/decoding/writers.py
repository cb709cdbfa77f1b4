"""Any model, with its input already read, as the searches want it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nlpviz import hub, models, topics
from nlpviz.decoding.traces import NextToken
from nlpviz.errors import InputError
from nlpviz.files import Source
from nlpviz.limits import check_text

CONTINUATION = 12  # tokens that a language model writes unless told otherwise


class Writer(NamedTuple):
    next_token: NextToken
    end: int
    vocabulary: int
    max_length: int  # a limit that suits this input
    labels: Callable[[Sequence[int]], Sequence[str]]
    text: Callable[[Sequence[int]], str]
    note: str = ""


def writer_of(model: Any, text: str) -> Writer:
    """`model` is a translator or language model (itself, its name or its file), or a hub name or folder."""
    check_text(text)
    if isinstance(model, Source):
        if model not in topics.table("RECIPES") and not str(model).endswith(".safetensors"):
            from nlpviz.decoding.pretrained import hub_writer

            return hub_writer(hub.download(str(model)), text)
        model = models.load(model)
    if hasattr(model, "translate"):
        return _translating(model, text)
    if hasattr(model, "next_words"):
        return _continuing(model, text)
    raise InputError("This model writes no text: choose a translator or a language model.")


def _translating(translator: Any, text: str) -> Writer:
    from nlpviz.translation.subwords import END
    from nlpviz.translation.translator import output_limit

    source, note = translator.source.first_sentence(text)
    target = translator.target
    return Writer(
        translator.next_token(source),
        END,
        len(target),
        output_limit(source),
        target.labels,
        target.decode,
        note,
    )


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
