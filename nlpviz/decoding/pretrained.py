"""GPT-2, T5 and their relatives as next-token functions."""

import copy
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch

from nlpviz.core.errors import InputError
from nlpviz.decoding.prompted import CONTINUATION, Prompted
from nlpviz.io import hub, hub_chat
from nlpviz.text.pieces import piece_label
from nlpviz.textbook.search import LogProbabilities, NextToken, Prefix

MOST_TOKENS = 1024  # that a model reads, unless its own limit is lower
LONGEST_ANSWER = 128  # tokens that an encoder-decoder writes unless told otherwise
REPLY = 40  # tokens that a chat model writes unless told otherwise
# These take any attention mask and any positions, so that all branches can share one copy of the prompt.
MASKABLE = ("gpt2", "gpt_neox", "llama", "opt", "phi", "qwen2", "qwen3")
BATCH_TOKENS = 24_000  # of the prompt's copies in one batch; for T5 small their keys and values take 600 MB
_one_way: WeakKeyDictionary[Any, bool] = WeakKeyDictionary()


def prompt_hub_model(name: str | Path, text: str, max_length: int = 0, chat: bool | None = None) -> Prompted:
    """`chat` says whether the text goes into the chat template; by default it does for a chat model."""
    model, tokenizer = _writer(name)
    seq2seq = model.config.is_encoder_decoder
    config = model.config if seq2seq else model.config.get_text_config()
    ends, reply_end = hub_chat.end_tokens(name), hub_chat.reply_end(name)
    if not ends:
        raise InputError("This model names no end token, so no output could finish.")
    chat = reply_end is not None if chat is None else chat
    end = reply_end if chat and reply_end is not None else ends[0]

    def encode(text: str) -> list[int]:
        whole = hub_chat.in_template(tokenizer, text) if chat else text  # a template has its own start mark
        return tokenizer(whole, add_special_tokens=not chat, verbose=False).input_ids

    if not (tokens := encode(text)):
        raise InputError("This model's tokeniser finds no tokens in the text.")
    # What every prompt starts with, such as <bos> or a system message, is never cut off.
    alike = takewhile(lambda three: len(set(three)) == 1, zip(tokens, encode("a"), encode("1"), strict=False))
    opening = [token for token, _, _ in alike]
    positions = getattr(config, "max_position_embeddings", None) or MOST_TOKENS
    room = min(positions, tokenizer.model_max_length, MOST_TOKENS)
    usual = min(2 * len(tokens) + 4, LONGEST_ANSWER) if seq2seq else REPLY if chat else CONTINUATION
    max_length = max_length or min(usual, room // 2)
    if max_length + len(opening) >= room:
        raise InputError(f"This model holds {room:,} tokens in all: ask for a shorter output.")
    if seq2seq:
        prompt = tokens[:-1][: room - 1] + tokens[-1:]  # the end mark stays
    else:
        prompt = [*opening, *tokens[len(opening) :][-(room - max_length - len(opening)) :]]

    notes = ["The text is a user's message in the model's chat template."] if chat else []
    if len(prompt) < len(tokens):
        marks = 0 if seq2seq else len(opening)
        part = (
            f"{'first' if seq2seq else 'last'} {len(prompt) - marks:,} of the text's {len(tokens) - marks:,}"
        )
        notes.append(f"The model reads the {part} tokens.")
    maskable = config.model_type in MASKABLE and not getattr(config, "sliding_window", None)
    next_token = (one_sequence if maskable else a_row_each)(model, prompt)
    return Prompted(
        _with_one_end(next_token, end, ends, _barred(model.generation_config)),
        end=end,
        vocabulary=config.vocab_size,
        max_length=max_length,
        labels=lambda ids: [piece_label(tokenizer, token) for token in ids],
        text=lambda ids: tokenizer.decode([t for t in ids if t != end], skip_special_tokens=True),
        note=" ".join(notes),
        begins=chat or seq2seq,
    )


def _writer(name: str | Path) -> hub.HubModel:
    import transformers  # which takes seconds

    config = hub.config(name)
    saved = getattr(transformers, (config.architectures or [""])[0], None)  # the class that wrote the weights
    writes = isinstance(saved, type) and issubclass(saved, transformers.GenerationMixin)
    if not (writes or (config.is_encoder_decoder and saved is None)):  # t5-base names a class of long ago
        kind = saved.__name__ if saved else config.model_type
        raise InputError(f"“{name}” ({kind}) writes no text: choose one like GPT-2 or T5.")
    if config.is_encoder_decoder:
        return hub.load(name, "AutoModelForSeq2SeqLM")
    loaded = hub.load(name, "AutoModelForCausalLM")
    if not _reads_one_way(loaded.model):
        raise InputError(
            f"“{name}” ({config.model_type}) lets each token see those after it, "
            "so it does not write from left to right."
        )
    return loaded


@torch.inference_mode()
def _reads_one_way(model: Any) -> bool:
    """Whether the first token's state stays the same when a later token changes. Class names cannot tell."""
    if model not in _one_way:
        one, other = model.base_model(torch.tensor([[5, 6, 7], [5, 6, 8]]))[0][:, 0]
        _one_way[model] = bool((one - other).norm() <= 1e-4 * one.norm())
    return _one_way[model]


def _barred(generation: Any) -> list[int]:
    """Tokens that the model's makers forbid, as Marian's do <pad>."""
    single = [words[0] for words in generation.bad_words_ids or () if len(words) == 1]
    return [*single, *(generation.suppress_tokens or ())]


def _with_one_end(next_token: NextToken, end: int, ends: list[int], barred: list[int]) -> NextToken:
    """A search knows one end token, so that one gets the probability of all that end the text."""

    def merged(prefixes: Sequence[Prefix]) -> LogProbabilities:
        log_p = next_token(prefixes)
        stops = [token for token in ends if token < log_p.shape[1]]
        ending = np.logaddexp.reduce(log_p[:, stops], axis=1)
        log_p[:, [*stops, *barred]] = -np.inf
        log_p[:, end] = ending
        return log_p

    return merged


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
    seq2seq, generation = model.config.is_encoder_decoder, model.generation_config
    encoded = model.get_encoder()(torch.tensor([prompt])).last_hidden_state if seq2seq else None
    start = prompt
    if seq2seq:  # BART and the multilingual translators always write one more mark
        first = generation.decoder_start_token_id
        marks = (generation.bos_token_id if first is None else first, generation.forced_bos_token_id)
        start = [token for token in marks if token is not None]

    def step(ids: Sequence[Sequence[int]], cache: Any) -> tuple[LogProbabilities, Any]:
        inputs: dict[str, Any] = {"input_ids": torch.tensor(ids), "logits_to_keep": 1}
        if encoded is not None:
            source = (encoded.expand(len(ids), -1, -1),)
            inputs = {"decoder_input_ids": torch.tensor(ids), "encoder_outputs": source}
        output = model(**inputs, cache=cache, use_cache=True)
        return output.logits[:, -1].log_softmax(-1).numpy(), output.get("cache")

    after_start, read = step([start], None)
    cache: Any = None
    row_of: dict[Prefix, int] = {}

    @torch.inference_mode()
    def next_token(prefixes: Sequence[Prefix]) -> LogProbabilities:
        nonlocal cache, row_of
        if len(prefixes) > (rows := BATCH_TOKENS // len(prompt)):
            return np.concatenate([next_token(prefixes[i : i + rows]) for i in range(0, len(prefixes), rows)])
        if not any(prefixes):
            return after_start.repeat(len(prefixes), 0)
        if cache is not None and all(y[:-1] in row_of for y in prefixes):
            # The source's keys and values are alike in every row, so they change only with the number of rows.
            same_source = seq2seq and len(prefixes) == len(row_of)
            parents = torch.tensor([row_of[y[:-1]] for y in prefixes])
            (cache.self_attention_cache if same_source else cache).reorder_cache(parents)
            log_p, cache = step([y[-1:] for y in prefixes], cache)
        elif read is None:  # a model that keeps no keys and values reads everything again
            log_p, cache = step([[*start, *y] for y in prefixes], None)
        else:  # each row gets a copy of what the prompt left
            cache = copy.deepcopy(read)
            cache.reorder_cache(torch.zeros(len(prefixes), dtype=torch.long))
            for t in range(len(prefixes[0])):
                log_p, cache = step([y[t : t + 1] for y in prefixes], cache)
        row_of = {y: row for row, y in enumerate(prefixes)}
        return log_p

    return next_token
