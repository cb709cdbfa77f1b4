import numpy as np
import torch
from sklearn.linear_model import Ridge

import nlpviz
from nlpviz.contextual import training
from nlpviz.contextual.elmo import Elmo
from nlpviz.contextual.sense_scores import labelled_uses
from nlpviz.io.store import Stored, pack
from nlpviz.nn.training import seeded

SENTENCES = [["The", "dog", "ate", "food", "."], ["A", "ship", "left", "port", "."]]


def test_a_topic_is_the_other_words_less_what_the_word_foretells():
    generator = torch.Generator().manual_seed(0)
    vectors, x = torch.randn(5, 30, 3, generator=generator), torch.randn(5, 30, 4, generator=generator)
    others = np.array([np.delete(vectors.numpy(), k, 0).sum(0) for k in range(5)]).reshape(-1, 3)
    own = x.flatten(0, 1).numpy()
    foretold = Ridge(alpha=10, fit_intercept=False).fit(own, others).predict(own)
    np.testing.assert_allclose(training.topics(vectors, x).flatten(0, 1), others - foretold, atol=1e-4)


def test_training_teaches_spellings_and_the_next_word(monkeypatch):
    monkeypatch.setattr(training, "FILTERS", (8, 8, 8, 8))
    corpus = training.Corpus(SENTENCES * 2, nlpviz.load("vectors"))
    model = training.untrained(corpus)
    training.learn_spellings(model, corpus, 25)
    assert training.spelling_loss(model.characters(corpus.letters), corpus.static) < 0.75  # 1 at the start
    training.learn_language(model, corpus, 25)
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
