"""One word in many sentences: one static vector, against a vector for every use."""

import numpy as np
import torch

from nlpviz.contextual.bert import short_name, word_layers
from nlpviz.contextual.elmo import Elmo, layers
from nlpviz.contextual.reading import unfamiliar
from nlpviz.contextual.traces import Floats, Placed, Senses, Use, cosines
from nlpviz.contextual.uses import found_uses, typed_uses
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import models
from nlpviz.text.tokenisers import elmo_words
from nlpviz.textbook.cosine import unit

ONLY_ENGLISH = "ELMo has read only English, and knows few of these words; for other languages, add mBERT."


def senses(
    word: str, text: str, *, running: bool = False, bert: str | None = None, report: Report = ignore
) -> Senses:
    """`text` has one sentence a line and an empty line between senses, unless it is `running` prose.

    `bert` names a masked language model to set beside the bundled static vectors and ELMo.
    """
    uses, note = found_uses(word, text, report) if running else typed_uses(word, text)
    word, static, vectors = word.strip(), models.load("vectors"), {}
    if word in static:
        vectors["Static"] = np.tile(static[word], (1, len(uses), 1))
    else:
        note = f"The static vectors have no “{word}”. {note}"
    elmo, found = models.load("elmo"), []
    if not bert and unfamiliar(elmo, [each for use in uses for each in elmo_words(use.sentence)]):
        note = f"{note.strip()} {ONLY_ENGLISH}"
    for i, use in enumerate(uses):
        report(Progress(i / len(uses), "ELMo is reading"))
        found.append(elmo_layers(elmo, use))
    vectors["ELMo"] = np.stack(found, 1)
    if bert:
        vectors[short_name(bert)] = word_layers(uses, bert, report)
    groups = np.array([use.group for use in uses])
    return Senses(word, tuple(uses), {name: place(h, groups) for name, h in vectors.items()}, note.strip())


@torch.no_grad()
def elmo_layers(model: Elmo, use: Use) -> Floats:
    before, after = elmo_words(use.sentence[: use.start]), elmo_words(use.sentence[use.end :])
    h = layers(*model.read([[*before, use.sentence[use.start : use.end], *after]]))
    return h[:, len(before), 0].numpy()


def place(h: Floats, groups: np.ndarray) -> Placed:
    """From vectors (layer, use, dimension): their cosines, a map, and how far the groups have parted."""
    x = unit(h.astype(float))
    U, S, _ = np.linalg.svd(x - x.mean(1, keepdims=True), full_matrices=False)
    points = (U * S[:, None])[..., :2]  # the first two principal components, all layers on one scale
    for j in reversed(range(len(points) - 1)):  # turn each map to match the next, so points do not jump
        A, _, B = np.linalg.svd(points[j].T @ points[j + 1])
        points[j] = points[j] @ A @ B
    similarity = cosines(x)
    if not 1 < len(set(groups)) < len(groups):
        return Placed(similarity, points, None)
    return Placed(similarity, points, _silhouettes(similarity, groups), nearest_agrees(similarity, groups))


def nearest_agrees(similarity: Floats, groups: np.ndarray) -> Floats:
    """From cosines (layer, use, use): for what share of the uses the nearest other use is of the same group.

    Uses that tie for nearest count in equal parts, so vectors that are all alike score as chance does.
    """
    others = np.where(np.eye(len(groups), dtype=bool), -np.inf, similarity)
    nearest = others >= others.max(-1, keepdims=True) - 1e-6
    same = groups[:, None] == groups
    has_partner = same.sum(-1) > 1
    return ((nearest & same).sum(-1) / nearest.sum(-1))[:, has_partner].mean(-1)


def _silhouettes(similarity: Floats, groups: np.ndarray) -> Floats:
    from sklearn.metrics import silhouette_score

    distances = np.round(1 - similarity, 6).clip(0)  # rounding noise is no distance
    return np.array([silhouette_score(d, groups, metric="precomputed") for d in distances])
