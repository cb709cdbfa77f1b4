"""A text as a hub model takes it, with a label for each token."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.transformer.labels import hub_tokens, numbered_tokens
from nlpviz.transformer.reader import Tokens, left_out


class Encoded(NamedTuple):
    inputs: dict[str, Tensor]
    tokens: Tokens
    notes: tuple[str, ...]


def encode(tokenizer: Any, texts: Sequence[str], limit: int) -> Encoded:
    """One text or a pair. A chat template's text has its own start mark, and gets no second one."""
    is_marked = bool(tokenizer.chat_template and tokenizer.bos_token) and texts[0].startswith(
        tokenizer.bos_token
    )
    options = {"add_special_tokens": not is_marked, "return_special_tokens_mask": True, "verbose": False}
    return _cut(tokenizer, tokenizer(*texts, **options), texts, limit, "text")


def encode_output(tokenizer: Any, text: str, limit: int) -> Encoded:
    """Marian and the multilingual translators cut or mark their output in a way of its own."""
    side = "text"
    if hasattr(tokenizer, "spm_target") or getattr(tokenizer, "tgt_lang", None):
        tokenizer, side = copy.deepcopy(tokenizer), "text_target"  # a switch that visitors must not share
    whole = tokenizer(**{side: text}, return_special_tokens_mask=True, verbose=False)
    return _cut(tokenizer, whole, [text], limit, "output")


def _cut(tokenizer: Any, whole: Any, texts: Sequence[str], limit: int, what: str) -> Encoded:
    """The cut is made here, since the tokeniser's truncation changes settings that visitors share."""
    added = whole.pop("special_tokens_mask")
    if whole.is_fast:
        tokens, sentences = hub_tokens(tokenizer, whole.encodings[0], texts), whole.sequence_ids()
    else:  # it cannot say which text a token covers
        tokens, sentences = numbered_tokens(tokenizer, whole.input_ids), [None if a else 0 for a in added]
    parts = [[t for t, s in enumerate(sentences) if s == n] for n in range(len(texts))]
    dropped = {max(parts, key=len).pop() for _ in range(len(tokens) - limit)}  # from the longer text
    if not (kept := [t for t in range(len(tokens)) if t not in dropped]):
        raise InputError(f"This model's tokeniser finds no tokens in the {what}.")
    first = min(dropped, default=0)
    if whole.is_fast:
        rest = texts[sentences[first] or 0][whole.encodings[0].offsets[first][0] :]
    else:
        rest = tokenizer.decode(whole.input_ids[first : first + 20], skip_special_tokens=True)
    inputs = {name: torch.tensor([values])[:, kept] for name, values in whole.items()}
    return Encoded(inputs, tuple(tokens[t] for t in kept), left_out(len(kept), len(tokens), rest, what))
