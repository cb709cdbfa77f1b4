"""GloVe: count first, then fit dot products to the log counts (Pennington, Socher and Manning, 2014).

X_ij says how often word j stands near word i. Meaning shows in ratios of such counts: "solid" is far more
often near "ice" than near "steam". Logarithms turn those ratios into differences of vectors.

    J = ½ Σ_ij f(X_ij) (v_i·u_j + b_i + b̃_j - log X_ij)²

Only the pairs that occur take part, since f(0) = 0.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray


class Parameters(NamedTuple):
    V: NDArray  # (word, d): centre vectors
    U: NDArray  # (word, d): context vectors
    b: NDArray  # (word,): the biases take up how common each word is
    b_tilde: NDArray


def weight(x: NDArray, x_max: float = 100) -> NDArray:
    """f(x) = min(1, x / x_max)^¾. Rare pairs are noisy and count for little; none counts for more than 1."""
    return np.minimum(x / x_max, 1) ** 0.75


def loss(prediction: NDArray, x: NDArray, f: NDArray) -> NDArray:
    """Each pair's part of J. Its prediction is v_i·u_j + b_i + b̃_j."""
    return f * (prediction - np.log(x)) ** 2 / 2


@njit(fastmath=True, nogil=True, cache=True, error_model="numpy")  # numba compiles these loops
def descend(
    model: Parameters, G: Parameters, pairs: NDArray, log_x: NDArray, f: NDArray, alpha: float
) -> float:
    """One step for each pair (i, j), in place. Returns Σ J. With error = prediction - log X_ij:

        ∂J/∂v_i = f error u_j        ∂J/∂u_j = f error v_i        ∂J/∂b_i = ∂J/∂b̃_j = f error

    AdaGrad divides each step by √G, where G sums that number's squared steps so far, starting from 1.
    So common words, which have moved most, slow down.
    """
    V, U, b, b_tilde = model
    G_V, G_U, G_b, G_b_tilde = G
    J = 0.0
    for n in range(len(pairs)):
        i, j = pairs[n, 0], pairs[n, 1]
        v, u, G_v, G_u = V[i], U[j], G_V[i], G_U[j]
        error = b[i] + b_tilde[j] - log_x[n]
        for k in range(len(v)):
            error += v[k] * u[k]
        J += f[n] * error * error / 2

        g = alpha * f[n] * error
        for k in range(len(v)):
            step_v, step_u = g * u[k], g * v[k]
            v[k] -= step_v / np.sqrt(G_v[k])
            u[k] -= step_u / np.sqrt(G_u[k])
            G_v[k] += step_v * step_v
            G_u[k] += step_u * step_u
        b[i] -= g / np.sqrt(G_b[i])
        b_tilde[j] -= g / np.sqrt(G_b_tilde[j])
        G_b[i] += g * g
        G_b_tilde[j] += g * g
    return J
