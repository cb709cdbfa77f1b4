"""Viterbi's search (1967): the run of tags with the highest total score, without trying every run.

The best run that ends in tag k at word t must extend the best run that ends in some tag j at word t − 1.
So one number for each tag is all that needs to go from a word to the next.
"""

import numpy as np


def viterbi(s: np.ndarray, start: np.ndarray, transition: np.ndarray) -> list[int]:
    """best_t(k) = max_j [best_{t−1}(j) + transition(j, k)] + s_t(k)

    The scores `s` are (word, tag). `start[k]` is the score of beginning with tag k, and `transition[j, k]`
    that of tag k after tag j. A score of −∞ forbids it.
    """
    best, came_from = start + s[0], []
    for s_t in s[1:]:
        extended = best[:, None] + transition  # (previous tag j, tag k)
        came_from.append(extended.argmax(0))
        best = extended.max(0) + s_t

    tags = [int(best.argmax())]  # the last word's tag, and then back along the run that led to it
    for previous in reversed(came_from):
        tags.append(int(previous[tags[-1]]))
    return tags[::-1]
