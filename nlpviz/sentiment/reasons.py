"""Why the classifier says what it says: read less, hide a word, or follow the gradient."""

import numpy as np
import torch
from scipy.special import expit

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io import models
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.foreign import unknown_share
from nlpviz.sentiment.layers import passages
from nlpviz.sentiment.traces import Floats, Verdict
from nlpviz.text.tokenisers import sst_words
from nlpviz.text.vocabulary import Ids
from nlpviz.textbook.word_importance import gradient_estimate, occlusion


def word_by_word(model: Classifier, rows: list[Ids], report: Report = ignore) -> Floats:
    """z after each word. The backward direction needs an end, so every prefix is read afresh."""
    z = model.scores([row[: t + 1] for row in rows for t in range(len(row))], report)
    parts = np.split(z, np.cumsum([len(row) for row in rows])[:-1])
    earlier = np.cumsum([0] + [each[-1] for each in parts])
    return np.concatenate([(earlier[i] + each) / (i + 1) for i, each in enumerate(parts)])


@torch.enable_grad()
def verdict(text: str, model: Classifier | None = None, report: Report = ignore) -> Verdict:
    """The verdict on a text with its working, by the bundled classifier unless another is given."""
    model = model or models.load("sentiment")
    if not (tokens := sst_words(text)):
        raise InputError("The text has no words to read.")
    ids = model.vocabulary.encode(tokens)
    rows = [ids[each] for each in passages(tokens)]
    blank, share = model.embedding.weight[model.vocabulary.unknown], 1 / len(rows)
    z, falls, estimates, states = 0.0, [], [], []
    for done, row in enumerate(rows):  # z is the mean over the passages
        report(Progress(done / len(rows) / 2, f"Passage {done + 1} of {len(rows)}"))
        x = model.embed(torch.from_numpy(row)).detach().requires_grad_()
        z_passage, layers = model(x[None])
        z += share * z_passage.item()
        falls.append(share * occlusion(lambda texts: model(texts)[0], x, blank))
        estimates.append(share * gradient_estimate(z_passage, x, blank))
        states.append(torch.cat(layers).detach())  # (layer, token, direction × unit)
    return Verdict(
        tokens=tuple(tokens),
        unknown=ids == model.vocabulary.unknown,
        z=z,
        so_far=expit(word_by_word(model, rows, part(report, 0.5, 1))),
        occlusion=torch.cat(falls).numpy(),
        gradient=torch.cat(estimates).numpy(),
        states=np.stack(np.split(np.concatenate(states, 1), 2, axis=2), 1),
        passages=len(rows),
        unknown_share=unknown_share(tokens, model.vocabulary),
    )
