"""Cells stacked into a network that reads characters and gives a label at each."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io import models
from nlpviz.io.files import example
from nlpviz.io.reader import read_text
from nlpviz.nn.training import StoredModule
from nlpviz.recurrent.cells import new_cell
from nlpviz.recurrent.tasks import TASKS, sequence_task
from nlpviz.recurrent.traces import Clamp
from nlpviz.textbook.recurrent_cells import Cell, Hold, free, stacked, unroll

BUNDLED = {"lstm": "char-lstm", "gru": "char-gru"}
STRETCH = 500  # steps between two reports
UNKNOWN = "\N{REPLACEMENT CHARACTER}"
PLAIN = str.maketrans("“”‘’–—\t\r\xa0", "\"\"''--   ")


def unroll_with_progress(cell: Cell, xs: Tensor, hold: Hold = free, report: Report = ignore) -> list[Any]:
    """The textbook's `unroll`, a stretch at a time, so that a long text can be cancelled."""
    steps = unroll(cell, xs[:STRETCH], hold)
    for t in range(STRETCH, len(xs), STRETCH):
        report(Progress(t / len(xs), f"Character {t:,} of {len(xs):,}"))
        steps += unroll(cell, xs[t : t + STRETCH], hold, steps[-1])[1:]
    return steps


class RecurrentNetwork(StoredModule):
    """Embedding, `layers` of one kind of cell, and a softmax over `labels` at every step.

    `alphabet[0]` stands for every character that the alphabet lacks. With no `labels`, the network
    is a language model: its label is the next character.
    """

    kind = "recurrent-network"

    def __init__(
        self,
        *,
        alphabet: str,
        labels: Sequence[str] = (),
        task: str = "text",
        cell: str = "lstm",
        units: int = 192,
        layers: int = 1,
        bidirectional: bool = False,
        dim: int = 32,
        activation: str = "tanh",  # of the vanilla cell
    ) -> None:
        super().__init__(
            alphabet=alphabet,
            labels=list(labels),
            task=task,
            cell=cell,
            units=units,
            layers=layers,
            bidirectional=bidirectional,
            dim=dim,
            activation=activation,
        )
        if bidirectional and not labels:
            raise InputError(
                "A network that predicts the next character cannot also read backwards, "
                "since it would see the answer."
            )
        self.alphabet, self.labels, self.task = alphabet, tuple(labels or alphabet), task
        self.predicts_next = not labels
        self.cell, self.units, self.layers = cell, units, layers
        self.directions = 2 if bidirectional else 1
        width = units * self.directions
        self.embedding = nn.Embedding(len(alphabet), dim)
        self.cells: Any = nn.ModuleList(  # layer by layer, forward then backward
            new_cell(cell, width if layer else dim, units, activation)
            for layer in range(layers)
            for _ in range(self.directions)
        )
        self.readout = nn.Linear(width, len(self.labels))

    def encode(self, text: str) -> Tensor:
        """One id a character. A curly quote or accented letter falls back on its plain form."""
        known = {character: number for number, character in enumerate(self.alphabet)}
        for character in set(text) - known.keys():
            plain = unicodedata.normalize("NFKD", character.translate(PLAIN))[0]
            known[character] = max(self.alphabet.find(plain), 0)
        return torch.tensor([known[character] for character in text], dtype=torch.long)

    def sample_text(self) -> str:
        """A text like those that it learnt from: more of its made-up task, or else a short story."""
        if self.task in TASKS:
            return sequence_task(self.task, 600).text
        return read_text(example("recurrent/story.txt"))

    def forward(
        self, ids: Tensor, clamp: Clamp | None = None, report: Report = ignore
    ) -> tuple[Tensor, list[Any]]:
        """From ids (time, batch): logits (time, batch, label), and each cell's working."""
        x, tracks = self.embedding(ids), list[Any]()
        for layer in range(self.layers):
            for direction in range(self.directions):
                cell = self.cells[layer * self.directions + direction]
                hold = self._hold(clamp, direction) if clamp and clamp.layer == layer else free
                stage = part(report, len(tracks) / len(self.cells), (len(tracks) + 1) / len(self.cells))
                steps = unroll_with_progress(cell, x.flip(0) if direction else x, hold, stage)[1:]
                tracks.append(stacked(steps[::-1] if direction else steps))
            x = torch.cat([steps.hidden for steps in tracks[-self.directions :]], -1)  # [h→, h←] goes up
        return self.readout(x), tracks

    def _hold(self, clamp: Clamp, direction: int) -> Hold:
        numbers = torch.arange(self.units) + direction * self.units  # backward units come second
        chosen = torch.isin(numbers, numbers if clamp.units is None else torch.tensor(clamp.units))
        return lambda name, value: value.masked_fill(chosen, clamp.value) if name == clamp.name else value


Model = str | Path | RecurrentNetwork


def network_of(model: Model) -> RecurrentNetwork:
    network = models.load(BUNDLED.get(str(model), model)) if isinstance(model, str | Path) else model
    if not isinstance(network, RecurrentNetwork):
        raise InputError("That model is not a recurrent character network: choose “lstm” or “gru”.")
    return network
