"""Softmax with cross-entropy, on scores that the user chooses."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.textbook.softmax import LossStep, SoftmaxStep, cross_entropy, softmax

LARGEST_SCORE = 1e12
COLDEST, HOTTEST = 0.001, 1000.0


@dataclass(frozen=True)
class SoftmaxLoss(Plotted):
    """One set of scores on its way to a loss, and the gradient that comes back."""

    classes: tuple[str, ...]
    scores: np.ndarray  # (class,)
    true: int  # the true class, counted from 0
    temperature: float
    forward: SoftmaxStep
    backward: LossStep

    @property
    def probabilities(self) -> np.ndarray:
        return self.forward.y

    @property
    def loss(self) -> float:
        """−ln of the true class's probability."""
        return float(self.backward.J)

    @property
    def error(self) -> np.ndarray:
        """ŷ − t"""
        return self.backward.error

    @property
    def gradient(self) -> np.ndarray:
        """∂J/∂s = (ŷ − t) / T"""
        return self.backward.gradient

    def with_score(self, k: int, score: float) -> "SoftmaxLoss":
        """The same, but for one score."""
        scores = np.where(np.arange(len(self.scores)) == k, score, self.scores)
        return _computed(self.classes, scores, self.true, self.temperature)

    def with_temperature(self, temperature: float) -> "SoftmaxLoss":
        return _computed(self.classes, self.scores, self.true, temperature)


def softmax_loss(
    scores: ArrayLike, true: int | str = 0, *, temperature: float = 1.0, classes: Sequence[str] | None = None
) -> SoftmaxLoss:
    """The probabilities, cross-entropy and gradient of one score for each class. `true` is a name or a place."""
    try:
        s = np.array(scores, float)
    except (TypeError, ValueError):
        raise InputError("The scores must be a list of numbers, one for each class.") from None
    if s.ndim != 1 or len(s) < 2:
        raise InputError("Softmax needs a list of at least two scores, one for each class.")
    if not (abs(s) <= LARGEST_SCORE).all():
        raise InputError(f"Each score must be a number from −{LARGEST_SCORE:g} to {LARGEST_SCORE:g}.")
    if not (isinstance(temperature, Real) and COLDEST <= temperature <= HOTTEST):
        raise InputError(f"The temperature must be a number from {COLDEST:g} to {HOTTEST:g}.")
    names = numbered(len(s)) if classes is None else tuple(map(str, classes))
    if len(names) != len(s):
        raise InputError(f"Give one score for each class. Classes: {len(names):,}. Scores: {len(s):,}.")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(f"Each class needs a name of its own, and “{twice[0][:40]}” is there twice.")
    place = names.index(true) if isinstance(true, str) and true in names else true
    if not (isinstance(place, Integral) and 0 <= place < len(s)):
        raise InputError(f"The true class must be one of the names, or a number from 0 to {len(s) - 1}.")
    return _computed(names, s, int(place), float(temperature))


def _computed(classes: tuple[str, ...], s: np.ndarray, true: int, T: float) -> SoftmaxLoss:
    forward = softmax(s, T)
    return SoftmaxLoss(classes, s, true, T, forward, cross_entropy(forward, true, T))


def numbered(count: int) -> tuple[str, ...]:
    """Names for classes that have none."""
    return tuple(f"class {k}" for k in range(1, count + 1))


def read_scores(text: str) -> list[float]:
    """Typed numbers, with commas or spaces between them."""
    scores = []
    for item in re.findall(r"[^\s,;\[\]()]+", text.replace("−", "-")):
        try:
            scores.append(float(item))
        except ValueError:
            raise InputError(f"Write the scores as numbers, such as 2, -1, 0.5, not “{item[:20]}”.") from None
    return scores


def write_scores(scores: ArrayLike) -> str:
    return ", ".join(f"{score + 0.0:.15g}" for score in np.asarray(scores, float))


def read_names(text: str) -> list[str]:
    """Typed names, with commas between them; or with spaces, if there is no comma."""
    names = re.split("[,，、]", text) if re.search("[,，、]", text) else text.split()
    return [name.strip() for name in names if name.strip()]
