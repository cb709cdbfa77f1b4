"""Each window is classified alone, so the best tags can clash. Viterbi's search finds the best legal run."""

from collections.abc import Sequence

import numpy as np


def best_legal_tags(scores: np.ndarray, lengths: np.ndarray, tags: Sequence[str]) -> np.ndarray:
    """The tags with the highest total score in which I-X only follows B-X or I-X.

    `scores` is (word, tag), for sentences of these `lengths` end to end. All sentences advance together.
    """
    follows = [[not tag.startswith("I-") or tag[2:] == before[2:] for tag in tags] for before in tags]
    penalty = np.where(follows, 0.0, -np.inf)  # (previous tag, tag)
    ends = lengths.cumsum()[lengths > 0]
    lengths = lengths[lengths > 0]
    starts = ends - lengths

    best, back = scores.astype(float), np.zeros(scores.shape, np.int64)
    best[starts] += penalty[tags.index("O")]
    for t in range(1, lengths.max(initial=0)):
        i = starts[lengths > t] + t
        paths = best[i - 1, :, None] + penalty
        back[i] = paths.argmax(1)
        best[i] += paths.max(1)

    chosen = best.argmax(1)  # right for each sentence's last word; the rest follow from it
    for t in range(lengths.max(initial=0) - 1, 0, -1):
        i = starts[lengths > t] + t
        chosen[i - 1] = back[i, chosen[i]]
    return chosen
