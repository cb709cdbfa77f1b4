import numpy as np
import pytest
import torch
from scipy.special import logit
from sklearn.metrics import confusion_matrix

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.io.models import card
from nlpviz.sentiment.adapting import score_reviews, train_sentiment
from nlpviz.sentiment.drift import drift
from nlpviz.sentiment.layers import passages
from nlpviz.sentiment.reasons import verdict
from nlpviz.sentiment.traces import Reviews
from nlpviz.text.tokenisers import sst_words


@pytest.fixture(scope="module")
def model():
    return nlpviz.load("sentiment")


def test_typed_text_is_cut_as_the_treebank_is():
    assert sst_words("It isn\u2019t (well-made)\u2026") == sst_words("it is n't -LRB- well-made -RRB- ...")
    assert sst_words("Can't, it's") == ["ca", "n't", ",", "it", "'s"]


def test_passages_end_at_sentence_ends():
    assert passages(["a"] * 39 + ["."] + ["b"] * 70) == [slice(0, 40), slice(40, 100), slice(100, 110)]


def test_negation_turns_the_verdict(model):
    good, not_good, empty = model.predict(["The film is good.", "The film is not good.", ""])
    assert not_good < empty == 0.5 < good


def test_the_card_gives_the_true_accuracy(model, data):
    scored = score_reviews(data("sst/stsa.binary.test"))
    assert 100 * scored.accuracy == pytest.approx(
        card("sentiment")["scores"]["SST-2 test accuracy (%)"], abs=0.3
    )
    assert (scored.confusion == confusion_matrix(scored.reviews.labels, scored.probabilities > 0.5)).all()


@pytest.mark.parametrize("text", ["not a good film", "A dull start , and a wonderful end . " * 9])
def test_the_reasons_equal_predictions_on_changed_texts(model, text):
    trace = verdict(text)
    tokens = list(trace.tokens)
    assert trace.probability == pytest.approx(model.predict([text])[0], abs=1e-5)
    for t in (0, 2, len(tokens) - 2):
        hidden, cut = model.predict(
            [" ".join([*tokens[:t], "qzx", *tokens[t + 1 :]]), " ".join(tokens[: t + 1])]
        )
        assert trace.occlusion[t] == pytest.approx(trace.z - logit(hidden), abs=1e-4)
        assert trace.so_far[t] == pytest.approx(cut, abs=1e-5)


def test_the_gradient_equals_a_finite_difference(model):
    trace = verdict("not a good film")
    x = model.embed(torch.tensor(model.vocabulary.encode(trace.tokens))[None]).detach().repeat(2, 1, 1)
    x[:, 2] += torch.tensor([[1e-3], [-1e-3]]) * (x[0, 2] - model.embedding.weight.detach()[0])
    z = model(x)[0].detach()
    assert trace.gradient[2] == pytest.approx(float(z[0] - z[1]) / 2e-3, abs=0.03)
    assert all(p.grad is None for p in model.parameters())


def test_each_direction_has_read_only_its_side():
    a, b = (verdict(f"a very {word} old film").states[0] for word in ("good", "bad"))
    same = np.abs(a - b).max(-1) < 1e-6
    assert same.tolist() == [[True, True, False, False, False], [False, False, False, True, True]]


def test_training_moved_opposites_apart():
    trace = drift([("good", "bad")])
    assert trace.cosines[0, 0] == pytest.approx(
        dict(nlpviz.load("vectors").neighbours("good", 500))["bad"], abs=0.02
    )
    assert trace.cosines[1, 0] < trace.cosines[0, 0] - 0.2
    with pytest.raises(InputError, match="qzx"):
        drift([("good", "qzx")])


def test_training_on_a_file_learns_and_leaves_the_bundled_model_alone(model, tmp_path):
    before = model.predict(["wildly unpredictable"])
    adapted = train_sentiment(nlpviz.example("sentiment/gadgets.csv"), steps=120)
    assert adapted.before.accuracy < 0.85 < adapted.after.accuracy
    assert model.predict(["wildly unpredictable"]) == before
    nlpviz.save(adapted.model, tmp_path / "mine.safetensors")
    again = score_reviews(adapted.after.reviews, nlpviz.load(tmp_path / "mine.safetensors"))
    assert (again.probabilities == adapted.after.probabilities).all()


def test_training_needs_both_classes():
    with pytest.raises(InputError, match="negative texts, and there are 0"):
        train_sentiment(Reviews(tuple("abcdef"), np.ones(6), ""))
