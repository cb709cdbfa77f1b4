"""Why the classifier says what it says: read less, hide a word, or follow the gradient."""

import numpy as np
import torch
from scipy.special import expit
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.passages import passages
from nlpviz.sentiment.traces import Floats, Verdict
from nlpviz.text.tokenisers import sst_words
from nlpviz.text.vocabulary import Ids
from nlpviz.textbook.word_importance import gradient_estimate, occlusion


def word_by_word(model: Classifier, rows: list[Ids]) -> Floats:
    """z after each word. The backward direction needs an end, so every prefix is read afresh."""
    z = model.scores([row[: t + 1] for row in rows for t in range(len(row))])
    parts = np.split(z, np.cumsum([len(row) for row in rows])[:-1])
    earlier = np.cumsum([0] + [part[-1] for part in parts])
    return np.concatenate([(earlier[i] + part) / (i + 1) for i, part in enumerate(parts)])


@torch.no_grad()
def verdict(text: str, model: Classifier | None = None) -> Verdict:
    """The verdict on a text with its working, by the bundled classifier unless another is given."""
    model = model or models.load("sentiment")
    if not (tokens := sst_words(text)):
        raise InputError("The text has no words to read.")
    ids = model.vocabulary.encode(tokens)
    rows = [ids[part] for part in passages(tokens)]
    vectors = [model.embed(torch.from_numpy(row)) for row in rows]
    z, states = zip(*(model(x[None]) for x in vectors), strict=True)
    h = torch.cat([torch.cat(layers) for layers in states], 1)  # (layer, token, direction × unit)

    def z_of(x: Tensor) -> Tensor:
        return model(x)[0] / len(rows)  # a passage's share of the mean

    blank = model.embedding.weight[model.vocabulary.unknown]
    return Verdict(
        tokens=tuple(tokens),
        unknown=ids == model.vocabulary.unknown,
        z=float(torch.cat(z).double().mean()),
        so_far=expit(word_by_word(model, rows)),
        occlusion=torch.cat([occlusion(z_of, x, blank) for x in vectors]).numpy(),
        gradient=torch.cat([gradient_estimate(z_of, x, blank) for x in vectors]).numpy(),
        states=torch.stack(h.chunk(2, dim=2), 1).numpy(),
        passages=len(rows),
    )
