import numpy as np
import pytest

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.io.store import pack
from nlpviz.language.opening import mixture, saving, two_steps
from nlpviz.language.sparsity import sparsity
from nlpviz.pages.language_models.guide import GUIDE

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
    results += [saving(model, "a", tokens=4), counts.explain([], "b"), sparsity("a b c\n" * 9, "mle")]
    assert all(result._repr_html_() for result in results)


def test_an_unseen_history_has_a_distribution_on_the_page(open_page):
    view = {"model": "ngrams", "corpus": "typed", "typed": "red fox runs", "text": "fox red runs"}
    assert sum(open_page(PAGE, view).figures["surprise"].figures[1].data[0].x) == pytest.approx(1)


def test_a_long_file_is_scored_whole_and_sent_in_part(open_page):
    text = "the dog saw the dog\n" * 2000
    run = open_page(PAGE, files={"text-file": [Upload("long.txt", text.encode())]})
    assert f"= {nlpviz.load('lm').perplexity(text):,.1f}" in run.notes[1]
    assert len(run.figures["surprise"].figures[0].table["token"]) == 60
    assert [button.label for button in run.app.main.get("download_button")] == ["Save every token's surprise"]
