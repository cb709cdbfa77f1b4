"""GPT-2, T5 and their relatives as next-token functions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from nlpviz import hub
from nlpviz.decoding.traces import LogProbabilities, NextToken, Prefix
from nlpviz.decoding.writers import CONTINUATION, Writer
from nlpviz.errors import InputError

PROMPT_TOKENS = 64  # every branch of a search carries its own copy of the prompt's keys and values


def hub_writer(name: str | Path, text: str) -> Writer:
    config = hub.config(name)
    if not config.is_encoder_decoder and not any(
        kind.endswith(("LMHeadModel", "CausalLM")) for kind in config.architectures or ()
    ):
        raise InputError(f"A {config.model_type} model writes no text: choose one like GPT-2 or T5.")
    auto_class = "AutoModelForSeq2SeqLM" if config.is_encoder_decoder else "AutoModelForCausalLM"
    model, tokenizer = hub.load(name, auto_class)
    prompt, note = tokenizer(text).input_ids, ""
    if not prompt:
        raise InputError("This model's tokenizer finds no tokens in the text.")
    if len(prompt) > PROMPT_TOKENS:
        side = "first" if config.is_encoder_decoder else "last"
        note = f"The model reads the {side} {PROMPT_TOKENS} of the text's {len(prompt):,} tokens."
        prompt = prompt[: PROMPT_TOKENS - 1] + prompt[-1:] if side == "first" else prompt[-PROMPT_TOKENS:]

    def label(token: int) -> str:
        """As written after another word, so that a piece that continues a word shows as one."""
        after = tokenizer.encode("a", add_special_tokens=False)
        piece = tokenizer.decode([*after, token], clean_up_tokenization_spaces=False)[1:]
        return (f"·{piece}" if piece[:1].isalnum() else piece.replace("\n", "↵").strip()) or "␣"

    return Writer(
        next_token_of(model, prompt),
        end=tokenizer.eos_token_id,
        vocabulary=config.vocab_size,
        max_length=2 * len(prompt) + 4 if config.is_encoder_decoder else CONTINUATION,
        labels=lambda ids: [label(token) for token in ids],
        text=lambda ids: tokenizer.decode(ids, skip_special_tokens=True),
        note=note,
    )


@torch.inference_mode()
def next_token_of(model: Any, prompt: list[int]) -> NextToken:
    """Each call reuses the keys and values of the one before it, which asked about the parents."""
    two_part = model.config.is_encoder_decoder
    start = [model.config.decoder_start_token_id] if two_part else prompt
    encoded = model.get_encoder()(torch.tensor([prompt])).last_hidden_state if two_part else None
    cache: Any = None
    row_of: dict[Prefix, int] = {}

    @torch.inference_mode()
    def next_token(prefixes: Sequence[Prefix]) -> LogProbabilities:
        nonlocal cache, row_of
        if all(y and y[:-1] in row_of for y in prefixes):
            cache.reorder_cache(torch.tensor([row_of[y[:-1]] for y in prefixes]))
            ids = torch.tensor([y[-1:] for y in prefixes])
        else:
            cache, ids = None, torch.tensor([[*start, *y] for y in prefixes])
        inputs: dict[str, Any] = {"input_ids": ids}
        if encoded is not None:
            inputs = {"decoder_input_ids": ids, "encoder_outputs": (encoded.expand(len(ids), -1, -1),)}
        output = model(**inputs, cache=cache, use_cache=True)
        cache, row_of = output.cache, {y: row for row, y in enumerate(prefixes)}
        log_p: LogProbabilities = output.logits[:, -1].log_softmax(-1).numpy()
        return log_p

    return next_token
