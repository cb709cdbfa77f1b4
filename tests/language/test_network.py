import numpy as np
import pytest
import torch

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.io.models import card
from nlpviz.language import network
from nlpviz.language.class_softmax import ClassSoftmax
from nlpviz.language.network import WordModel
from nlpviz.language.opening import mixture, time_softmax, two_steps
from nlpviz.nn.training import seeded

WORDS = ["<unk>", "</s>", "a", "b", "c", "d", "e"]
TEXT = "a b c a b\nd e a zebra b c"


def tiny(cell="lstm", window=0):
    with seeded(0):
        model = WordModel(WORDS, [1, 4, 2], cell, dim=6, units=5, window=window, dropout=0.5).eval()
    if model.pointer:
        model.pointer.sentinel_bias.data.zero_()
    return model


def test_two_softmaxes_equal_one_over_shifted_scores():
    with seeded(0):
        softmax, h, E = ClassSoftmax(4, [2, 1, 3]), torch.randn(9, 4), torch.randn(6, 4)
    target, c = torch.tensor([5, 0, 3, 1, 1, 4, 0, 5, 3]), torch.tensor([0, 0, 1, 2, 2, 2])
    z = h @ E.T
    shift = torch.stack([z[:, c == k].logsumexp(1) for k in range(3)], 1)
    flat = (z + (softmax.to_class(h) - shift)[:, c]).log_softmax(1)
    torch.testing.assert_close(softmax.every_word(h, E), flat)
    torch.testing.assert_close(softmax(h, E, target), flat[torch.arange(9), target])


@pytest.mark.parametrize("shape", [("rnn", 0), ("lstm", 0), ("lstm", 4)])
def test_reading_whole_in_stretches_and_word_by_word_agree(shape, monkeypatch):
    model = tiny(*shape)
    ids = model.vocabulary.encode(model.surprise(TEXT).tokens)
    whole, next_token = model.log_probabilities(ids), model.next_token("")
    steps = np.array([next_token([tuple(ids[:t].tolist())])[0] for t in range(len(ids))])
    assert np.exp(steps).sum(1) == pytest.approx(1, abs=1e-5)
    assert steps[np.arange(len(ids)), ids] == pytest.approx(whole, abs=1e-5)
    assert next_token([(2, 3), (), (2,)]) == pytest.approx(steps[[2, 0, 1]], abs=1e-5)
    monkeypatch.setattr(network, "STRETCH", 3)
    assert model.log_probabilities(ids) == pytest.approx(whole, abs=1e-5)


def test_the_mixture_is_the_gated_vocabulary_plus_attention():
    model = tiny(window=4)
    trace = mixture(model, "d a b c a")
    assert trace.tokens == ("a", "b", "c", "a")
    assert trace.gate + trace.attention.sum() == pytest.approx(1)
    expected = trace.gate * trace.vocabulary[2] + trace.attention[0] + trace.attention[3]
    assert model.next_words("d a b c a")["a"] == pytest.approx(expected, rel=1e-5)
    with pytest.raises(InputError, match="no pointer"):
        mixture(tiny(), "a")


def test_the_two_steps_multiply_to_the_prediction():
    model = tiny()
    assert two_steps(model, "a b").probabilities == pytest.approx(
        list(model.next_words("a b").values()), 1e-5
    )


def test_the_saving_counts_scores_and_leaves_no_gradient():
    model = tiny()
    trace = time_softmax(model, "a d", tokens=8)
    assert (trace.flat_scores, trace.class_scores) == (7, pytest.approx(3 + (4 + 2 + 4) / 3))
    assert all(p.grad is None for p in model.parameters())


def test_the_bundled_models_share_a_vocabulary_and_know_word_order():
    for name in ("lm", "lm-rnn", "lm-pointer"):
        model = nlpviz.load(name)
        assert model.words == nlpviz.load("lm").words
        assert model.perplexity("The house is small.") < model.perplexity("Small the is house.") / 3


def test_the_cards_rank_the_models():
    lstm, pointer = card("lm")["scores"], card("lm-pointer")["scores"]
    assert lstm["Test perplexity"] < 0.8 * lstm["Test perplexity of a Kneser-Ney five-gram"]
    assert pointer["Test perplexity"] < 0.9 * lstm["Test perplexity"]
