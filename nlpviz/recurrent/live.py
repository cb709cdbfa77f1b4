"""A small network of any cell, trained in seconds."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import torch

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore
from nlpviz.nn.training import History, fit, seeded
from nlpviz.recurrent import learning
from nlpviz.recurrent.cells import set_forget_bias
from nlpviz.recurrent.learning import Batch
from nlpviz.recurrent.network import UNKNOWN, RecurrentNetwork
from nlpviz.recurrent.reading import read
from nlpviz.recurrent.tasks import TASKS

LENGTH, BATCH = 48, 32
SHORTEST_TEXT = 200
LONGEST_TEXT = 2_000_000  # more than a live run can read once


class Learnt(NamedTuple):
    network: RecurrentNetwork
    history: History
    sample: str  # a text that it was not trained on


def train_recurrent(
    task: str = "counting",
    *,
    text: str | None = None,
    cell: str = "lstm",
    units: int = 8,
    layers: int = 1,
    bidirectional: bool = False,
    steps: int = 500,
    learning_rate: float = 0.03,
    seed: int = 0,
    report: Report = ignore,
) -> Learnt:
    """Train on a task of `TASKS`; or, given a `text`, to predict its next character."""
    if text is not None:
        task, text = "text", text[:LONGEST_TEXT]
        if len(text) < SHORTEST_TEXT:
            raise InputError(f"The text has {len(text)} characters, and training needs {SHORTEST_TEXT}.")
        alphabet, labels = learning.alphabet_of(text), ""
    elif task in TASKS:
        alphabet, labels = UNKNOWN + TASKS[task].alphabet, TASKS[task].labels
    else:
        raise InputError(f"There is no task “{task}”. The tasks are {', '.join(TASKS)}.")
    with seeded(seed):
        network = RecurrentNetwork(
            alphabet=alphabet,
            labels=labels,
            task=task,
            cell=cell,
            units=units,
            layers=layers,
            bidirectional=bidirectional,
            dim=16,
        )
    for each in network.cells:
        set_forget_bias(each, 1.0)
    batches, test, sample = _from_task(network, seed) if text is None else _from_text(network, text, seed)
    history = fit(
        network,
        batches,
        partial(learning.bits, network),
        steps=steps,
        learning_rate=learning_rate,
        evaluate=lambda: {
            "held-out loss": learning.bits(network, test).item(),
            "held-out accuracy": learning.accuracy(network, test),
        },
        snapshot=lambda: read(network, sample[:140]),
        evaluations=25,
        report=report,
    )
    history.diverged = learning.divergence(history, len(network.labels))
    return Learnt(network, history, sample)


def _from_task(network: RecurrentNetwork, seed: int) -> tuple[Iterator[Batch], Batch, str]:
    task = TASKS[network.task]

    def write(random: Random) -> tuple[str, str]:
        return task.write(random, LENGTH)

    test = next(learning.task_batches(network, write, 64, "test"))
    return learning.task_batches(network, write, BATCH, seed), test, task.sample()[0]


def _from_text(network: RecurrentNetwork, text: str, seed: int) -> tuple[Iterator[Batch], Batch, str]:
    cut = len(text) - min(len(text) // 10, 4000)  # the end is held out
    ids = network.encode(text)
    batches = learning.text_batches(ids[:cut], torch.arange(cut), length=LENGTH, size=BATCH, seed=seed)
    return batches, learning.strips(ids[cut:], max((len(text) - cut) // 100, 1)), text[cut : cut + 300]
