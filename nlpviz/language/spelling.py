"""The cost of spelling a word that is outside a model's vocabulary.

A word model gives one probability to all unknown words together. That flatters a small vocabulary: with no
words at all, every text is <unk> <unk> ..., and the perplexity is 1. Spelling each unknown word out makes
every model give a probability to the same thing, the text itself:

    P(word) = P(<unk>) × P(its first letter) × P(its second | its first) × ... × P(its end | its last)

The letters are UTF-8's bytes, so that any word of any script can be spelt.
"""

from collections.abc import Sequence

import numpy as np

from nlpviz.textbook import ngram_smoothing as rules
from nlpviz.textbook.ngram_smoothing import Counts, Floats

BYTES, SPACE = 256, ord(" ")  # a space ends each word


def _bytes(words: Sequence[str]) -> Counts:
    spelt = " ".join(["", *words, ""]).encode(errors="surrogatepass")
    return np.frombuffer(spelt, np.uint8).astype(np.int32)


def letter_bits(words: Sequence[str]) -> Floats:
    """-log2 P(byte | the byte before), as (before, byte): Kneser-Ney bigrams of a vocabulary's spellings."""
    x = _bytes(words)
    pairs = np.bincount(x[:-1] * BYTES + x[1:], minlength=BYTES**2).reshape(BYTES, BYTES)
    continuations = np.count_nonzero(pairs, axis=0)
    orders = [
        rules.kneser_ney(c, c.sum(-1, keepdims=True), (c > 0).sum(-1, keepdims=True), D=0.75)
        for c in (continuations, pairs)
    ]
    return -np.log2(rules.interpolate(orders, BYTES)[-1])


def spelling_bits(words: Sequence[str], letters: Floats) -> Floats:
    """The bits that each word takes to spell, up to and with its end."""
    x = _bytes(words)
    so_far = letters[x[:-1], x[1:]].cumsum()
    return np.diff(so_far[x[1:] == SPACE], prepend=0)
