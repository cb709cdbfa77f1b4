"""One step of attention on numbers that the user chooses."""

from collections.abc import Sequence

import numpy as np
import torch

from nlpviz.core.errors import InputError
from nlpviz.textbook.attention import attend
from nlpviz.translation.traces import AttentionStep

MOST_WORDS, MOST_UNITS, LARGEST = 20, 4, 10


def attention_step(s: Sequence[float], states: Sequence[tuple[str, Sequence[float]]]) -> AttentionStep:
    """The scores, weights and context that a decoder state `s` gives to (word, encoder state) pairs.

    The score is the plain dot product.
    """
    if not 1 <= len(states) <= MOST_WORDS:
        raise InputError(f"Give 1 to {MOST_WORDS} encoder states; there are {len(states):,}.")
    if not 1 <= len(s) <= MOST_UNITS:
        raise InputError(f"Give the decoder state 1 to {MOST_UNITS} numbers; it has {len(s):,}.")
    words, vectors = zip(*states, strict=True)
    for word, vector in states:
        if len(vector) != len(s):
            raise InputError(
                f"All states need equally many numbers: s has {len(s)} and “{word}” has {len(vector)}."
            )
    if not (np.abs([s, *vectors]) <= LARGEST).all():
        raise InputError(f"Use numbers from −{LARGEST} to {LARGEST}.")

    query, a = (
        torch.tensor([rows], dtype=torch.float64) for rows in ([s], vectors)
    )  # (1, 1, d), (1, T_x, d)
    e, α, c = (
        each[0, 0].numpy() for each in attend(query @ a.mT, a, torch.ones(1, len(words), dtype=torch.bool))
    )
    return AttentionStep(words, np.array(s, float), a[0].numpy(), e, α, c)
