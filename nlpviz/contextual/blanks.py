"""One blank, filled from the left, from the right, and from both sides."""

import re

import torch

from nlpviz.contextual.bert import fill, short_name
from nlpviz.contextual.elmo import Elmo
from nlpviz.contextual.reading import best
from nlpviz.contextual.traces import Blank
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.text.tokenisers import elmo_words

BLANK = re.compile(r"_{2,}|(?<!\w)_(?!\w)|\[MASK\]|<mask>", re.IGNORECASE)


@torch.no_grad()
def fill_blank(text: str, *, bert: str | None = None, k: int = 8, model: Elmo | None = None) -> Blank:
    """The likeliest words for the `___` in a text. `bert` names a masked language model to ask as well."""
    model = model or models.load("elmo")
    parts = BLANK.split(limits.check_text(text))
    if len(parts) != 2:
        raise InputError(f"The sentence needs one blank, written ___, and has {len(parts) - 1}.")
    before, after = parts
    left = elmo_words(before)
    h = model.read([[*left, "_", *elmo_words(after)]])  # neither direction reads the stand-in
    forward, backward = model.log_probabilities(model.contexts(*h)[:, len(left), 0]).exp()
    guesses = {
        "ELMo, from the left": best(forward, model, k),
        "ELMo, from the right": best(backward, model, k),
    }
    if bert:
        guesses[f"{short_name(bert)}, from both sides"] = fill(before, after, bert, k)
    return Blank(before, after, guesses)
