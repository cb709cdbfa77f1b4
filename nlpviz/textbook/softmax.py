"""Softmax turns scores into probabilities, and cross-entropy says how wrong they are.

A classifier gives each class a score s, which may be any number. The last axis of s is the classes,
so many sets of scores can go through at once.
"""

from typing import NamedTuple

import numpy as np

SAFE = 30  # exp(z) is about 1e13 here. It overflows at z = 710.


class SoftmaxStep(NamedTuple):
    z: np.ndarray  # the scores over the temperature
    m: np.ndarray  # what was taken from every z, to keep exp(z) in range
    powers: np.ndarray  # exp(z − m), which is never negative
    total: np.ndarray
    y: np.ndarray  # ŷ: the probabilities


class LossStep(NamedTuple):
    t: np.ndarray  # the target: 1 at the true class, and 0 at the others
    J: np.ndarray  # the loss, in nats
    error: np.ndarray  # ŷ − t, which is ∂J/∂z
    gradient: np.ndarray  # ∂J/∂s


def softmax(s: np.ndarray, T: float | np.ndarray = 1.0) -> SoftmaxStep:
    """z = s / T,  ŷₖ = exp(zₖ) / Σⱼ exp(zⱼ)

    A low temperature T widens the gaps between the scores, and a high one narrows them.
    """
    z = s / T
    # Taking one number m from every z scales the top and the bottom of the fraction alike, so ŷ is the same.
    # Libraries always take the largest z. Here small scores are left alone, so that you can check them by hand.
    largest = z.max(-1, keepdims=True)
    m = np.where(abs(largest) > SAFE, largest, 0)
    powers = np.exp(z - m)
    total = powers.sum(-1, keepdims=True)
    return SoftmaxStep(z, m, powers, total, powers / total)


def cross_entropy(forward: SoftmaxStep, true: int, T: float | np.ndarray = 1.0) -> LossStep:
    """J = −ln ŷ_true,  ∂J/∂z = ŷ − t,  ∂J/∂s = (ŷ − t) / T"""
    z, y = forward.z, forward.y
    t = (np.arange(z.shape[-1]) == true).astype(float)
    # −ln ŷ_true = ln Σⱼ exp(zⱼ − z_true). This form is still right when ŷ_true is so small that it rounds to 0.
    J = np.logaddexp.reduce(z - z[..., [true]], axis=-1)
    error = y - t
    return LossStep(t, J, error, error / T)  # z = s / T, so the chain rule gives the factor 1 / T
