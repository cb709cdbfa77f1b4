import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from nlpviz import synthetic_news, tfidf

STORIES = synthetic_news().split("\n")[:40]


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
    found, cosines = ours.search(query), (matrix @ theirs.transform([query]).T).toarray().ravel()
    np.testing.assert_allclose(found.parts.sum(1), np.sort(cosines)[::-1][:10])
    assert (found.rows[0], found.unknown) == (cosines.argmax(), ("zzz",))


def test_one_letter_words_are_terms():
    assert sorted(tfidf(["a b", "b c"]).terms) == ["a", "b", "c"]


@pytest.mark.parametrize(("view", "key"), [("TF-IDF", "weights"), ("Search", "search")])
def test_the_view_follows_the_textbook(open_page, monkeypatch, view, key):
    before = open_page("word_counts", {"view": view}).drawn[key]
    monkeypatch.setattr("nlpviz.textbook.tfidf.inverse_document_frequency", lambda df, N: np.ones(len(df)))
    assert open_page("word_counts", {"view": view}).drawn[key] != before
