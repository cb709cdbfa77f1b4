from itertools import pairwise, product

import numpy as np
import pytest
import torch

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.networks.entities import best_legal_tags, entities
from nlpviz.networks.learning import Design, new_classifier, score_tagger, train_tagger
from nlpviz.networks.transfer import drift, most_moved, random_vectors
from nlpviz.textbook.window_classifier import LOSSES, forward

QUICK = {"steps": 80, "hidden": 16, "rate": 0.03, "batch": 128}


@pytest.mark.parametrize("hidden", [0, 6])
@pytest.mark.parametrize("loss", LOSSES)
def test_the_matrix_backward_pass_equals_autograd(split, clustered, hidden, loss):
    model = new_classifier(split.train, clustered, Design(hidden=hidden, loss=loss))
    ours = model.gradients(["Anna", "flew", "to", "Zzyzx"], 3, "B-LOC")
    x, right = torch.tensor(ours.forward.x, requires_grad=True), model.tags.index("B-LOC")
    (s,) = forward(x[None], model.weights())[-1]
    rival = max(score for k, score in enumerate(s) if k != right)
    J = -s.log_softmax(0)[right] if loss == "cross-entropy" else (1 - s[right] + rival).relu()
    J.backward()
    pairs = [(ours.loss, J.detach()), (ours.dx, x.grad), (ours.dU.T, model.output.weight.grad)]
    if hidden:
        pairs += [(ours.dW, model.hidden.weight.grad), (ours.delta, model.hidden.bias.grad)]
    for found, expected in pairs:
        np.testing.assert_allclose(found, expected, atol=1e-5)
    assert ours.forward.words == ("flew", "to", "Zzyzx", "", "")


def test_viterbi_equals_trying_every_legal_sequence():
    tags, lengths = ["O", "B-X", "I-X", "B-Y", "I-Y"], np.array([4, 0, 1, 3, 4])
    scores = np.random.default_rng(1).normal(size=(lengths.sum(), 5))

    def legal(run):
        return all(tags[b][0] != "I" or tags[a][2:] == tags[b][2:] for a, b in pairwise((0, *run)))

    expected = []
    for part in np.split(scores, lengths.cumsum()[:-1]):
        runs = filter(legal, product(range(5), repeat=len(part)))
        expected += max(runs, key=lambda run, part=part: sum(part[i, k] for i, k in enumerate(run)))
    found = best_legal_tags(scores, lengths, tags)
    assert list(map(len, found)) == lengths.tolist()
    assert [tags.index(tag) for run in found for tag in run] == expected != scores.argmax(1).tolist()


@pytest.mark.parametrize("loss", LOSSES)
def test_only_informative_vectors_carry_over_to_new_names(split, clustered, loss):
    taggers = (
        train_tagger(split.train, vectors, Design(loss=loss, **QUICK))
        for vectors in (clustered, random_vectors(clustered))
    )
    informed, random = (score_tagger(tagger, split.held_out).f1[-1] for tagger in taggers)
    assert informed > 85 > 65 > random


def test_l2_shrinks_the_weights(split, clustered):
    free, held = (train_tagger(split.train, clustered, Design(l2=l2, **QUICK)) for l2 in (0, 0.1))
    assert held.hidden.weight.norm() < free.hidden.weight.norm() / 2


def test_retraining_moves_only_the_seen_words(split, clustered):
    model = train_tagger(split.train[:40], clustered, Design(retrain=True, **QUICK))
    found = drift(model, most_moved(model, split.train)[0])
    assert 0 < found.seen.sum() < len(found.words)
    assert ((found.before != found.after).any(1) == found.seen).all()


@pytest.mark.parametrize(("spelling", "window"), [("none", 1), ("affixes", 3)])
def test_a_saved_model_tags_alike(split, clustered, tmp_path, spelling, window):
    design = Design(retrain=True, spelling=spelling, window=window, **QUICK)
    model = train_tagger(split.train, clustered, design)
    models.save(model, tmp_path / "tagger.safetensors")
    loaded = models.load(tmp_path / "tagger.safetensors", kind="window-classifier")
    sentences = [*split.held_out.sentences, [], ["🙂", "", "北京"]]
    assert loaded.tag(sentences) == model.tag(sentences)
    assert list(map(len, loaded.tag(sentences))) == list(map(len, sentences))
    assert loaded.tag([]) == []
    assert loaded.entities(sentences) == list(map(entities, model.tag(sentences)))
    with pytest.raises(InputError, match="list of words"):
        loaded.tag(["Anna flew"])
