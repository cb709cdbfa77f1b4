"""Backpropagation through time in a network of one unit, and one clipped step."""

from functools import cache, partial
from random import Random

import numpy as np

import nlpviz
from nlpviz.course.exercises import Kind, Problem
from nlpviz.textbook import unrolled_network as textbook
from nlpviz.textbook.unrolled_network import Backward, Floats, Forward, Weights

TEXTS = {None: "the cat sat down", 2: "the old cat sat down"}  # by the steps between two cuts


def _backward(W: float, h: Floats, own: Floats, k: int | None) -> Backward:
    """With U = 1, the error of each step's scores is the gradient that its loss gives its state."""
    one = np.ones((1, 1))
    return textbook.backward(Forward(h[:, None], 0 * h, own[:, None]), Weights(one, W * one, one), k)


def through_time(random: Random, k: int | None) -> Problem:
    while True:  # until the flow between steps matters, and rounding does not change the answer
        scale, seed = random.choice([0.5, 0.6, 0.8, 1.2, 1.5]), random.randrange(1000)
        trace = nlpviz.backpropagate_through_time(TEXTS[k], truncate=k, units=1, scale=scale, seed=seed)
        W, h, own = trace.weights.W.item(), trace.h[:, 0].round(2), trace.back.own[:, 0].round(2)
        back = _backward(W, h, own, k)
        answer, *wrong = (_backward(W, h, own, each).terms.sum() for each in (k, 1, None if k else 2))
        is_telling = min(abs(answer - each) for each in (0, *wrong)) > 0.05
        if is_telling and abs(answer - trace.gradient.item()) < 0.002 and abs(h[1:]).min() > 0.05:
            break
    steps = range(1, len(h))
    rows = "".join(f"\n| {t} | ${h[t]:.2f}$ | ${own[t]:.2f}$ |" for t in steps)
    cut = (
        " The gradient is [[truncated|truncated backpropagation]], with a cut between steps 2 and 3."
        if k
        else ""
    )
    working = [
        rf"$$\delta_{t} = ({own[t]:.2f} + ({back.later[t, 0]:z.3f})) \times (1 - ({h[t]:.2f})^2) = "
        rf"{back.delta[t, 0]:.3f}$$"
        for t in reversed(steps[1:])
    ]
    terms = " + ".join(rf"({back.delta[t, 0]:.3f})({h[t - 1]:.2f})" for t in steps[1:])
    return Problem(
        rf"A [[recurrent network]] has one unit: $h_t = \tanh(W h_{{t-1}} + x_t)$, with $W = {W:g}$ and $h_0 = 0$. "
        "Its [[loss]] $J$ is the sum of one loss $J_t$ for each step. The table has each state, and the "
        "[[gradient]] that the state gets from its own step's loss alone.\n\n"
        r"| Step $t$ | $h_t$ | $\partial J_t / \partial h_t$ |"
        f"\n|---|---|---|{rows}\n\nUse [[backpropagation through time]].{cut} "
        r"What is $\partial J / \partial W$?",
        float(answer),
        r"Go back from the last step. Each state gets its own gradient plus $W \delta_{t+1}$ from the next step"
        f"{', except across the cut' if k else ''}. Multiply by the slope of tanh, $1 - h_t^2$.\n\n"
        + "\n\n".join(working)
        + "\n\nEach step's term is $\\delta_t h_{t-1}$. The first is zero, because $h_0 = 0$.\n\n"
        + rf"$$\partial J / \partial W = {terms} = {answer:.2f}$$",
        {"view": "Unrolled", "words": TEXTS[k], "cut": k or 0, "units": 1, "radius": scale, "draw": seed},
    )


@cache
def _steep_starts() -> list[tuple[float, ...]]:
    """(w, b, ∂J/∂w, ∂J/∂b) for the starts on the Clipping tab's sliders where the slope is fairly steep."""
    from nlpviz.recurrent.clipping import loss_and_gradient

    w, b = np.meshgrid(np.arange(84, 115) / 20, np.arange(-56, -31) / 20)
    _, dw, db = loss_and_gradient(w, b)
    chosen = (np.hypot(dw, db) > 0.25) & (np.hypot(dw, db) < 2)
    return [tuple(row) for row in np.stack([w, b, dw, db], -1)[chosen].round(3).tolist()]


def clipped_step(random: Random) -> Problem:
    from nlpviz.recurrent.clipping import clipped

    w, b, dw, db = random.choice(_steep_starts())
    c, rate = random.choice([0.05, 0.1, 0.2]), random.choice([0.5, 1.0, 2.0])
    norm, short = np.hypot(dw, db), clipped(dw, db, c)[1]
    return Problem(
        rf"A network has the weight $w = {w:g}$ and the bias $b = {b:g}$. Its [[gradient]] is "
        rf"$(\partial J / \partial w,\ \partial J / \partial b) = ({dw:.3f},\ {db:.3f})$. It makes one step of "
        f"[[gradient descent]] with [[learning rate]] {rate:g}, after [[clipping|gradient clipping]] the "
        f"gradient's [[norm]] at {c:g}. What is the new $b$?",
        float(b - rate * short),
        rf"$$\lVert g \rVert = \sqrt{{({dw:.3f})^2 + ({db:.3f})^2}} = {norm:.3f}$$"
        f"\n\nThat is above {c:g}, so both parts are multiplied by {c:g} / {norm:.3f}. The part for $b$ becomes "
        f"${short:.4f}$.\n\n"
        rf"$$b = {b:g} - {rate:g} \times ({short:.4f}) = {b - rate * short:.3f}$$",
        {"view": "Clipping", "w": w, "b": b, "threshold": c, "descent": rate},
        places=3,
    )


EXERCISES = {
    "gradient-through-time": Kind("A gradient through time", partial(through_time, k=None)),
    "truncated-gradient": Kind("A truncated gradient", partial(through_time, k=2)),
    "clipped-step": Kind("A step with gradient clipping", clipped_step),
}
