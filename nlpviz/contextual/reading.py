"""The bundled ELMo at work: its layers, each direction's predictions, and what spelling alone gives."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from nlpviz.contextual.characters import WIDTHS, spell
from nlpviz.contextual.elmo import Elmo, layers
from nlpviz.contextual.traces import ElmoTrace, Guesses, Spelling
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.text.tokenisers import elmo_words


def best(scores: Tensor, model: Elmo, k: int) -> Guesses:
    """The k words of the model's softmax that score highest, <unk> aside."""
    values, rows = scores[1:].topk(min(k, len(scores) - 1))
    return tuple(zip((model.words[1 + row] for row in rows.tolist()), values.tolist(), strict=True))


def unfamiliar(model: Elmo, words: Sequence[str]) -> bool:
    """Whether most of the words, marks and numbers aside, are outside the softmax, as another language's are."""
    known = [word.lower() in model.numbers for word in words if word.isalpha()]
    return sum(known) < len(known) / 2


@torch.no_grad()
def elmo(text: str, model: Elmo | None = None) -> ElmoTrace:
    """Read a text as one sentence, forwards and backwards."""
    model = model or models.load("elmo")
    words = elmo_words(limits.check_text(text))
    h, ids = model.read([words]), model.ids(words)
    scores, guesses = list[list[float]](), []
    for contexts, target in zip(model.contexts(*h)[:, :, 0].split(64, 1), ids.split(64), strict=True):
        log_p = model.log_probabilities(contexts).transpose(0, 1)  # (word, direction, vocabulary)
        scores += log_p[torch.arange(len(target)), :, target].tolist()
        guesses += [[best(row, model, 5) for row in both] for both in log_p.exp()]
    return ElmoTrace(
        tuple(words),
        tuple((ids > 0).tolist()),
        np.array(scores).T / math.log(2),
        tuple(zip(*guesses, strict=True)),
        layers(*h)[:, :, 0].numpy(),
    )


@lru_cache(maxsize=1)
def _vocabulary_directions(model: Elmo) -> Tensor:
    x = torch.cat([model.characters(part) for part in spell(model.words).split(500)])
    return torch.nn.functional.normalize(x)


def _whole_characters(text: bytes, start: int, end: int) -> str:
    """The characters that these bytes belong to. In UTF-8, 0x80 to 0xBF carry on a character."""
    while 0x80 <= text[start] < 0xC0:
        start -= 1
    while end < len(text) and 0x80 <= text[end] < 0xC0:
        end += 1
    return text[start:end].decode(errors="ignore")


@torch.no_grad()
def spelling(word: str, model: Elmo | None = None, *, k: int = 8) -> Spelling:
    """The known words whose letters give the vectors nearest to this string's."""
    model = model or models.load("elmo")
    if len(limits.check_text(word).split()) > 1:
        raise InputError("Give one word, with no spaces.")
    word = word.strip()
    letters = spell([word])
    x = model.characters(letters)[0]
    cosines = _vocabulary_directions(model) @ (x / x.norm())
    neighbours = tuple(pair for pair in best(cosines, model, k + 1) if pair[0] != word)

    marked, wins = bytes(letters[0].tolist()), Counter[str]()
    for width, response in zip(WIDTHS, model.characters.responses(letters), strict=True):
        peaks, places = response[0].max(0)  # max-pooling keeps one place for each filter
        for place in places[peaks > 0].tolist():
            piece = _whole_characters(marked, place, place + width)
            wins[piece.translate({0: None, 1: "‹", 2: "›"})] += 1
    del wins[""]
    return Spelling(word, word.lower() in model.numbers, neighbours[:k], tuple(wins.most_common(k)))
