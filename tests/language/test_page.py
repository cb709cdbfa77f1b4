import numpy as np
import pytest

import nlpviz
from nlpviz import mixture, ngram_sparsity, time_softmax, two_steps
from nlpviz.io.files import Upload
from nlpviz.io.store import pack
from nlpviz.pages.language_models.guide import GUIDE
from tests.recurrent.test_pages import assert_python_draws

PAGE = "language_models"
SMOOTHING, SPARSITY, GRAMMAR, NAME = (experiment.settings for experiment in GUIDE.experiments)


def test_only_smoothing_gives_a_finite_perplexity(open_page):
    for smoothing, finite in (("mle", False), ("kneser-ney", True)):
        run = open_page(PAGE, {**SMOOTHING, "smoothing": smoothing})
        assert np.isfinite(run.figures["counts"].figures[0].table["bits"]).all() == finite
        assert run.figures["counts"].figures[1].alt.endswith("probability of 0.") != finite


def test_most_five_grams_are_unseen(open_page):
    size, unseen, _ = open_page(PAGE, SPARSITY).figures["growth"].figures
    assert (np.diff(size.data[0].y) > 0).all()
    assert unseen.data[0].y[-1] > 90


def test_the_network_prefers_agreement(open_page):
    table = open_page(PAGE, GRAMMAR).figures["compare"].table
    bits = np.bincount(table["text"], table["bits"])
    assert table["token"][2] == "were"
    assert bits[2] - bits[1] > np.log2(10)


def test_the_pointer_supplies_the_name(open_page):
    text, bars = open_page(PAGE, NAME).figures["pointer"].figures
    row = bars.layout.yaxis.ticktext.index("▸ walker")
    assert text.table["token"][np.argmax(text.table["attention"][:-1])] == "walker"
    assert bars.data[1].x[row] > 5 * bars.data[0].x[row]


def test_an_uploaded_corpus_and_its_saved_model_give_the_same_view(open_page):
    corpus, view = (
        Upload("fox.txt", b"red fox runs"),
        {"view": "N-grams", "sentence": "red owl runs", "corpus": "file"},
    )
    counted = open_page(PAGE, view, files={"corpus-file": [corpus]})
    saved = Upload("fox.safetensors", pack(nlpviz.train_ngrams(corpus).to_stored()))
    assert "Scored as <unk>: 1 of 4 tokens" in counted.notes
    assert open_page(PAGE, view, files={"model-file": [saved]}).drawn == counted.drawn


@pytest.mark.parametrize("view", ["Surprise", "Classes", "Pointer"])
@pytest.mark.parametrize(
    ("text", "at"), [("🙂", 99), ("the dog saw the dog " * 200, 700)], ids=["short", "long"]
)
def test_odd_texts_and_positions_draw(open_page, view, text, at):
    run = open_page(PAGE, {"view": view, "text": text, "at": at, "opened": 64})
    assert run.figures
    assert not run.errors


def test_every_result_draws_itself():
    model, counts = nlpviz.load("lm-pointer"), nlpviz.train_ngrams(Upload("c.txt", b"a b"), 5, "add-k")
    results = [model.surprise("a"), model.next_words("a"), two_steps(model, ""), mixture(model, "")]
    results += [
        time_softmax(model, "a", tokens=4),
        counts.explain([], "b"),
        ngram_sparsity("a b c\n" * 9, "mle"),
    ]
    results += [model.rank(["a", "b"]), model.samples(length=2), model.expected(results[0], 0)]
    assert all(result._repr_html_() for result in results)


def test_an_unseen_history_has_a_distribution_on_the_page(open_page):
    view = {"model": "ngrams", "corpus": "typed", "typed": "red fox runs", "text": "fox red runs"}
    assert sum(open_page(PAGE, view).figures["surprise"].figures[1].data[0].x) == pytest.approx(1)


def test_a_long_file_is_scored_whole_and_sent_in_part(open_page):
    text = "the dog saw the dog\n" * 2000
    run = open_page(PAGE, files={"text-file": [Upload("long.txt", text.encode())]})
    assert f"= {nlpviz.load('lm').perplexity(text):,.1f}" in run.notes[1]
    assert len(run.figures["surprise"].figures[0].table["token"]) == 60
    assert [button.label for button in run.app.main.get("download_button")][-1:] == [
        "Save every token's surprise"
    ]


@pytest.mark.parametrize(
    ("view", "files", "named"),
    [
        ({"view": "N-grams", "corpus": "file"}, {"corpus-file": ["a.txt"]}, "3-grams (a.txt; Kneser-Ney)"),
        (
            {"view": "N-grams", "corpus": "file", "part": "growth"},
            {"corpus-file": ["a.txt"]},
            "5-grams (a.txt",
        ),
        ({"view": "N-grams", "corpus": "typed"}, {"sentence-file": ["a.txt"]}, "Typed here"),
        ({"view": "N-grams", "corpus": "wikitext", "order": 1}, {}, "WikiText-2"),
        (
            {"view": "Generate", "model": "ngrams"},
            {"model-file": ["a.safetensors"]},
            "the file a.safetensors",
        ),
        ({"at": 7000}, {"text-file": ["a.txt"]}, "lm (bundled)"),
    ],
)
def test_the_python_runs_on_the_users_own_files(open_page, data, tmp_path, monkeypatch, view, files, named):
    data("wikitext-2/train.txt.gz")
    monkeypatch.chdir(tmp_path)
    nlpviz.write_file("the dog saw the dog\n" * 2000, "a.txt")
    nlpviz.save(nlpviz.train_ngrams("a.txt"), "a.safetensors")
    run = open_page(PAGE, view, files=files)
    assert_python_draws(run, monkeypatch)
    (model,) = run.models
    assert named in model


@pytest.mark.parametrize(
    ("view", "box", "picks"),
    [
        ("Surprise", "text", {"at": "2"}),
        ("Pointer", "text", {"at": "2"}),
        ("Classes", "text", {"at": "2", "opened": "5"}),
        ("N-grams", "sentence", {"word": "2"}),
    ],
)
def test_a_position_goes_with_its_text(open_page, view, box, picks):
    run = open_page(PAGE, {"view": view, **picks})
    assert picks.items() <= run.view.items()
    assert not picks.keys() & run.change({box: "Another text, and long enough."}).view.keys()


def test_a_measured_saving_is_marked_under_another_network(open_page):
    run = open_page(PAGE, {"view": "Classes"}, press="saving")
    assert not run.stale and not run.change({"at": 1}).stale
    assert run.change({"network": "lm-rnn"}).stale


def test_a_position_outside_the_text_is_refused():
    with pytest.raises(nlpviz.InputError, match="no token 2"):
        two_steps(nlpviz.load("lm"), "a", at=2)


def test_a_link_records_the_corpus_and_the_smoothing(open_page):
    assert open_page(PAGE, {"view": "N-grams"}).implied == {"corpus": "written", "smoothing": "kneser-ney"}
