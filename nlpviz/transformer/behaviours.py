"""Score every head on the behaviours that Clark, Khandelwal, Levy and Manning (2019) found in BERT."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from nlpviz.core.errors import InputError
from nlpviz.io.models import load
from nlpviz.transformer.maps import word_starts
from nlpviz.transformer.traces import AttentionMap, HeadScores, Token

Targets = NDArray[np.bool_]  # (query, key): where a head with this behaviour would look
SENTENCE_ENDS = frozenset(".!?。\uff01\uff1f")


def _is_separator(token: Token) -> bool:
    return token.special and "mask" not in token.label.lower()


def _separator(attention: AttentionMap) -> Targets:
    """Special tokens after the first, such as [SEP]; for a text with none, the marks that end sentences."""
    keys = [t > 0 and _is_separator(token) for t, token in enumerate(attention.keys)]
    keys = keys if any(keys) else [token.word in SENTENCE_ENDS for token in attention.keys]
    return np.tile(keys, (len(attention.queries), 1))


def _first(attention: AttentionMap) -> Targets:
    targets = np.zeros(attention.weights.shape[2:], bool)
    targets[:, 0] = True
    targets[0, 0] = attention.kind == "cross"  # not the first token's weight on itself
    return targets


def _same_word(attention: AttentionMap) -> Targets:
    """The query's word where it stands again, in any case."""
    queries = np.array([token.word.casefold() for token in attention.queries])
    keys = np.array([token.word.casefold() for token in attention.keys])
    same: Targets = queries[:, None] == keys
    if attention.kind == "cross":
        return same
    word = _word_numbers(attention.keys)
    return np.asarray(same & (word[:, None] != word))


def _dependency_head(attention: AttentionMap) -> Targets:
    """The word that the query's word depends on, by the bundled English parser."""
    tokens, starts = attention.keys, word_starts(attention.keys)
    sentences: list[list[int]] = [[]]  # of word numbers
    for word, t in enumerate(starts):
        if not tokens[t].special and tokens[t].word.strip("␣↵⇥"):
            sentences[-1].append(word)
        if tokens[t].word in SENTENCE_ENDS or _is_separator(tokens[t]):
            sentences.append([])
    sentences = [words for words in sentences if words]
    head_of = np.full(len(starts), -1)
    trees = load("parser").parse([[tokens[starts[word]].word for word in words] for words in sentences])
    for words, tree in zip(sentences, trees, strict=True):
        head_of[words] = [words[head - 1] if head else -1 for head in tree.heads]
    word_of = _word_numbers(tokens)
    return np.asarray(head_of[word_of][:, None] == word_of)


TARGETS: dict[str, Callable[[AttentionMap], Targets]] = {
    "previous token": lambda attention: np.eye(len(attention.keys), k=-1, dtype=bool),
    "next token": lambda attention: np.eye(len(attention.keys), k=1, dtype=bool),
    "separator": _separator,
    "first token": _first,
    "same word": _same_word,
    "dependency head": _dependency_head,
    "dependant": lambda attention: _dependency_head(attention).T,
}
WORD_PAIR = "one word to another"
ENTROPIES = ("low entropy", "high entropy")
BEHAVIOURS = (*TARGETS, *ENTROPIES)
ACROSS_TEXTS = ("separator", "first token", "same word", *ENTROPIES)  # those that suit cross attention


def score_heads(attention: AttentionMap, behaviour: str) -> HeadScores:
    """The mean weight that each head puts where the behaviour says, or the mean entropy of its rows."""
    if behaviour not in BEHAVIOURS:
        raise InputError(f"There is no behaviour “{behaviour}”. They are: {', '.join(BEHAVIOURS)}.")
    if attention.kind == "cross" and behaviour not in ACROSS_TEXTS:
        raise InputError(f"“{behaviour}” compares places in one text: choose encoder or decoder attention.")
    allowed = _allowed(attention)
    if behaviour in ENTROPIES:
        H = np.stack([entr(layer).sum(-1).mean(-1) for layer in attention.weights]) / np.float32(np.log(2))
        even = float(np.log2(allowed.sum(1)).mean())
        low = behaviour == "low entropy"
        return HeadScores(
            behaviour, "mean entropy (bits)", H, even, low, 0 if low else even, attention.numbers
        )
    targets = TARGETS[behaviour](attention) & allowed
    asked = targets.any(1)  # queries that have such a key to look at
    if not asked.any():
        raise InputError(
            f"No token here has a {behaviour} that it may look at: try another text or behaviour."
        )
    scores = attention.weights[:, :, targets].sum(-1) / np.float32(asked.sum())
    even = float((targets.sum(1) / allowed.sum(1))[asked].mean())
    return HeadScores(behaviour, f"mean weight on the {behaviour}", scores, even, numbers=attention.numbers)


