"""Other maps of the same weights: whole words, no special tokens, and rollout."""

from dataclasses import replace

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.textbook.rollout import roll_out
from nlpviz.transformer.traces import AttentionMap, Token


def word_starts(tokens: tuple[Token, ...]) -> list[int]:
    return [t for t, token in enumerate(tokens) if t == 0 or not token.continues]


def merge_pieces(attention: AttentionMap) -> AttentionMap:
    """Sum the weight on a word's pieces and average the weight from them: rows still sum to 1."""
    rows, columns = word_starts(attention.queries), word_starts(attention.keys)
    pieces = np.diff([*rows, len(attention.queries)]).astype(np.float32)
    to_words = np.add.reduceat(attention.weights, columns, axis=3)
    weights = np.add.reduceat(to_words, rows, axis=2)
    weights /= pieces[:, None]
    queries = tuple(replace(attention.queries[t], label=attention.queries[t].word) for t in rows)
    keys = tuple(replace(attention.keys[t], label=attention.keys[t].word) for t in columns)
    return replace(attention, queries=queries, keys=keys, weights=weights, working=())


def hide_special(attention: AttentionMap) -> AttentionMap:
    """Drop [CLS], [SEP] and their like. The rest keep their weights, so rows sum to less than 1.

    Scaling the rows back up would make a head that rests on [SEP] look busy with the words.
    """
    rows = [t for t, token in enumerate(attention.queries) if not token.special]
    columns = [t for t, token in enumerate(attention.keys) if not token.special]
    if not rows or not columns:
        raise InputError("Every token here is a special one, so hiding them leaves nothing.")
    queries = tuple(attention.queries[t] for t in rows)
    keys = tuple(attention.keys[t] for t in columns)
    weights = attention.weights.take(rows, 2).take(columns, 3)
    return replace(attention, queries=queries, keys=keys, weights=weights, working=())


def rollout(attention: AttentionMap) -> AttentionMap:
    """How much each position draws on each input token after each layer, as a map with one head a layer."""
    if attention.kind == "cross":
        raise InputError("Rollout follows tokens through self-attention: choose encoder or decoder.")
    if attention.numbers:
        raise InputError(
            "Rollout needs the weights of every layer, and some of this model's layers have none."
        )
    return replace(
        attention, weights=roll_out(attention.weights)[:, None], working=(), rolled_out=True, group=1
    )
