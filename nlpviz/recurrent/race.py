"""Cells race to learn one thing: to carry a letter across a long gap."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

import torch

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.nn.training import fit, seeded
from nlpviz.recurrent.cells import set_forget_bias
from nlpviz.recurrent.learning import accuracy, bits, divergence, task_batches
from nlpviz.recurrent.network import RecurrentNetwork
from nlpviz.recurrent.tasks import KEYS, TASKS, recall
from nlpviz.recurrent.through_time import backpropagate, recurrent_matrix, surprise
from nlpviz.recurrent.traces import CELL_NAMES, Floats, Lane, Race

IDENTITY = "Identity + ReLU"
CONTENDERS = {name: cell for cell, name in CELL_NAMES.items()} | {IDENTITY: "rnn"}
USUAL = ("Vanilla RNN", IDENTITY, "LSTM", "GRU")
UNITS = 24


def contender(name: str, forget_bias: float, seed: int) -> RecurrentNetwork:
    if name not in CONTENDERS:
        raise InputError(f"There is no contender “{name}”: choose from {', '.join(CONTENDERS)}.")
    with seeded(seed):
        network = RecurrentNetwork(
            alphabet=TASKS["memory"].alphabet,
            labels=KEYS,
            task="memory",
            cell=CONTENDERS[name],
            units=UNITS,
            dim=8,
            activation="relu" if name == IDENTITY else "tanh",
        )
    cell = network.cells[0]
    set_forget_bias(cell, forget_bias)
    if name == IDENTITY:  # Le, Jaitly and Hinton, 2015: with no input, the state is copied unchanged
        with torch.no_grad():
            cell.affine.weight.mul_(0.1)
            cell.affine.bias.zero_()
            recurrent_matrix(cell).copy_(torch.eye(UNITS))
    return network


def _check(contenders: Sequence[str]) -> None:
    if not contenders:
        raise InputError("A race needs at least one contender.")


def first_gradients(
    contenders: Sequence[str], *, gap: int, forget_bias: float, seed: int = 0
) -> dict[str, Floats]:
    """Each untrained contender's gradient norms on one sequence, from the question mark back."""
    _check(contenders)
    text, labels = recall(Random(seed), gap)

    def norms(name: str) -> Floats:
        network = contender(name, forget_bias, seed).double()
        xs = network.embedding(network.encode(text))
        return backpropagate(network.cells[0], xs, surprise(network, KEYS.index(labels[-1]))).to_states

    return {name: norms(name) for name in contenders}


def race(
    contenders: Sequence[str] = USUAL,
    *,
    gap: int = 50,
    steps: int = 200,
    learning_rate: float = 0.003,
    forget_bias: float = 4.0,
    clip: float | None = 1.0,
    seed: int = 0,
    report: Report = ignore,
) -> Race:
    """Train each in turn on the same batches, and score it on sequences that it has not seen."""
    _check(contenders)
    write, lanes = partial(recall, gap=gap), dict[str, Lane]()

    def watch(name: str, progress: Progress) -> None:
        lane = lanes.setdefault(name, Lane((), ()))
        if "accuracy" in progress.curves:
            point = int(progress.step or 0), progress.curves["accuracy"]
            lanes[name] = Lane((*lane.steps, point[0]), (*lane.accuracy, point[1]))
        fraction = (len(lanes) - 1 + progress.fraction) / len(contenders)
        report(Progress(fraction, f"{name}: {progress.note}", snapshot=Race(gap, 1 / len(KEYS), dict(lanes))))

    def run(name: str) -> None:
        network = contender(name, forget_bias, seed)
        test = next(task_batches(network, write, 200, "test"))
        watch(name, Progress(0, "starting", 0, {"accuracy": accuracy(network, test)}))
        history = fit(
            network,
            task_batches(network, write, 32, seed),
            partial(bits, network),
            steps=steps,
            learning_rate=learning_rate,
            clip=clip,
            anneal=False,
            evaluate=lambda: {"accuracy": accuracy(network, test)},
            evaluations=20,
            report=partial(watch, name),
        )
        lanes[name] = replace(lanes[name], diverged=divergence(history, len(KEYS)))

    for name in contenders:
        run(name)
    return Race(gap, 1 / len(KEYS), lanes)