def score_word_pair(attention: AttentionMap, query: str | int, key: str | int) -> HeadScores:
    """The weight that each head puts from one word on another: summed over its pieces, as `merge_pieces` does.

    A word is given as it is spelt, or by the position of one of its tokens, counted from 0.
    """
    rows, columns = _pieces(attention.queries, query), _pieces(attention.keys, key)
    looker, seen = attention.queries[rows[0]].word, attention.keys[columns[0]].word
    allowed = _allowed(attention)[rows]
    if not allowed[:, columns].any():
        raise InputError(f"In a decoder “{looker}” cannot look at “{seen}”, which comes after it.")
    weights = attention.weights[:, :, rows[:, None], columns]
    scores = weights.sum(-1).mean(-1)
    q, k = divmod(int(weights[np.unravel_index(scores.argmax(), scores.shape)].argmax()), len(columns))
    even = float((allowed[:, columns].sum(1) / allowed.sum(1)).mean())
    unit, cell = f"weight from “{looker}” on “{seen}”", (int(rows[q]), int(columns[k]))
    return HeadScores(WORD_PAIR, unit, scores, even, numbers=attention.numbers, cell=cell)


def sharpest(attention: AttentionMap) -> tuple[int, int]:
    """A (layer, head) worth a first look: the one that picks out most words, each by some other token."""
    if attention.rolled_out:
        return len(attention.weights) - 1, 0
    words = np.array([not token.special for token in attention.keys])
    itself, peaks = np.arange(0 if attention.kind == "cross" else len(words)), []
    for layer in attention.weights:
        others = layer.copy()
        others[:, itself, itself] = 0
        peaks.append(others.max(1) @ words)
    return divmod(int(np.argmax(peaks)), attention.weights.shape[1])


def sharpest_pair(attention: AttentionMap) -> tuple[int, int]:
    """Two words worth a first look, by their first tokens: those that are not neighbours, and most strongly tied."""
    rows, columns = np.array(word_starts(attention.queries)), np.array(word_starts(attention.keys))
    strongest = attention.weights.max((0, 1))[rows[:, None], columns]
    looks = [attention.queries[t].word[:1].isalnum() for t in rows]
    seen = [attention.keys[t].word[:1].isalnum() and (t > 0 or attention.kind != "decoder") for t in columns]
    apart = np.abs(np.arange(len(rows))[:, None] - np.arange(len(columns))) > 1
    i, j = np.unravel_index((strongest + 2 * np.outer(looks, seen) + apart).argmax(), strongest.shape)
    return int(rows[i]), int(columns[j])


def _allowed(attention: AttentionMap) -> Targets:
    allowed = np.ones(attention.weights.shape[2:], bool)
    return np.tril(allowed) if attention.kind == "decoder" else allowed


def _pieces(tokens: tuple[Token, ...], word: str | int) -> NDArray[np.intp]:
    """The positions of one word's tokens."""
    if isinstance(word, str):
        places = [t for t in word_starts(tokens) if tokens[t].word.casefold() == word.casefold()]
        if len(places) != 1:
            advice = f"give its position, one of {places}" if places else "give a token's position"
            raise InputError(f"The word “{word}” stands {len(places)} times in this text: {advice}.")
        word = places[0]
    if not 0 <= word < len(tokens):
        raise InputError(f"There is no token {word}: this text has {len(tokens)}, counted from 0.")
    numbers = _word_numbers(tokens)
    return np.flatnonzero(numbers == numbers[word])


def _word_numbers(tokens: tuple[Token, ...]) -> NDArray[np.intp]:
    return np.searchsorted(word_starts(tokens), np.arange(len(tokens)), "right") - 1
