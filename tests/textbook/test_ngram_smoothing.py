import numpy as np
import pytest
from nltk.lm import MLE, KneserNeyInterpolated, Lidstone

from nlpviz import count_ngrams
from nlpviz.textbook import ngram_smoothing as smoothing
from tests.language.test_ngrams import as_text, random_lines, windows


def fitted(peer, lines):
    grams = [[g for n in range(1, peer.order + 1) for g in windows(line, n)] for line in lines]
    peer.fit(grams, [word for line in lines for word in ["<s>", *line, "</s>"]])
    return peer


@pytest.mark.parametrize("order", [2, 3, 4, 5])
def test_kneser_ney_equals_nltk(order, monkeypatch):
    monkeypatch.setattr(smoothing, "estimate_discount", lambda counts: 0.75)
    train, test = random_lines(0, 60), random_lines(1, 10)
    peer = fitted(KneserNeyInterpolated(order, discount=0.75), train)
    expected = [-peer.logscore(g[-1], g[:-1]) for line in test for g in windows(line, order)]
    assert count_ngrams(as_text(train), order).surprise(as_text(test)).bits == pytest.approx(expected)


@pytest.mark.parametrize("order", [1, 2, 3])
def test_maximum_likelihood_equals_nltk(order):
    train = random_lines(0, 40)
    peer = fitted(MLE(order), train)
    expected = peer.perplexity([g for line in train for g in windows(line, order)])
    assert count_ngrams(as_text(train), order, "mle").perplexity(as_text(train)) == pytest.approx(expected)


def test_add_k_uses_nltks_counts():
    train = random_lines(0, 40)
    counts = fitted(Lidstone(0.5, 3), train).counts[["a", "b"]]
    p = count_ngrams(as_text(train), 3, "add-k", k=0.5).next_words("a b")
    assert p == pytest.approx({word: (counts[word] + 0.5) / (counts.N() + 0.5 * 7) for word in p})


def test_the_discount_by_hand():
    assert smoothing.estimate_discount(np.array([1, 1, 1, 2, 7])) == 3 / 5
    assert smoothing.estimate_discount(np.array([1, 3])) == 0.75


@pytest.mark.parametrize("part", ["counts", "growth"])
@pytest.mark.parametrize(
    ("name", "rule"), [("kneser-ney", "kneser_ney"), ("add-k", "add_k"), ("mle", "maximum_likelihood")]
)
def test_a_change_to_a_rule_changes_the_view(open_page, monkeypatch, name, rule, part):
    view = {
        "view": "N-grams",
        "part": part,
        "smoothing": name,
        "corpus": "typed",
        "typed": "a b\n" * 9,
        "sentence": "a b",
    }
    before, true = open_page("language_models", view).drawn, getattr(smoothing, rule)
    monkeypatch.setattr(smoothing, rule, lambda c_hw, *others: true(c_hw // 2, *others))
    after = open_page("language_models", view).drawn
    changed = after != before
    assert changed and after.keys() == before.keys()
