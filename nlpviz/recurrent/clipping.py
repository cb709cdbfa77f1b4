"""The cliff in a recurrent network's loss, and clipping (Pascanu, Mikolov and Bengio, 2013).

The network is one unit with no input: h_t = σ(w h_{t-1} + b), and J = (h_T - 0.7)².
"""

from typing import Any

import numpy as np
from scipy.special import expit

from nlpviz.core.errors import InputError
from nlpviz.recurrent.traces import SOLVED, STARTS, Cliff, Descent, Floats

T, H_0, TARGET = 50, 0.5, 0.7


def states(w: Any, b: Any) -> list[Any]:
    """h_0 … h_T, for numbers or for whole grids of them."""
    h = [H_0]
    for _ in range(T):
        h.append(expit(w * h[-1] + b))
    return h


def loss_and_gradient(w: Any, b: Any) -> tuple[Any, Any, Any]:
    """J, ∂J/∂w and ∂J/∂b."""
    h = states(w, b)
    dh, dw, db = 2 * (h[T] - TARGET), 0.0, 0.0
    for t in range(T, 0, -1):
        dz = dh * h[t] * (1 - h[t])
        dw, db = dw + dz * h[t - 1], db + dz
        dh = dz * w  # where w σ' > 1 for many steps, this product explodes
    return (h[T] - TARGET) ** 2, dw, db


def clipped(dw: Any, db: Any, threshold: float) -> tuple[Any, Any]:
    """A gradient that is longer than the threshold is shortened to it, and keeps its direction."""
    shrink = 1 / np.maximum(np.hypot(dw, db) / threshold, 1)
    return shrink * dw, shrink * db


def descend(w: Floats, b: Floats, *, rate: float, threshold: float, steps: int) -> Descent:
    """Descend from many starts at once, and keep the path from the first."""
    path = []
    for _ in range(steps + 1):
        J, dw, db = loss_and_gradient(w, b)
        norm = np.hypot(dw, db)
        path.append((w[0], b[0], J[0], norm[0]))
        dw, db = clipped(dw, db, threshold)
        w, b = w - rate * dw, b - rate * db
    ws, bs, losses, norms = np.array(path).T
    return Descent(ws, bs, losses, norms, solved=float(np.mean(J < SOLVED)))


def descend_cliff(
    *, rate: float = 1.0, threshold: float = 0.1, start: tuple[float, float] = (5.0, -2.0), steps: int = 80
) -> Cliff:
    """Gradient descent from `start` = (w, b) towards a cliff in the loss, with and without clipping."""
    if rate <= 0 or threshold <= 0:
        raise InputError("The learning rate and the clipping threshold must be above zero.")
    # Whether one path lands on the cliff's face is luck, so its neighbours descend too.
    nudges = np.random.default_rng(0).uniform(-0.05, 0.05, (2, STARTS))
    nudges[:, 0] = 0
    w_0, b_0 = np.array(start)[:, None] + nudges
    plain = descend(w_0, b_0, rate=rate, threshold=np.inf, steps=steps)
    limited = descend(w_0, b_0, rate=rate, threshold=threshold, steps=steps)
    w, b = np.linspace(3.4, 5.8, 110), np.linspace(-2.9, -1.2, 130)
    return Cliff(w, b, (states(*np.meshgrid(w, b))[T] - TARGET) ** 2, plain, limited, threshold)
