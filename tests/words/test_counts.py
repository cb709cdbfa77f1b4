import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from nlpviz.words import cooccurrence, corpora, corpus
from nlpviz.words.cooccurrence import Counting, count, reweight
from nlpviz.words.sliding import slide
from nlpviz.words.svd import factorise
from nlpviz.words.tfidf import search, tfidf

LECTURE = "We chase small mice.\nWe chase birds.\nWe like sleep."
STORIES = corpora.news().split("\n")[:40]


@pytest.mark.parametrize("sublinear", [False, True])
def test_tfidf_and_queries_equal_scikit_learn(sublinear):
    documents = [*STORIES, "", "two\nlines"]
    ours, theirs = (
        tfidf(documents, sublinear=sublinear),
        TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=sublinear),
    )
    matrix = theirs.fit_transform(documents)
    assert set(ours.terms) == set(theirs.vocabulary_)
    columns = [theirs.vocabulary_[term] for term in ours.terms]
    np.testing.assert_allclose(ours.weights.toarray(), matrix.toarray()[:, columns])
    query = "the fire near Sydney, the zzz"
    found, cosines = search(ours, query), (matrix @ theirs.transform([query]).T).toarray().ravel()
    np.testing.assert_allclose(found.parts.sum(1), np.sort(cosines)[::-1][:10])
    assert (found.rows[0], found.unknown) == (cosines.argmax(), ("zzz",))


def test_one_letter_words_are_terms():
    assert sorted(tfidf(["a b", "b c"]).terms) == ["a", "b", "c"]


@pytest.mark.parametrize(("window", "distance"), [(1, False), (3, True), (20, False)])
def test_fast_counts_equal_the_sliding_window(monkeypatch, window, distance):
    for module in (corpus, cooccurrence):
        monkeypatch.setattr(module, "SLICE", 4)
    X = count(corpus.encode([LECTURE]), window, distance=distance)
    np.testing.assert_allclose(X.toarray(), slide(LECTURE, window, distance=distance).matrices[-1], rtol=1e-6)


def test_counts_by_hand():
    trace = slide(LECTURE)
    assert {word: n for word, n in zip(trace.words, trace.matrices[-1][0], strict=True) if n} == {
        "chase": 2,
        "like": 1,
    }


def test_reweightings_equal_their_dense_definitions():
    X = count(corpus.encode(STORIES).commonest(most=30), 4)
    dense = X.toarray().astype(float)
    assert dense.max() > 100 == reweight(X, Counting(cap=True)).max()
    P = dense / dense.sum()
    with np.errstate(divide="ignore"):
        ppmi = np.maximum(np.log2(P / np.outer(P.sum(1), P.sum(0))), 0)
    np.testing.assert_allclose(reweight(X, Counting(weighting="PPMI")).toarray(), ppmi, atol=1e-6)
    centres, contexts = (
        np.repeat(index.ravel(), dense.ravel().astype(int)) for index in np.indices(dense.shape)
    )
    r = np.corrcoef(centres == np.arange(30)[:, None], contexts == np.arange(30)[:, None])[:30, 30:]
    np.testing.assert_allclose(
        reweight(X, Counting(weighting="Pearson")).toarray() ** 2, r.clip(0), atol=1e-6
    )


def test_the_spectrum_equals_a_dense_svd():
    text = corpus.encode(STORIES).commonest(most=200)
    X = reweight(count(text, 4), Counting(weighting="PPMI"))
    factors, exact = factorise(text.words, X, 20), np.linalg.svd(X.toarray(), compute_uv=False)
    np.testing.assert_allclose(factors.spectrum, exact[:20], rtol=0.03)
    assert factors.kept[-1] == pytest.approx((exact[:20] ** 2).sum() / (exact**2).sum(), rel=0.01)
