"""Controls, figures, picks and programs agree on which input is in use."""

import numpy as np
import pytest

import nlpviz
from nlpviz.draw.wire import to_json
from nlpviz.io.files import Upload
from nlpviz.io.store import pack

NEWS = Upload("mine.txt", nlpviz.synthetic_news()[:50_000].encode())
VECTORS = Upload("v.txt", b"sun 1 0 0\nmoon 0 1 0\nstar 0 0 1\nsky 1 1 0\nsea 0 1 1\nair 1 0 1\n")
TWINS = Upload("v.txt", b"a 1 0 0\nb 0 1 0\nb 0 0 1\nc 1 1 0\n")


def on_map(run):
    return dict(run.figures["main"].figures[0].layout.meta["table"])


@pytest.fixture
def rerun(tmp_path, monkeypatch):
    """Run a view's program beside the user's files, and find the view's figures."""
    monkeypatch.chdir(tmp_path)

    def check(run, *files):
        for file in files:
            (tmp_path / file.name).write_bytes(file.data)
        shown = []
        with monkeypatch.context() as patch:
            patch.setattr(nlpviz, "show", lambda *args, **more: shown.append(nlpviz.plot(*args, **more)))
            exec(run.python, {})
        assert not run.errors and run.drawn and set(run.drawn.values()) <= set(map(to_json, shown))

    return check


@pytest.mark.parametrize(
    ("page", "view", "key", "slot", "other"),
    [
        ("word2vec", "Train", "corpus", "corpus-files:corpus", "Toy sentences"),
        ("word_counts", "SVD", "corpus", "corpus-files:corpus", "Toy sentences"),
        ("word_counts", "TF-IDF", "source", "files", "news"),
    ],
)
def test_the_list_names_an_upload_and_its_other_options_work(open_page, page, view, key, slot, other):
    run = open_page(page, {"view": view}).change(files={slot: [NEWS]})
    box = run.app.selectbox(f"{page}-{key}-in-use")
    assert box.value == "mine.txt" and f"{page}-{key}" not in [each.key for each in run.app.selectbox]
    box.set_value(other)
    run = run.change()
    assert run.view == {"view": view, key: other} and run.drawn and "mine.txt" not in run.python


def test_a_run_is_stale_unless_the_new_settings_are_quick(open_page):
    run = open_page("word2vec", {"corpus": "Toy sentences", "epochs": 100, "dim": 32}, press="run")
    assert not run.stale and run.change({"window": 6}).stale
    quick = run.change({"epochs": 2})
    assert quick.jobs == ["run"], "a quick run can be watched live too"
    assert not quick.stale and "epochs=2" in quick.python and "After 2 epochs" in quick.drawn["main"]


def test_trained_vectors_reach_the_map_with_their_program(open_page, rerun):
    run = open_page("word2vec", {"epochs": 2}, files={"corpus-files:corpus": [NEWS]}, press="run")
    rerun(run, NEWS)
    run.app.session_state["page under test"] = "word_vectors"
    run.app.query_params.clear()
    run.app.query_params["vectors"] = "trained"
    run = run.change()
    assert "read_corpus(['mine.txt'])" in run.python and "yours" in next(iter(run.models))
    rerun(run, NEWS)


def test_programs_run_on_the_users_files(open_page, rerun):
    labels, questions = (
        Upload("l.csv", b"word,kind\nsun,hot\nsea,wet\n"),
        Upload("q.txt", b"sun sky air star\n"),
    )
    table = Upload("d.csv", b"id,text\n1,good film\n2,dull film\n")
    saved = Upload("m.safetensors", pack(nlpviz.read_vectors(VECTORS).to_stored()))
    own = {"vectors-files": [VECTORS]}
    for page, settings, files in [
        ("word_vectors", {"vectors": "file", "only": "0 1 2"}, own | {"labels": [labels]}),
        ("word_vectors", {"vectors": "file", "view": "Evaluation"}, own | {"questions": [questions]}),
        ("word_vectors", {"vectors": "file", "view": "Compare"}, own),
        ("word_counts", {"view": "Search"}, {"files": [table]}),
        ("word_counts", {"view": "TF-IDF", "cells": "Similarity"}, {"files": [NEWS]}),
        ("word_counts", {"view": "Reweighting"}, {"corpus-files:corpus": [NEWS]}),
        ("word2vec", {}, {"model-file": [saved]}),
    ]:
        rerun(open_page(page, settings, files=files), *(file for each in files.values() for file in each))


def test_a_hub_models_program(open_page, rerun, hub_model):
    name = hub_model("distilbert/distilgpt2")
    run = open_page("word_vectors", {"vectors": "hub", "vectors-model": name})
    assert list(run.models) == [name]
    rerun(run)


def test_a_lasso_lasts_as_long_as_its_vectors(open_page):
    run = open_page("word_vectors", {"only": "5 6 7", "word": ""})
    assert len(on_map(run.change({"3d": True}))["word"]) == 3
    run = run.change({"vectors": "news"})
    assert "only" not in run.view and len(on_map(run)["word"]) > 3


def test_a_clicked_row_is_told_from_its_twin(open_page, rerun):
    run = open_page(
        "word_vectors", {"vectors": "file", "word": "b", "row": 2}, files={"vectors-files": [TWINS]}
    )
    assert "word=2" in run.python
    rerun(run, TWINS)


@pytest.mark.parametrize(
    ("page", "settings", "pick", "change"),
    [
        ("word_counts", {"view": "TF-IDF"}, "weight-row", {"documents": "a b\nb c"}),
        ("word_counts", {"view": "TF-IDF", "cells": "Similarity"}, "cosine-row", {"source": "news"}),
        ("word_counts", {"view": "TF-IDF", "source": "news"}, "document", {"source": "typed"}),
        ("word_counts", {"view": "Search"}, "result", {"query": "cat"}),
        ("word_counts", {"view": "One-hot"}, "first", {"one-hot": "cat dog"}),
        ("word2vec", {"view": "One update"}, "pair", {"text": "one two three four"}),
        ("word2vec", {"view": "GloVe", "corpus": "Toy sentences"}, "pair", {"window": 2}),
        ("word_vectors", {"view": "Evaluation", "commonest": 3000}, "category", {"test": "SimLex-999"}),
    ],
)
def test_a_pick_goes_with_its_input(open_page, page, settings, pick, change):
    run = open_page(page, settings | {pick: 2})
    assert pick in run.change().view and pick not in run.change(change).view


def test_the_maps_csv_has_each_word_once_at_its_own_place(open_page):
    words, x, y, groups = on_map(open_page("word_vectors")).values()
    projection = nlpviz.load("vectors").project(words)
    assert len(set(words)) == len(words) == 43 and list(groups) == projection.clusters(5)
    np.testing.assert_allclose(np.transpose([x, y]), projection.points, atol=1e-6)


def test_a_small_set_is_compared_on_the_words_that_both_know():
    found = nlpviz.compare_vectors(nlpviz.read_vectors(VECTORS), nlpviz.load("vectors"), "sea")
    assert set(found.near[0]) == set(found.near[1]) == {"sun", "moon", "star", "sky", "air"}


def test_gloves_weight_is_drawn_from_zero_though_every_pair_is_common(open_page):
    figure = open_page("word2vec", {"view": "GloVe", "corpus": "Toy sentences"}).figures["fit"].figures[0]
    x, f = figure.data[0].x, figure.data[0].y
    assert (x[0], x[-1]) == (0, 20) and np.interp([0, 5, 10], x, f) == pytest.approx([0, 0.5**0.75, 1])
