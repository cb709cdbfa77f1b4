"""The continuous bag of words, CBOW: predict a word from the words around it (Mikolov et al., 2013).

It is skip-gram turned round. The n words of a window make one input, the mean of their vectors, in which
their order is lost. So a window costs one prediction, where skip-gram makes n.

    v̄ = (1/n) Σ_c v_c        J = -log σ(u_o·v̄) - Σ_k log σ(-u_k·v̄)
"""

from numpy.typing import NDArray

from nlpviz.textbook.cooccurrence import window
from nlpviz.textbook.skip_gram import descend, sampled_update


def train(U: NDArray, V: NDArray, text: NDArray, m: NDArray, noise: NDArray, alpha: float) -> float:
    """One pass over a text. Each position has its own window size m and its own noise words. Returns Σ J."""
    J = 0.0
    for at, o in enumerate(text):
        bag = text[window(text, at, m[at])]  # (n,)
        if len(bag) > 0:
            update = sampled_update(U, V[bag].mean(0), o, noise[at])
            # ∂J/∂v_c = (1/n) ∂J/∂v̄. As in word2vec's own code, each v_c takes v̄'s whole step, without the 1/n.
            descend(U, V, bag, update, alpha)
            J += update.loss
    return J
