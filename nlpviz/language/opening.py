"""The inside of a recurrent language model's choice: its two softmaxes and its pointer."""

import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from nlpviz.core.errors import InputError
from nlpviz.language.network import WordModel
from nlpviz.language.pointer import copy_distribution
from nlpviz.language.traces import Mixture, Saving, TwoSteps
from nlpviz.text.tokenisers import prefix_tokens, wikitext_words
from nlpviz.text.vocabulary import START


@torch.inference_mode()
def two_steps(model: WordModel, prefix: str | Sequence[str]) -> TwoSteps:
    """P(class) and P(word | class) after a text or a list of tokens."""
    h = model.read(model.vocabulary.encode(prefix_tokens(prefix))).output[0, -1]
    classes, within = model.softmax.both_steps(h, model.embedding.weight)
    return TwoSteps(model.words, model.softmax.class_of.numpy(), classes.exp().numpy(), within.exp().numpy())


@torch.inference_mode()
def mixture(model: WordModel, prefix: str | Sequence[str]) -> Mixture:
    """Where the pointer looks after a text or a list of tokens, and how far the gate trusts it."""
    if model.pointer is None:
        raise InputError("This model has no pointer: load “lm-pointer”.")
    tokens, window = prefix_tokens(prefix), slice(-model.pointer.window, None)
    reading = model.read(model.vocabulary.encode(tokens))
    assert reading.pointing is not None
    return Mixture(
        tokens=(START, *tokens)[window],
        attention=reading.pointing.attention[0, -1, window].numpy(),
        gate=reading.pointing.gate[0, -1].item(),
        words=model.words,
        vocabulary=model.softmax.every_word(reading.output[0, -1], model.embedding.weight).exp().numpy(),
        copied=copy_distribution(reading.pointing, len(model.words))[0].numpy(),
    )


def saving(model: WordModel, text: str, tokens: int = 2048) -> Saving:
    """Time the output layer's share of a training step on a text's words, with one softmax and two."""
    ids = model.vocabulary.encode(wikitext_words(text))[:tokens]
    if not len(ids):
        raise InputError("The text has no words to score.")
    target = torch.from_numpy(np.resize(ids, tokens))
    E = model.embedding.weight.detach().requires_grad_()
    h = torch.randn(tokens, E.shape[1], generator=torch.Generator().manual_seed(0)).mul(0.1).requires_grad_()

    def seconds(loss: Callable[[], Tensor]) -> float:
        start = time.perf_counter()
        torch.autograd.grad(loss(), [h, E])  # leaves the shared model's own gradients alone
        return time.perf_counter() - start

    sizes = np.array(model.softmax.sizes)
    return Saving(
        tokens=tokens,
        flat_scores=len(model.words),
        class_scores=float(len(sizes) + sizes[model.softmax.class_of.numpy()[ids]].mean()),
        flat_seconds=seconds(lambda: F.cross_entropy(F.linear(h, E, model.softmax.bias), target)),
        class_seconds=min(seconds(lambda: -model.softmax(h, E, target).mean()) for _ in range(2)),
    )
