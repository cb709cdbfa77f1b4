"""From a CTC network's frames to text: greedily, or by prefix beam search (Hannun et al., 2014).

Many paths collapse to one text, so the likeliest path need not give the likeliest text.
`log_y` is ln y_t(k) as (frame, symbol), and symbol 0 is the blank.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nlpviz.textbook.ctc import collapse


def greedy(log_y: NDArray, symbols: Sequence[str]) -> str:
    """Collapse the likeliest symbol of each frame."""
    return collapse(symbols[k] for k in log_y.argmax(axis=1))


class Prefix(NamedTuple):
    """A text so far. Only those of its paths that end in a blank can go on to double its last letter."""

    text: str
    ending_in_blank: float  # ln p_b
    ending_in_letter: float  # ln p_nb


def prefix_beam_search(
    log_y: NDArray, symbols: Sequence[str], beam: int, prune: float = 1e-4
) -> Iterator[tuple[Prefix, ...]]:
    """The `beam` likeliest prefixes after each frame, best first. Letters with y below `prune` are not tried."""
    kept, log_scale = {"": (1.0, 0.0)}, 0.0  # text -> (p_b, p_nb), both divided by the scale
    for y in np.exp(log_y.astype(float)):
        letters = [(symbols[k], y[k]) for k in np.flatnonzero(y >= prune).tolist() if k > 0]
        p_b, p_nb = defaultdict[str, float](float), defaultdict[str, float](float)
        for text, (b, nb) in kept.items():
            p_b[text] += (b + nb) * y[0]  # a blank leaves the text as it is
            for letter, y_k in letters:
                if text.endswith(letter):
                    p_nb[text] += nb * y_k  # a repeat merges,
                    p_nb[text + letter] += b * y_k  # unless a blank came between
                else:
                    p_nb[text + letter] += (b + nb) * y_k
        p = {text: p_b[text] + p_nb[text] for text in p_b | p_nb}
        best = heapq.nlargest(beam, p, key=p.__getitem__)
        top = p[best[0]]  # dividing by it keeps a long clip's numbers from falling to 0
        kept = {text: (p_b[text] / top, p_nb[text] / top) for text in best if p[text] > 0}
        log_scale += math.log(top)
        yield tuple(Prefix(text, ln(b) + log_scale, ln(nb) + log_scale) for text, (b, nb) in kept.items())


def ln(p: float) -> float:
    return math.log(p) if p > 0 else -math.inf
