"""Cells race to learn one thing: to carry a letter across a long gap."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random

import torch

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.nn.training import fit, seeded
from nlpviz.recurrent.cells import recurrent_matrix, set_forget_bias
from nlpviz.recurrent.network import RecurrentNetwork
from nlpviz.recurrent.tasks import KEYS, TASKS, recall
from nlpviz.recurrent.through_time import surprise_gradients
from nlpviz.recurrent.traces import CELL_NAMES, GradientNorms, Lane, Race
from nlpviz.recurrent.training import divergence, loss, scores, task_batches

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


def gradients_before_race(
    contenders: Sequence[str] = USUAL, *, gap: int = 50, forget_bias: float = 4.0, seed: int = 0
) -> GradientNorms:
    """The gradient in each untrained contender of `race_cells`, from the question mark back to the letter."""
    _check(contenders)
    text, labels = recall(Random(seed), gap)
    networks = {name: contender(name, forget_bias, seed).double() for name in contenders}
    answer = KEYS.index(labels[-1])
    return GradientNorms({name: surprise_gradients(each, text, answer)[0] for name, each in networks.items()})


def race_cells(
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
    """Train cells on the same batches to carry a letter across a gap, and score them on unseen sequences."""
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
        watch(name, Progress(0, "starting", 0, scores(network, test)))
        history = fit(
            network,
            task_batches(network, write, 32, seed),
            partial(loss, network),
            steps=steps,
            learning_rate=learning_rate,
            clip=clip,
            anneal=False,
            evaluate=partial(scores, network, test),
            evaluations=20,
            report=partial(watch, name),
        )
        lanes[name] = replace(lanes[name], diverged=divergence(history, len(KEYS)))

    for name in contenders:
        run(name)
    return Race(gap, 1 / len(KEYS), lanes)
