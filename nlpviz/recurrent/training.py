"""Training a recurrent network on a made-up task, or to predict the next character of a text."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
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


def batch_of(network: RecurrentNetwork, examples: Sequence[tuple[str, str]]) -> Batch:
    """A task's texts and labels, all of one length, as tensors."""
    numbers = {label: number for number, label in enumerate(network.labels)} | {SKIP: UNSCORED}
    ids = network.encode("".join(text for text, _ in examples)).view(len(examples), -1)
    return ids.T, torch.tensor([[numbers[label] for label in labels] for _, labels in examples]).T


def task_batches(
    network: RecurrentNetwork, write: Callable[[Random], tuple[str, str]], size: int, seed: int | str
) -> Iterator[Batch]:
    random = Random(seed)
    return (batch_of(network, [write(random) for _ in range(size)]) for _ in count())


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


def bits(network: RecurrentNetwork, batch: Batch) -> Tensor:
    """The cross-entropy J, in bits a scored character."""
    logits, _ = network(batch[0])
    return cross_entropy(logits.flatten(0, 1), batch[1].flatten()) / math.log(2)


@torch.no_grad()
def accuracy(network: RecurrentNetwork, batch: Batch) -> float:
    logits, _ = network(batch[0])
    return (logits.argmax(-1) == batch[1])[batch[1] != UNSCORED].float().mean().item()


def divergence(history: History, labels: int) -> str | None:
    """Why training failed, if it overflowed or ended far worse than a blind guess."""
    if history.diverged:
        return history.diverged
    J, guess = history.curves["loss"][-1][1], math.log2(labels)
    if 2 * guess < J:
        return f"The loss blew up to {J:.3g} bits, where guessing costs {guess:.1f}: lower the learning rate."
    return None
