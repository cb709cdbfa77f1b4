"""The window classifier's backward pass, in matrix form."""

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.networks.traces import WindowGradients, WindowPass


def window_gradients(forward: WindowPass, target: str) -> WindowGradients:
    """The loss J's gradients for U, W, b and the window itself, if the right tag is `target`."""
    if target not in forward.tags:
        raise InputError(f"“{target}” is not one of the tags {', '.join(forward.tags)}.")
    x, W, a, U, s = forward.x, forward.W, forward.a, forward.U, forward.s.astype(float)
    right = forward.tags.index(target)
    one_hot = np.eye(len(s))
    t = one_hot[right]

    if forward.loss == "cross-entropy":
        J = np.logaddexp.reduce(s) - s[right]  # −log ŷ of the right tag
        error = forward.y - t
    else:
        rival = np.where(t == 1, -np.inf, s).argmax()
        J = max(0.0, 1 - s[right] + s[rival])
        error = (one_hot[rival] - t) * (J > 0)  # once the margin is met, nothing flows back

    dU = np.outer(a, error)
    if not W.size:  # softmax alone: a is x
        return WindowGradients(forward, t, float(J), error, dU, forward.b, W, U @ error)
    delta = (U @ error) * (1 - a**2)  # δ = ∂J/∂z, since tanh′(z) = 1 − a²
    return WindowGradients(forward, t, float(J), error, dU, delta, dW=np.outer(delta, x), dx=W.T @ delta)
