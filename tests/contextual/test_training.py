from itertools import pairwise

import numpy as np
import torch

import nlpviz
from nlpviz.contextual import training
from nlpviz.contextual.elmo import Elmo
from nlpviz.contextual.sense_scores import labelled_uses
from nlpviz.io.store import Stored, pack
from nlpviz.nn.training import seeded

SENTENCES = [["The", "dog", "ate", "food", "."], ["A", "ship", "left", "port", "."]]


def test_passages_are_runs_of_whole_sentences():
    passages = list(training.passages(SENTENCES * 5))
    assert [len(passage) for passage in passages] == [56, 14]
    assert passages[1] == ["<s>", *SENTENCES[0], "</s>", "<s>", *SENTENCES[1], "</s>"]


def test_the_loss_is_the_two_language_models_and_layer_2s_penalty(monkeypatch):
    """Here every word is sure to be in the batch, so the sampled softmax is the whole one, but for <unk>."""
    monkeypatch.setattr(training, "FILTERS", (8, 8, 8, 8))
    corpus = training.Corpus(SENTENCES, nlpviz.load("vectors"))
    model = training.untrained(corpus)
    model.bias.data[0] = -torch.inf
    loss = training.language_loss(model, corpus, lambda strings: model.characters(corpus.letters[strings]))

    words = [*SENTENCES[0], "</s>", "<s>", *SENTENCES[1]]
    h = model.read([words])
    log_p = model.log_probabilities(model.contexts(*h))[:, :, 0]
    language = -torch.stack([log_p[:, k, row] for k, row in enumerate(model.ids(words)) if row]).mean()
    h_2 = [direction[2, :, 0] for direction in h]
    size = sum(state @ state for states in h_2 for state in states) / 28
    change = sum((b - a) @ (b - a) for states in h_2 for a, b in pairwise(states)) / 26
    expected = language + training.SIZE_PENALTY * size + training.CHANGE_PENALTY * change
    torch.testing.assert_close(loss(next(corpus.batches())), expected)


def test_training_teaches_spellings_and_the_next_word(monkeypatch):
    monkeypatch.setattr(training, "FILTERS", (8, 8, 8, 8))
    corpus = training.Corpus(SENTENCES * 2, nlpviz.load("vectors"))
    model = training.untrained(corpus)
    training.learn_spellings(model, corpus, 25)
    known = corpus.static.any(1)
    assert (
        training.spelling_loss(model.characters(corpus.letters[known]), corpus.static[known]) < 0.75
    )  # from 1
    training.learn_language(model, corpus, (15, 10, 3))
    assert nlpviz.fill_blank("The dog ate ___ .", model=model).guesses["ELMo, from the left"][0][0] == "food"
    assert nlpviz.fill_blank("A ___ left port.", model=model).guesses["ELMo, from the right"][0][0] == "ship"


def test_the_test_set_is_balanced_varied_and_apart_from_the_tuning_words():
    test = labelled_uses("test")
    assert len(test) >= 20
    assert not test.keys() & labelled_uses("tuning").keys()
    for uses in test.values():
        assert [use.group for use in uses] == [0] * 4 + [1] * 4
        for sense in (uses[:4], uses[4:]):
            assert np.ptp([use.start / len(use.sentence) for use in sense]) > 0.4


def test_a_file_from_before_the_skip_setting_gives_its_old_layers(tmp_path):
    settings = {"words": ["<unk>", "dog"], "dim": 8, "softmax_dim": 4}
    with seeded(0):
        old = Elmo(**settings, filters=(64, 128, 96, 96))
    (path := tmp_path / "old.safetensors").write_bytes(pack(Stored("elmo", settings, old.to_stored().arrays)))
    model = nlpviz.load(path)
    rightward, leftward = model.read([SENTENCES[0]])
    h_1 = old.rightward.first(rightward[0])[0]
    h_2 = old.rightward.second(h_1)[0] + h_1
    torch.testing.assert_close(rightward[2], h_2)
    torch.testing.assert_close(model.contexts(rightward, leftward)[0], old.narrow(h_2[:-2]))
