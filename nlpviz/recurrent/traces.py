"""What recurrent networks did, as plain arrays with their labels."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted

if TYPE_CHECKING:
    from nlpviz.nn.training import History
    from nlpviz.recurrent.network import RecurrentNetwork

Floats = NDArray[np.floating]

CELL_NAMES = {
    "rnn": "Vanilla RNN",
    "lstm": "LSTM",
    "peephole": "Peephole LSTM",
    "coupled": "Coupled LSTM",
    "gru": "GRU",
}
GATES = ("forget", "input", "output", "update", "reset")  # the values that lie in 0..1
SKIP = "\0"  # the label of a character that is not scored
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
    units: int
    forward_units: int  # any further units read from right to left
    labels: tuple[str, ...]
    log_probabilities: Floats  # (time, label): the network's answer after each token
    surprise: Floats | None  # of a language model, in bits, at each token but the first
    unknown: str = ""  # the characters of the text that the network has never seen
    activation: str = "tanh"  # of a vanilla cell
    model: str = ""  # the network's name, if it is bundled

    @property
    def memory(self) -> str:
        """The name of the value that lasts from step to step; or, if that was not kept, of one that was."""
        return next((name for name in ("cell", "hidden", *self.values) if name in self.values), "hidden")

    @property
    def text(self) -> str:
        return "".join(self.tokens)

    @property
    def answers(self) -> list[str]:
        """The likeliest label after each token."""
        return [self.labels[i] for i in self.log_probabilities.argmax(1)]

    def compare(self, other: "GateTrace") -> "GatePair":
        """This beside the same text as another network reads it, or as this one does under a clamp."""
        if other.tokens != self.tokens:
            raise InputError("The two networks must have read the same text.")
        return GatePair(self, other)


@dataclass(frozen=True, eq=False)
class GatePair(Plotted):
    first: GateTrace
    second: GateTrace

    @property
    def bits(self) -> tuple[float, float] | None:
        """Two language models' bits a character, on the characters that both know; None if there are none."""
        first, second = self.first, self.second
        unknown = set(first.unknown + second.unknown)
        known = np.array([token not in unknown for token in first.tokens[1:]], bool)
        if first.surprise is None or second.surprise is None or not known.any():
            return None
        return float(first.surprise[known].mean()), float(second.surprise[known].mean())

    @property
    def bits_lost(self) -> Floats:
        """After each token, how much worse the second predicts the next character, or else the first's answer."""
        first, second = self.first, self.second
        if first.surprise is not None and second.surprise is not None:
            return np.append(second.surprise - first.surprise, 0)
        if first.labels != second.labels:
            raise InputError("The two networks answer different questions, so their answers do not compare.")
        lost = first.log_probabilities - second.log_probabilities
        return lost[np.arange(len(lost)), first.log_probabilities.argmax(1)] / np.log(2)


@dataclass(frozen=True)
class TaskExample(Plotted):
    text: str
    labels: str  # the right answer at each character, or SKIP


@dataclass(frozen=True, eq=False)
class Learnt(Plotted):
    network: "RecurrentNetwork"
    history: "History"
    sample: str  # a text that it was not trained on
    trace: GateTrace  # of the start of that text
    guessing: float  # the held-out accuracy of always giving the commonest answer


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


@dataclass(frozen=True, eq=False)
class GradientNorms(Plotted):
    norms: Mapping[str, Floats]  # a cell's name -> ‖∂J/∂s_{T-k}‖

    @property
    def factors(self) -> dict[str, float]:
        """What one step does to each norm, as a geometric mean."""
        return {name: float((g[-1] / g[0]) ** (1 / (len(g) - 1))) for name, g in self.norms.items()}


@dataclass(frozen=True, eq=False)
class Reach(Plotted):
    """The gradient of J, the surprise at a text's last character, which is predicted at step T."""

    text: str
    to_states: Mapping[str, Floats]  # a cell's name -> ‖∂J/∂s_{T-k}‖
    to_inputs: Mapping[str, Floats]  # ‖∂J/∂x_{T-k}‖: how much that character mattered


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
