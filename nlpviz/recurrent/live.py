"""A small network of any cell, trained in seconds."""

from collections.abc import Iterator
from functools import partial

import torch

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.nn.training import fit, seeded
from nlpviz.recurrent import training
from nlpviz.recurrent.cells import set_forget_bias
from nlpviz.recurrent.gates import read
from nlpviz.recurrent.network import UNKNOWN, RecurrentNetwork
from nlpviz.recurrent.tasks import TASKS, sequence_task, task_named
from nlpviz.recurrent.traces import Learnt
from nlpviz.recurrent.training import Batch

LENGTH, BATCH = 48, 32
SHORTEST_TEXT, SHOWN = 200, 140  # SHOWN characters of the sample are drawn with their answers
LONGEST_TEXT = 2_000_000  # more than a live run can read once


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
        alphabet, labels = training.alphabet_of(text), ""
    else:
        alphabet, labels = UNKNOWN + task_named(task).alphabet, TASKS[task].labels
    report(Progress(0, "Preparing"))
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
        partial(training.loss, network),
        steps=steps,
        learning_rate=learning_rate,
        evaluate=lambda: training.scores(network, test, ("held-out loss", "held-out accuracy")),
        snapshot=lambda: read(network, sample[:SHOWN]),
        evaluations=25,
        report=report,
    )
    history.diverged = training.divergence(history, len(network.labels))
    return Learnt(network, history, sample, read(network, sample[:SHOWN]), training.guessing(test))


def _from_task(network: RecurrentNetwork, seed: int) -> tuple[Iterator[Batch], Batch, str]:
    write = partial(TASKS[network.task].write, length=LENGTH)
    test = next(training.task_batches(network, write, 64, "test"))
    return training.task_batches(network, write, BATCH, seed), test, sequence_task(network.task).text


def _from_text(network: RecurrentNetwork, text: str, seed: int) -> tuple[Iterator[Batch], Batch, str]:
    cut = len(text) - min(len(text) // 10, 4000)  # the end is held out
    ids = network.encode(text)
    batches = training.text_batches(ids[:cut], torch.arange(cut), length=LENGTH, size=BATCH, seed=seed)
    return batches, training.strips(ids[cut:], max((len(text) - cut) // 100, 1)), text[cut : cut + 300]
