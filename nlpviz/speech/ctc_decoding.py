"""From a CTC model's frames to text: the best path, or the best sum of paths."""

import heapq
import math
from collections import defaultdict

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.speech.ctc import collapse
from nlpviz.speech.traces import Posteriors, Prefix


def greedy(posteriors: Posteriors) -> str:
    """Collapse the likeliest symbol of each frame."""
    path = posteriors.log_probabilities.argmax(axis=1)
    return collapse([posteriors.symbols[k] for k in path])


def prefix_beam(
    posteriors: Posteriors, *, beam: int = 8, prune: float = 1e-4
) -> tuple[tuple[Prefix, ...], ...]:
    """The beam after each frame, best first (Hannun, Maas, Jurafsky and Ng, 2014).

    Paths that collapse to one text are added up. Those that end in a blank (p_b) are kept apart
    from those that do not (p_nb), since only they can double the last letter.
    """
    if beam < 1:
        raise InputError("The beam must hold at least one prefix.")
    kept, log_scale, steps = {"": [1.0, 0.0]}, 0.0, []
    for y in np.exp(posteriors.log_probabilities.astype(float)):
        letters = [(posteriors.symbols[k], y[k]) for k in np.flatnonzero(y >= prune) if k]
        grown: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
        for text, (p_b, p_nb) in kept.items():
            grown[text][0] += (p_b + p_nb) * y[0]
            for letter, y_k in letters:
                if text.endswith(letter):
                    grown[text][1] += p_nb * y_k  # the repeat merges
                    grown[text + letter][1] += p_b * y_k
                else:
                    grown[text + letter][1] += (p_b + p_nb) * y_k
        best = heapq.nlargest(beam, grown.items(), key=lambda item: sum(item[1]))
        top = sum(best[0][1])  # rescale, or a long clip underflows
        kept = {text: [p_b / top, p_nb / top] for text, (p_b, p_nb) in best if p_b + p_nb > 0}
        log_scale += math.log(top)
        steps.append(
            tuple(
                Prefix(text, _log(p_b) + log_scale, _log(p_nb) + log_scale)
                for text, (p_b, p_nb) in kept.items()
            )
        )
    return tuple(steps)


def _log(p: float) -> float:
    return math.log(p) if p > 0 else -math.inf
