"""Backpropagation through time on one text, in a network small enough to show every number."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.text.tokenisers import prefix_tokens
from nlpviz.textbook import unrolled_network as textbook
from nlpviz.textbook.unrolled_network import Backward, Floats, Ids, Weights

MOST_UNITS, RATE = 6, 0.5
CHUNKS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)  # the values of k that are always compared


@dataclass(frozen=True, eq=False)
class Unrolled(Plotted):
    """Step t reads `tokens[t - 1]` and predicts `tokens[t]`. In each array, row t is step t and row 0 is zero."""

    tokens: tuple[str, ...]
    vocabulary: tuple[str, ...]  # the rows of E and U
    weights: Weights
    x: Floats  # (step, unit)
    h: Floats  # (step, unit)
    losses: Floats  # (step,): J_t in nats
    first_scored: int  # earlier steps have no loss
    back: Backward  # with the cuts, if there are any
    full: Floats  # ∂J/∂W with no cut
    truncate: int | None  # k, the steps between two cuts
    errors: Mapping[int, float]  # k -> ‖truncated - full‖ / ‖full‖

    @property
    def steps(self) -> int:
        return len(self.tokens) - 1

    @property
    def terms(self) -> Floats:
        """What steps 1 to T each add to ∂J/∂W."""
        return self.back.terms[1:]

    @property
    def gradient(self) -> Floats:
        """∂J/∂W, with the cuts if there are any."""
        return np.asarray(self.terms.sum(0))

    @property
    def error(self) -> float:
        """How far truncation has moved the gradient, as a share of the full one's norm."""
        return self.errors[self.truncate] if self.truncate else 0.0

    def is_cut_after(self, t: int) -> bool:
        return t < self.steps and textbook.is_cut(t, self.truncate)


def backpropagate_through_time(
    text: str,
    *,
    truncate: int | None = None,
    characters: bool = False,
    last_only: bool = False,
    units: int = 3,
    scale: float = 1.0,
    updates: int = 0,
    seed: int = 0,
    report: Report = ignore,
) -> Unrolled:
    """A small vanilla RNN predicts each next word of a text (or character), and the gradient goes back.

    `truncate` cuts the gradient after every so many steps. With `last_only`, only the last step has a loss.
    W starts at random with spectral radius `scale`, and first learns the text for `updates` full gradients.
    """
    text = limits.check_text(text)
    tokens = tuple(text if characters else prefix_tokens(" ".join(text.split())))
    _check(len(tokens), "characters" if characters else "words", truncate, units)
    numbers = {token: n for n, token in enumerate(dict.fromkeys(tokens))}
    ids, T = np.array([numbers[token] for token in tokens]), len(tokens) - 1
    first, weights = T if last_only else 1, _random_weights(len(numbers), units, scale, seed)
    for done in range(updates):
        report(Progress(done / (updates + 1), f"Update {done + 1} of {updates}"))
        weights = _updated(ids, weights, first)

    steps = textbook.forward(ids, weights, first)
    back = textbook.backward(steps, weights)
    full, k, errors = back.terms.sum(0), truncate if truncate and truncate < T else None, {}
    for chunk in sorted({each for each in (*CHUNKS, k) if each and each < T}):
        report(Progress(updates / (updates + 1), f"Cutting every {chunk} steps"))
        cut = textbook.backward(steps, weights, chunk)
        errors[chunk] = float(np.linalg.norm(cut.terms.sum(0) - full) / (np.linalg.norm(full) or 1))
        back = cut if chunk == k else back
    x = np.pad(weights.E[ids[:-1]], ((1, 0), (0, 0)))
    return Unrolled(tokens, tuple(numbers), weights, x, steps.h, steps.loss, first, back, full, k, errors)


def _check(count: int, kind: str, truncate: int | None, units: int) -> None:
    if count < 3:
        raise InputError(f"The text needs at least three {kind}, so that W is used between two steps.")
    if truncate is not None and truncate < 1:
        raise InputError("The steps between two cuts must be 1 or more.")
    if not 1 <= units <= MOST_UNITS:
        raise InputError(f"There must be from 1 to {MOST_UNITS} units.")


def _random_weights(size: int, units: int, scale: float, seed: int) -> Weights:
    """W is a rotation or reflection times `scale`, so it stretches every direction alike."""
    random = np.random.default_rng(seed)
    W = scale * np.linalg.qr(random.normal(size=(units, units))).Q
    E, U = random.normal(size=(size, 2, units)).swapaxes(0, 1)  # a longer text keeps the earlier rows
    return Weights(0.5 * E, W, U)


def _updated(ids: Ids, weights: Weights, first_scored: int) -> Weights:
    """One step of gradient descent on the mean loss, with the gradient's norm clipped at 1."""
    steps = textbook.forward(ids, weights, first_scored)
    gradients = textbook.gradients(ids, steps, textbook.backward(steps, weights))
    norm = np.sqrt(sum((g**2).sum() for g in gradients))
    rate = RATE / max(len(ids) - first_scored, norm)
    return Weights(*(w - rate * g for w, g in zip(weights, gradients, strict=True)))
