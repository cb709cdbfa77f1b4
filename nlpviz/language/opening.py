"""The inside of a recurrent language model's choice: its two softmaxes and its pointer."""

import time
from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.language.network import WordModel
from nlpviz.language.pointer import copy_distribution
from nlpviz.language.traces import Mixture, SoftmaxCost, TwoSteps, check_position
from nlpviz.text.tokenisers import prefix_tokens, wikitext_words
from nlpviz.text.vocabulary import START


def _tokens(prefix: str | Sequence[str], at: int | None) -> tuple[tuple[str, ...], int]:
    """The tokens, and the position of the one to predict."""
    tokens = tuple(
        wikitext_words(prefix) if isinstance(prefix, str) and at is not None else prefix_tokens(prefix)
    )
    return tokens, len(tokens) if at is None else check_position(tokens, at)


@torch.inference_mode()
def two_steps(model: WordModel, prefix: str | Sequence[str], *, at: int | None = None) -> TwoSteps:
    """P(class) and P(word | class) after a text or a list of tokens, or in place of its token `at`."""
    text, at = _tokens(prefix, at)
    h = model.read(model.vocabulary.encode(text[:at])).output[0, -1]
    classes, within = (log_p.exp().numpy() for log_p in model.softmax.both_steps(h, model.embedding.weight))
    return TwoSteps(model.words, model.softmax.class_of.numpy(), classes, within, text, at)


@torch.inference_mode()
def mixture(model: WordModel, prefix: str | Sequence[str], *, at: int | None = None) -> Mixture:
    """A pointer sentinel's attention and gate after a text or a list of tokens, or in place of its token `at`."""
    if model.pointer is None:
        raise InputError("This model has no pointer: load “lm-pointer”.")
    (text, at), window = _tokens(prefix, at), slice(-model.pointer.window, None)
    result = model.read(model.vocabulary.encode(text[:at]))
    assert result.pointer is not None
    return Mixture(
        tokens=(START, *text[:at])[window],
        attention=result.pointer.attention[0, -1, window].numpy(),
        gate=result.pointer.gate[0, -1].item(),
        words=model.words,
        vocabulary=model.softmax.every_word(result.output[0, -1], model.embedding.weight).exp().numpy(),
        copied=copy_distribution(result.pointer, len(model.words))[0].numpy(),
        text=text,
        at=at,
    )


def time_softmax(model: WordModel, text: str, tokens: int = 2048, report: Report = ignore) -> SoftmaxCost:
    """Time the output layer's share of a training step on a text's words, with one softmax and two."""
    ids = model.vocabulary.encode(wikitext_words(text))[:tokens]
    if not len(ids):
        raise InputError("The text has no words to score.")
    target = torch.from_numpy(np.resize(ids, tokens))
    E = model.embedding.weight.detach().requires_grad_()
    h = torch.randn(tokens, E.shape[1], generator=torch.Generator().manual_seed(0)).mul(0.1).requires_grad_()

    def seconds(loss: Callable[[], Tensor]) -> float:
        report(Progress(0, "timing"))
        start = time.perf_counter()
        torch.autograd.grad(loss(), [h, E])  # leaves the shared model's own gradients alone
        return time.perf_counter() - start

    sizes = np.array(model.softmax.sizes)
    return SoftmaxCost(
        tokens=tokens,
        flat_scores=len(model.words),
        class_scores=float(len(sizes) + sizes[model.softmax.class_of.numpy()[ids]].mean()),
        flat_seconds=seconds(lambda: F.cross_entropy(F.linear(h, E, model.softmax.bias), target)),
        class_seconds=min(seconds(lambda: -model.softmax(h, E, target).mean()) for _ in range(2)),
    )
