"""What recurrent networks did, as plain arrays with their labels."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.plotted import Plotted

Floats = NDArray[np.floating]

CELL_NAMES = {
    "rnn": "Vanilla RNN",
    "lstm": "LSTM",
    "peephole": "Peephole LSTM",
    "coupled": "Coupled LSTM",
    "gru": "GRU",
}
GATES = ("forget", "input", "output", "update", "reset")  # the values that lie in 0..1
STARTS, SOLVED = 200, 0.01


@dataclass(frozen=True)
class Clamp:
    """Hold a gate, or `hidden`, at `value` at every step; in all units unless some are named."""

    name: str
    value: float
    units: tuple[int, ...] | None = None
    layer: int = 0


@dataclass(frozen=True, eq=False)
class GateTrace(Plotted):
    """One layer of a network as it reads a text."""

    tokens: tuple[str, ...]
    values: Mapping[str, Floats]  # name -> (time, unit)
    cell: str  # a key of CELL_NAMES
    forward_units: int  # any further units read from right to left
    labels: tuple[str, ...]
    log_probabilities: Floats  # (time, label): the network's answer after each token
    surprise: Floats | None  # of a language model, in bits, at each token but the first
    unknown: str = ""  # the characters of the text that the network has never seen
    activation: str = "tanh"  # of a vanilla cell

    @property
    def memory(self) -> str:
        """The name of the value that lasts from step to step."""
        return "cell" if "cell" in self.values else "hidden"

    @property
    def text(self) -> str:
        return "".join(self.tokens)

    @property
    def units(self) -> int:
        return self.values["hidden"].shape[1]

    @property
    def answers(self) -> list[str]:
        """The likeliest label after each token."""
        return [self.labels[i] for i in self.log_probabilities.argmax(1)]


@dataclass(frozen=True, eq=False)
class UnitRanking(Plotted):
    """Units by how well one of their values follows a signal, best first."""

    text: str
    name: str  # of the value
    units: NDArray[np.intp]
    correlations: Floats  # Pearson's r, in the same order
    signal: Floats  # (time,)
    values: Floats  # (time, unit)


@dataclass(frozen=True)
class Passage:
    start: int
    end: int
    strength: float  # 0 is the units' level outside the selection, 1 their level inside it


@dataclass(frozen=True, eq=False)
class GradientFlow(Plotted):
    """A gradient on its way back through time. Index k is the state k steps before the last."""

    cell: str
    gradient: Floats  # ‖∂J/∂s_{T-k}‖, where s is h, or (h, C) in an LSTM
    matrices: Floats  # the Jacobians ∂s_{T-k}/∂s_{T-k-1}, as (k, s, s)
    W: Floats  # the matrix that takes h to the new content

    @cached_property
    def jacobian(self) -> Floats:
        """Each Jacobian's norm, which is its largest singular value: the most that it can stretch a gradient."""
        return np.sqrt(np.linalg.eigvalsh(self.matrices.mT @ self.matrices)[:, -1])

    @cached_property
    def eigenvalues(self) -> NDArray[np.inexact]:
        return np.linalg.eigvals(self.W)

    @property
    def spectral_radius(self) -> float:
        return float(np.abs(self.eigenvalues).max())

    @property
    def factor(self) -> float:
        """What one step does to the gradient's norm, as a geometric mean."""
        return float((self.gradient[-1] / self.gradient[0]) ** (1 / len(self.matrices)))


@dataclass(frozen=True, eq=False)
class Reach(Plotted):
    """The gradient of J, the surprise at a text's last character, which is predicted at step T."""

    cell: str
    text: str
    to_states: Floats  # ‖∂J/∂s_{T-k}‖
    to_inputs: Floats  # ‖∂J/∂x_{T-k}‖: how much that character mattered


@dataclass(frozen=True, eq=False)
class Descent:
    """Gradient descent on two parameters; each array is (step,)."""

    w: Floats
    b: Floats
    loss: Floats
    gradient: Floats  # its norm, before any clipping
    solved: float  # the share of STARTS nearby starts that end with a loss under SOLVED


@dataclass(frozen=True, eq=False)
class Cliff(Plotted):
    w: Floats
    b: Floats
    loss: Floats  # (b, w)
    plain: Descent
    clipped: Descent
    threshold: float


@dataclass(frozen=True)
class Lane:
    """One contender's part in a race."""

    steps: tuple[int, ...]
    accuracy: tuple[float, ...]
    diverged: str | None = None


@dataclass(frozen=True)
class Race(Plotted):
    gap: int
    chance: float
    lanes: Mapping[str, Lane]
