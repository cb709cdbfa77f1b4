"""Why the classifier says what it says: read less, hide a word, or follow the gradient."""

import numpy as np
import torch
from scipy.special import expit

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.passages import passages
from nlpviz.sentiment.traces import Floats, Verdict
from nlpviz.text.tokenisers import sst_words
from nlpviz.text.vocabulary import Ids


def word_by_word(model: Classifier, rows: list[Ids]) -> Floats:
    """z after each word. The backward direction needs an end, so every prefix is read afresh."""
    z = model.scores([row[: t + 1] for row in rows for t in range(len(row))])
    parts = np.split(z, np.cumsum([len(row) for row in rows])[:-1])
    earlier = np.cumsum([0] + [part[-1] for part in parts])
    return np.concatenate([(earlier[i] + part) / (i + 1) for i, part in enumerate(parts)])


def occlusion(model: Classifier, row: Ids) -> Floats:
    """How far z falls when each word in turn becomes <unk>."""
    hidden = np.where(np.eye(len(row), dtype=bool), model.vocabulary.unknown, row)
    z = model.scores([row, *hidden])
    return np.asarray(z[0] - z[1:])


@torch.enable_grad()
def gradient(model: Classifier, row: Ids) -> tuple[float, Floats, Floats]:
    """z, the first-order estimate of the same fall, and the states as (layer, direction, time, unit)."""
    x = model.embed(torch.from_numpy(row)[None]).detach().requires_grad_()
    z, states = model(x)
    (dz_dx,) = torch.autograd.grad(z, x)
    fall = (dz_dx * (x - model.embedding.weight[model.vocabulary.unknown])).sum(-1)[0]
    h = torch.cat(states).unflatten(-1, (2, -1)).transpose(1, 2)
    return z.item(), fall.detach().numpy(), h.detach().numpy()


def verdict(text: str, model: Classifier | None = None) -> Verdict:
    """The verdict on a text with its working, by the bundled classifier unless another is given."""
    model = model or models.load("sentiment")
    if not (tokens := sst_words(text)):
        raise InputError("The text has no words to read.")
    ids = model.vocabulary.encode(tokens)
    rows = [ids[part] for part in passages(tokens)]
    z, falls, states = zip(*(gradient(model, row) for row in rows), strict=True)
    return Verdict(
        tokens=tuple(tokens),
        unknown=ids == model.vocabulary.unknown,
        z=float(np.mean(z)),
        so_far=expit(word_by_word(model, rows)),
        occlusion=np.concatenate([occlusion(model, row) for row in rows]) / len(rows),
        gradient=np.concatenate(falls) / len(rows),
        states=np.concatenate(states, 2),
        passages=len(rows),
    )
