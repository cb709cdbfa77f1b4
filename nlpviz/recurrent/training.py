"""Training a recurrent network on a made-up task, or to predict the next character of a text."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from nlpviz.nn.training import History
from nlpviz.recurrent.network import UNKNOWN, RecurrentNetwork
from nlpviz.recurrent.traces import SKIP

Batch = tuple[Tensor, Tensor]  # characters and targets, both (time, batch)
UNSCORED = -100  # the target that cross_entropy ignores
LARGEST_ALPHABET = 500


def alphabet_of(text: str) -> str:
    return UNKNOWN + "".join(sorted({c for c, _ in Counter(text).most_common(LARGEST_ALPHABET)} - {UNKNOWN}))


def task_batches(
    network: RecurrentNetwork, write: Callable[[Random], tuple[str, str]], size: int, seed: int | str
) -> Iterator[Batch]:
    """Texts of one length that a task writes, with their labels."""
    random, numbers = Random(seed), {label: n for n, label in enumerate(network.labels)} | {SKIP: UNSCORED}
    while True:
        texts, labels = zip(*(write(random) for _ in range(size)), strict=True)
        targets = torch.tensor([[numbers[label] for label in each] for each in labels])
        yield network.encode("".join(texts)).view(size, -1).T, targets.T


def text_batches(ids: Tensor, starts: Tensor, *, length: int, size: int, seed: int) -> Iterator[Batch]:
    """Windows of a text that begin at random ones of `starts`. The target is the next character."""
    generator = torch.Generator().manual_seed(seed)
    starts = starts[starts + length < len(ids)]
    while True:
        chosen = starts[torch.randint(len(starts), (size,), generator=generator)]
        window = ids[chosen + torch.arange(length + 1)[:, None]]
        yield window[:-1], window[1:]


def strips(ids: Tensor, count: int) -> Batch:
    """A whole text as one batch of `count` consecutive strips."""
    end = (len(ids) - 1) // count * count
    return ids[:end].view(count, -1).T, ids[1 : end + 1].view(count, -1).T


def bits(logits: Tensor, targets: Tensor) -> Tensor:
    """The cross-entropy J, in bits a scored character."""
    return cross_entropy(logits.flatten(0, 1), targets.flatten()) / math.log(2)


def loss(network: RecurrentNetwork, batch: Batch) -> Tensor:
    return bits(network(batch[0])[0], batch[1])


@torch.inference_mode()
def scores(
    network: RecurrentNetwork, batch: Batch, names: tuple[str, str] = ("bits", "accuracy")
) -> dict[str, float]:
    """J, and the share of the scored characters at which the likeliest answer is right."""
    logits, targets = network(batch[0])[0], batch[1]
    right = (logits.argmax(-1) == targets)[targets != UNSCORED].float().mean()
    return {names[0]: bits(logits, targets).item(), names[1]: right.item()}


def guessing(batch: Batch) -> float:
    """The accuracy of always giving the commonest answer."""
    targets = batch[1][batch[1] != UNSCORED]
    return int(targets.bincount().max()) / len(targets)


def divergence(history: History, labels: int) -> str | None:
    """Why training failed, if it overflowed or ended far worse than a blind guess."""
    if history.diverged:
        return history.diverged
    J, guess = history.curves["loss"][-1][1], math.log2(labels)
    if 2 * guess < J:
        return f"The loss blew up to {J:.3g} bits, where guessing costs {guess:.1f}: lower the learning rate."
    return None
