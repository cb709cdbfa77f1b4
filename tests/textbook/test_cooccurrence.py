import numpy as np
import pytest

from nlpviz import count_cooccurrences, synthetic_news
from nlpviz.textbook import cooccurrence as textbook
from nlpviz.words import cooccurrence, corpus
from nlpviz.words.cooccurrence import count, factorise, reweight

LECTURE = "We chase small mice.\nWe chase birds.\nWe like sleep."
STORIES = synthetic_news().split("\n")[:40]


@pytest.mark.parametrize(("window", "distance"), [(1, False), (3, True), (20, False)])
def test_fast_counts_equal_the_sliding_window(monkeypatch, window, distance):
    for module in (corpus, cooccurrence):
        monkeypatch.setattr(module, "SLICE", 4)
    X = count(corpus.encode([LECTURE]), window, distance=distance)
    np.testing.assert_allclose(
        X.toarray(), count_cooccurrences(LECTURE, window, distance=distance).matrices[-1], rtol=1e-6
    )


@pytest.mark.parametrize("distance", [False, True])
def test_fast_counts_equal_the_textbook_on_a_corpus(distance):
    text = corpus.encode(STORIES)
    *_, X = textbook.count(text.ids, len(text.words), 5, distance=distance)
    np.testing.assert_allclose(count(text, 5, distance=distance).toarray(), X, rtol=1e-6)


def test_counts_by_hand():
    trace = count_cooccurrences(LECTURE)
    assert {word: n for word, n in zip(trace.words, trace.matrices[-1][0], strict=True) if n} == {
        "chase": 2,
        "like": 1,
    }


def test_reweightings_equal_their_dense_definitions():
    X = count(corpus.encode(STORIES).commonest(most=30), 4)
    dense = X.toarray().astype(float)
    assert dense.max() > 100 == reweight(X, cap=True).max()
    P = dense / dense.sum()
    with np.errstate(divide="ignore"):
        ppmi = np.maximum(np.log2(P / np.outer(P.sum(1), P.sum(0))), 0)
    np.testing.assert_allclose(reweight(X, "PPMI").toarray(), ppmi, atol=1e-6)
    centres, contexts = (
        np.repeat(index.ravel(), dense.ravel().astype(int)) for index in np.indices(dense.shape)
    )
    r = np.corrcoef(centres == np.arange(30)[:, None], contexts == np.arange(30)[:, None])[:30, 30:]
    np.testing.assert_allclose(reweight(X, "Pearson").toarray() ** 2, r.clip(0), atol=1e-6)


def test_the_spectrum_equals_a_dense_svd():
    text = corpus.encode(STORIES).commonest(most=200)
    X = reweight(count(text, 4), "PPMI")
    factors, exact = factorise(text.words, X, 20), np.linalg.svd(X.toarray(), compute_uv=False)
    np.testing.assert_allclose(factors.spectrum, exact[:20], rtol=0.03)
    assert factors.kept[-1] == pytest.approx((exact[:20] ** 2).sum() / (exact**2).sum(), rel=0.01)


@pytest.mark.parametrize(
    ("view", "key", "name", "changed"),
    [
        ("Window", "main", "count", lambda text, V, m, distance: [np.eye(V)] * 11),
        ("SVD", "svd", "ppmi", lambda x, a, b, T: x),
        ("SVD", "svd", "svd", lambda X, d, random: (X[:, :d].toarray(), np.ones(d))),
        ("Reweighting", "reweighting", "pearson", lambda x, a, b, T: x),
    ],
)
def test_the_view_follows_the_textbook(open_page, monkeypatch, view, key, name, changed):
    settings = {"view": view, "corpus": "Toy sentences", "dim": 10}
    before = open_page("word_counts", settings).drawn[key]
    monkeypatch.setattr(textbook, name, changed)
    assert open_page("word_counts", settings).drawn[key] != before
