"""The views that need no download really teach, and the real data is a click away."""

import numpy as np
import pytest

import nlpviz
from nlpviz.io import catalogue
from nlpviz.pages.corpus_input import WATCHED
from nlpviz.words.corpora import NEWS_FILE, SYNTHETIC
from nlpviz.words.corpus import word_groups


@pytest.fixture
def no_data(tmp_path, monkeypatch):
    """The public data is only what a test puts in this folder."""
    monkeypatch.setattr(catalogue, "find", lambda path: file if (file := tmp_path / path).exists() else None)
    return tmp_path


def test_the_default_run_learns_neighbours_and_analogies():
    vectors = nlpviz.train_vectors(nlpviz.named_corpus(SYNTHETIC), dim=48, epochs=20)
    groups = word_groups(WATCHED[SYNTHETIC], 60)
    x, kinds = vectors.group(groups).directions, np.array(list(groups.values()))
    assert (kinds[(x @ x.T).argsort(1)[:, -2]] == kinds).all()
    assert vectors.analogy("man", "king", "woman")[0][0] == "queen"
    assert vectors.analogy("france", "paris", "italy")[0][0] == "rome"
    assert nlpviz.evaluate(vectors, "Sample analogies").accuracy > 0.7


def test_the_default_view_shows_the_analogies_that_it_learnt(open_page):
    assert "woman → queen; paris − france + italy → rome" in open_page("word2vec").notes[0]


def test_a_search_finds_stories_on_its_topic():
    table = nlpviz.tfidf(nlpviz.synthetic_news())
    best = [table.documents[row].lower() for row in table.search("the fire near sydney", 3).rows]
    assert all("fire" in story and "sydney" in story for story in best)


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ("word2vec", {"corpus": "News", "watch": "fire winds weather, cricket test match"}),
        ("word2vec", {"view": "Four methods", "measure": "Analogies", "epochs": 2}),
        ("word_counts", {"view": "Search", "source": "news", "query": "fire near sydney"}),
        ("word_vectors", {"view": "Compare", "other": "news"}),
        ("word_vectors", {"view": "Evaluation"}),
        ("word_vectors", {"view": "Evaluation", "test": "WordSim-353"}),
        ("language_models", {"view": "N-grams", "corpus": "news"}),
    ],
)
def test_older_links_open_with_no_download(open_page, no_data, page, link):
    run = open_page(page, link)
    assert run.figures and not run.errors


def test_a_missing_test_shows_the_recipes_scores_and_its_download(open_page, no_data):
    run = open_page("word_vectors", {"view": "Evaluation", "test": "SimLex-999"})
    notes = " ".join(run.notes)
    assert "model-labelled" in notes and "0.32 on SimLex-999" in notes
    assert any(button.label.startswith("Download") for button in run.app.button)


@pytest.mark.parametrize(
    "link", [{"view": "SVD", "corpus": "Real news"}, {"view": "TF-IDF", "source": "lee-news"}]
)
def test_the_real_news_opens_once_it_is_here(open_page, no_data, link):
    run = open_page("word_counts", link)
    assert not run.figures and "needs a download" in run.notes[0]
    (stand_in := no_data / NEWS_FILE).parent.mkdir()
    stand_in.write_text("\n".join(nlpviz.synthetic_news().split("\n")[:50]))
    run = run.change()
    assert run.figures and not run.errors and "synthetic" not in run.python.lower()
