"""IBM Model 1 (Brown, Della Pietra, Della Pietra and Mercer, 1993): word translations from sentence pairs alone.

A French sentence f_1 … f_m comes from an English one, e_1 … e_l. Each French word f_j picks one English word,
or e_0 = NULL, with equal chance. That choice a_j is its alignment. The word is then drawn from t(f | e).

If we knew the alignments, we could count t. If we knew t, we could work out the alignments.
Expectation maximisation (EM) does each in turn, and no round makes the corpus less likely.
"""

from collections.abc import Iterator, Sequence

import numpy as np

Pair = tuple[np.ndarray, np.ndarray]  # the word numbers of f, (m,), and of e with NULL first, (l + 1,)


def word_probabilities(t_fe: np.ndarray) -> np.ndarray:
    """p(f_j | e) = Σ_i t(f_j | e_i) / (l + 1), from one pair's t(f_j | e_i), of shape (m, l + 1).

    p(f | e) is their product, up to a constant for the length. The order of the words makes no difference.
    """
    return t_fe.mean(-1)  # (m,)


def alignment_probabilities(t_fe: np.ndarray) -> np.ndarray:
    """p(a_j = i | f, e) = t(f_j | e_i) / Σ_k t(f_j | e_k)"""
    return t_fe / t_fe.sum(-1, keepdims=True)  # (m, l + 1)


def expectation_maximisation(
    pairs: Sequence[Pair], french_words: int, english_words: int
) -> Iterator[tuple[np.ndarray, float]]:
    """t, and the corpus's mean log p(f_j | e) under it: at the start, and then after each round."""
    t = np.full((french_words, english_words), 1 / french_words)  # at first, every translation is as likely
    while True:
        # E step: share each French word among the English words of its pair.
        #     c(f, e) = Σ p(a_j = i | f, e), over every place where f_j is f and e_i is e
        c, p = np.zeros_like(t), []
        for f, e in pairs:
            cells = f[:, None], e  # row f_j and column e_i, for every j and i
            np.add.at(c, cells, alignment_probabilities(t[cells]))  # as c[cells] += …, but repeats add up
            p.append(word_probabilities(t[cells]))
        yield t, np.log(np.concatenate(p)).mean()

        # M step: t(f | e) = c(f, e) / Σ_f′ c(f′, e)
        t = c / c.sum(0)
