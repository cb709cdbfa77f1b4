import numpy as np
import pytest
from scipy.special import softmax

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.io.tatoeba import read_tatoeba
from nlpviz.translation.recipes import bleu
from nlpviz.translation.steps import trace_translation

TEXT = "Mon frère a acheté une voiture rouge."


def test_the_split_keeps_english_apart_and_the_translator_scores_as_its_card_says(data):
    data("tatoeba/fra-eng.zip")
    train, dev, test = read_tatoeba()
    assert not {e for _, e in train} & {e for _, e in dev + test}
    assert len({f for f, _ in test}) == len(test) == 1365
    score = bleu(models.load("translator").translate([f for f, _ in test]), test)
    assert score == pytest.approx(models.card("translator")["scores"]["Test BLEU"], abs=0.1)
    assert score >= 42


def test_the_trace_holds_the_attention_equations():
    trace = trace_translation(TEXT)
    assert trace.text == models.load("translator").translate([TEXT], beam=1)[0]
    np.testing.assert_allclose(trace.weights, softmax(trace.scores, 1), atol=1e-6)
    np.testing.assert_allclose(trace.context, trace.weights @ trace.states, atol=1e-5)
    np.testing.assert_allclose(trace.p, trace.candidate_p[:, 0])


def test_interfering_keeps_the_past_and_changes_the_rest():
    original = trace_translation(TEXT)
    forced = trace_translation(TEXT, force={1: "sister"})
    assert forced.text.startswith("My sister")
    assert forced.forced == (1,)
    assert forced.p[1] < original.p[1]
    assert trace_translation(TEXT, force={2: 1}).target[2] == original.candidates[2][1]
    moved = trace_translation(TEXT, look_at={1: original.source.index("voiture")})
    assert moved.target[:2] == ("My", "car")
    np.testing.assert_allclose(moved.context[1], original.states[original.source.index("voiture")])


def test_without_attention_the_context_never_changes():
    trace = trace_translation(TEXT, "translator-plain")
    assert trace.weights is None
    assert (trace.context == trace.context[0]).all()
    with pytest.raises(InputError, match="no attention"):
        trace_translation(TEXT, "translator-plain", look_at={0: 0})


def test_any_text_goes_in():
    texts = ["", "  ", "🙂", "你好", "مرحبا", "x < y <b> </s> <pad>", "le " * 300, "Il pleut. " * 40]
    outputs = models.load("translator").translate(texts)
    assert outputs[:2] == ["", ""]
    assert outputs[-1].count("raining") == 40
    assert "never saw" in trace_translation("你好").note
    assert "Only the first" in trace_translation(texts[-1]).note


def test_typography_makes_no_difference():
    source = models.load("translator").source
    assert source.encode(["J\u2019ai  e\u0301te\u0301\u202f!\n"]) == source.encode(["J'ai été !"])
