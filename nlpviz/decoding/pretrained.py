"""GPT-2, T5 and their relatives as next-token functions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from nlpviz.core.errors import InputError
from nlpviz.decoding.prompted import CONTINUATION, Prompted
from nlpviz.io import hub
from nlpviz.text.pieces import piece_label
from nlpviz.textbook.search import LogProbabilities, NextToken, Prefix

MOST_TOKENS = 1024  # that a model reads, unless its own limit is lower
LONGEST_ANSWER = 128  # tokens that an encoder-decoder writes unless told otherwise
# These take any attention mask and any positions, so that all branches can share one copy of the prompt.
MASKABLE = ("gpt2", "gpt_neox", "llama", "opt", "phi", "qwen2", "qwen3")
COPIED_TOKENS = 64  # of the prompt in any other causal model, where each branch carries its own
BATCH_TOKENS = 24_000  # of the prompt's copies in one batch; for T5 small their keys and values take 600 MB


def prompt_hub_model(name: str | Path, text: str, max_length: int = 0) -> Prompted:
    import transformers  # which takes seconds

    config = hub.config(name)
    seq2seq = config.is_encoder_decoder
    saved = getattr(transformers, (config.architectures or [""])[0], None)  # the class that wrote the weights
    if not (seq2seq or (isinstance(saved, type) and issubclass(saved, transformers.GenerationMixin))):
        raise InputError(f"A {config.model_type} model writes no text: choose one like GPT-2 or T5.")
    model, tokenizer = hub.load(name, "AutoModelForSeq2SeqLM" if seq2seq else "AutoModelForCausalLM")
    if tokenizer.eos_token_id is None:
        raise InputError("This model's tokeniser names no end token, so no output could finish.")
    if not (tokens := tokenizer(text, verbose=False).input_ids):
        raise InputError("This model's tokeniser finds no tokens in the text.")

    maskable = config.model_type in MASKABLE and not getattr(config, "sliding_window", None)
    positions = getattr(config, "max_position_embeddings", MOST_TOKENS)
    room = min(positions, tokenizer.model_max_length, MOST_TOKENS)
    if (max_length or CONTINUATION) >= room:
        raise InputError(f"This model holds {room:,} tokens in all: ask for a shorter output.")
    if seq2seq:
        prompt = tokens[:-1][: room - 1] + tokens[-1:]  # the end mark stays
        max_length = max_length or min(2 * len(prompt) + 4, LONGEST_ANSWER, room)
    else:
        max_length = max_length or CONTINUATION
        prompt = tokens[-min(room - max_length, room if maskable else COPIED_TOKENS) :]
    part = f"the {'first' if seq2seq else 'last'} {len(prompt):,} of the text's {len(tokens):,} tokens"
    return Prompted(
        (one_sequence if maskable else a_row_each)(model, prompt),
        end=tokenizer.eos_token_id,
        vocabulary=config.vocab_size,
        max_length=max_length,
        labels=lambda ids: [piece_label(tokenizer, token) for token in ids],
        text=lambda ids: tokenizer.decode(ids, skip_special_tokens=True),
        note=f"The model reads {part}." if len(prompt) < len(tokens) else "",
    )


@torch.inference_mode()
def one_sequence(model: Any, prompt: list[int]) -> NextToken:
    """The whole search tree as one text, whose mask lets a token see only the prompt and its own branch."""
    read = model(torch.tensor([prompt]), use_cache=True, logits_to_keep=1)
    first, cache = read.logits[0].log_softmax(-1).numpy(), read.cache
    places: dict[Prefix, list[int]] = {(): []}  # where a branch's tokens stand in the cache

    @torch.inference_mode()
    def next_token(prefixes: Sequence[Prefix]) -> LogProbabilities:
        if not any(prefixes):
            return first.repeat(len(prefixes), 0)
        known = cache.get_seq_length()
        mask = torch.full((len(prefixes), known + len(prefixes)), -torch.inf)
        mask[:, : len(prompt)] = 0
        for row, y in enumerate(prefixes):
            places[y] = [*places[y[:-1]], known + row]
            mask[row, places[y]] = 0
        logits = model(
            torch.tensor([[y[-1] for y in prefixes]]),
            position_ids=torch.tensor([[len(prompt) + len(y) - 1 for y in prefixes]]),
            attention_mask=mask[None, None],
            cache=cache,
            use_cache=True,
        ).logits
        return logits[0].log_softmax(-1).numpy()

    return next_token


@torch.inference_mode()
def a_row_each(model: Any, prompt: list[int]) -> NextToken:
    """A batch with a row for each branch. It goes on from the last call, if that asked about the parents."""
    seq2seq = model.config.is_encoder_decoder
    start = [model.generation_config.decoder_start_token_id] if seq2seq else prompt
    encoded = model.get_encoder()(torch.tensor([prompt])).last_hidden_state if seq2seq else None
    cache: Any = None
    row_of: dict[Prefix, int] = {}

    @torch.inference_mode()
    def next_token(prefixes: Sequence[Prefix]) -> LogProbabilities:
        nonlocal cache, row_of
        if len(prefixes) > (rows := BATCH_TOKENS // len(prompt)):
            return np.concatenate([next_token(prefixes[i : i + rows]) for i in range(0, len(prefixes), rows)])
        if cache is not None and all(y and y[:-1] in row_of for y in prefixes):
            # The source's keys and values are alike in every row, so they change only with the number of rows.
            same_source = seq2seq and len(prefixes) == len(row_of)
            parents = torch.tensor([row_of[y[:-1]] for y in prefixes])
            (cache.self_attention_cache if same_source else cache).reorder_cache(parents)
            ids = torch.tensor([y[-1:] for y in prefixes])
        else:
            cache, ids = None, torch.tensor([[*start, *y] for y in prefixes])
        inputs: dict[str, Any] = {"input_ids": ids}
        if encoded is not None:
            inputs = {"decoder_input_ids": ids, "encoder_outputs": (encoded.expand(len(ids), -1, -1),)}
        output = model(**inputs, cache=cache, use_cache=True)
        cache, row_of = output.get("cache"), {y: row for row, y in enumerate(prefixes)}
        return output.logits[:, -1].log_softmax(-1).numpy()

    return next_token
