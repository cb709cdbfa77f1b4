"""The words and equations of each step of the unrolled network, with its numbers, for one weight W[i, j]."""

import math
from collections.abc import Sequence

from nlpviz.draw.labels import short
from nlpviz.recurrent.figures.gates import visible
from nlpviz.recurrent.traces import Floats
from nlpviz.recurrent.unrolled import Unrolled

Weight = tuple[int, int]  # counted from 0 here, and from 1 on screen


def below(t: int) -> str:
    return str(t).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def number(value: float, decimals: int = 3) -> str:
    return (f"{value:z.{decimals}f}" if abs(value) < 1e5 else f"{value:.2e}").replace("-", "−")


def _factor(value: float, decimals: int = 3) -> str:
    text = number(value, decimals)
    return f"({text})" if text.startswith("−") else text


def _added(terms: Sequence[str], most: int) -> str:
    shown = terms if len(terms) <= most else [*terms[: most - 2], "…", terms[-1]]
    return " + ".join(shown).replace("+ −", "− ")


def _dot(a: Floats, b: Floats) -> str:
    return _added([f"{number(x, 2)}×{_factor(y, 2)}" for x, y in zip(a, b, strict=True)], 3)


def _quoted(token: str) -> str:
    return f"“{short(visible(token), 14)}”"


def _index(trace: Unrolled, *places: int) -> str:
    """Such as [3, 1]. A single unit needs no index."""
    return str([place + 1 for place in places]) if len(trace.full) > 1 else ""


def _part(trace: Unrolled, kind: str, i: int, matrix: str) -> str:
    return f"({kind} {i + 1} of {matrix})" if len(trace.full) > 1 else matrix


def forward_caption(trace: Unrolled, t: int) -> str:
    said = f"Forward, step {t}: read {_quoted(trace.tokens[t - 1])}"
    return f"{said}, and predict {_quoted(trace.tokens[t])}" if t >= trace.first_scored else said


def backward_caption(trace: Unrolled, t: int) -> str:
    if t == 1:
        return "Back, step 1: h₀ is zero, so this term is zero"
    if trace.is_cut_after(t):
        return f"Back, step {t}: the cut stops the gradient from step {t + 1}"
    return f"Back, step {t}: find δ{below(t)}, and add this step's term to the sum"


def last_caption(trace: Unrolled) -> str:
    if trace.truncate:
        return f"The truncated gradient is {trace.error:.0%} away from the full one"
    return f"All {trace.steps} steps used the same W, so ∂J/∂W is the sum of their terms"


def forward_lines(trace: Unrolled, t: int, weight: Weight) -> list[str]:
    i, row, last = weight[0], trace.weights.W[weight[0]], trace.h[t - 1]
    at, z = f"{below(t)}{_index(trace, i)}", row @ last + trace.x[t, i]
    J, word = trace.losses[t], _quoted(trace.tokens[t])
    loss = f"J{below(t)} = −ln P({word}) = −ln {math.exp(-J):.3g} = {number(J)}"
    return [
        f"z{at} = {_part(trace, 'row', i, 'W')} · h{below(t - 1)} + x{at}, where x{below(t)} is the token's own vector",
        f"= {_added([_dot(row, last), number(trace.x[t, i], 2)], 2)} = {number(z, 2)}",
        f"h{at} = tanh z{at} = tanh({number(z, 2)}) = {number(trace.h[t, i], 2)}",
        loss if t >= trace.first_scored else "This step has no loss.",
    ]


def backward_lines(trace: Unrolled, t: int, weight: Weight) -> list[str]:
    (i, j), back = weight, trace.back
    at, own, later, delta = (
        f"{below(t)}{_index(trace, i)}",
        back.own[t, i],
        back.later[t, i],
        back.delta[t, i],
    )
    column = _part(trace, "column", i, "W")
    if t == trace.steps:
        arrives = "From later steps: 0, since this is the last"
    elif trace.is_cut_after(t):
        lost = back.delta[t + 1] @ trace.weights.W[:, i]
        arrives = f"From step {t + 1}: 0. The cut drops δ{below(t + 1)} · {column} = {number(lost)}"
    else:
        products = _dot(back.delta[t + 1], trace.weights.W[:, i])
        arrives = f"From step {t + 1}: δ{below(t + 1)} · {column} = {products} = {number(later)}"
    term, before = back.terms[t, i, j], back.terms[t + 1 :, i, j].sum()
    dh = _added([number(own), number(later)], 2)
    source = f"(ŷ{below(t)} − y{below(t)}) · {_part(trace, 'column', i, 'U')} = {number(own)}"
    return [
        f"From its own loss: {source if t >= trace.first_scored else '0, since it has none'}",
        arrives,
        f"δ{at} = (both together) × (1 − h{at}²) = ({dh}) × {number(1 - trace.h[t, i] ** 2)}"
        f" = {number(delta)}",
        f"Term for W{_index(trace, i, j)} = δ{at} × h{below(t - 1)}{_index(trace, j)} = {number(delta)} × "
        f"{_factor(trace.h[t - 1, j])} = {number(term)}",
        f"Sum so far = {_added([number(before), number(term)], 2)} = {number(before + term)}",
    ]


def last_lines(trace: Unrolled, weight: Weight) -> list[str]:
    (i, j), losses = weight, trace.losses[trace.first_scored :]
    added = f"{_added([number(J, 2) for J in losses], 7)} = " if len(losses) > 1 else ""
    lines = [
        f"J = {added}{number(losses.sum(), 2)}",
        f"∂J/∂W{_index(trace, i, j)} = Σₜ δₜ{_index(trace, i)} × hₜ₋₁{_index(trace, j)}",
        f"= {_added([number(term) for term in trace.terms[:, i, j]], 7)} = {number(trace.gradient[i, j])}",
    ]
    if trace.truncate:
        whole = f"‖truncated − full‖ / ‖full‖ = {trace.error:.0%}"
        lines.append(f"With no cut it is {number(trace.full[i, j])}. Over all of W, {whole}.")
    return lines
