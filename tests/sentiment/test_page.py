import numpy as np
import pytest

from nlpviz.io.files import Upload
from nlpviz.pages.sentiment.guide import GUIDE
from nlpviz.ui import visitors

NEGATION, OPPOSITES, SARCASM, GADGETS = (experiment.settings for experiment in GUIDE.experiments)


def test_not_turns_the_verdict(open_page):
    good, not_good = open_page("sentiment", NEGATION).figures["edit"].figures[0].table["P(positive)"]
    assert not_good < 0.5 < good


def test_bad_is_near_good_only_before_training(open_page):
    before, after = open_page("sentiment", OPPOSITES).figures["vectors"].figures[1].figures
    assert "bad (−)" in before.layout.yaxis.ticktext
    assert "bad (−)" not in after.layout.yaxis.ticktext


def test_sarcasm_is_missed(open_page):
    text = open_page("sentiment", SARCASM).figures["verdict"].figures[0]
    effects = dict(zip(text.table["token"], text.table["occlusion"], strict=True))
    assert text.alt.startswith("Positive")
    assert min(effects["perfect"], effects["enjoy"]) > 0


def test_gadget_reviews_are_often_misjudged(open_page):
    confusion = np.array(open_page("sentiment", GADGETS).figures["scored"].figures[0].data[0].z)
    assert confusion.trace() < 0.75 * confusion.sum()


def test_a_trained_classifier_serves_the_other_tabs(open_page):
    settings = {"view": "Your file", "do": "train", "steps": 100}
    assert "trained" in open_page("sentiment", settings, press="train").figures
    own = {"text": "This kettle is cheap and completely predictable.", "classifier": "own"}
    run = open_page("sentiment", own, held=visitors.VISITORS["test"].held)
    assert run.figures["verdict"].figures[0].alt.startswith("Positive")


def test_a_file_without_labels_is_scored_but_not_trained_on(open_page):
    files = {"reviews": [Upload("lines.txt", b"Lovely.\nAwful.\n")]}
    assert sum(open_page("sentiment", GADGETS, files=files).figures["scored"].data[0].y) == 2
    assert (
        "Training needs"
        in open_page("sentiment", {**GADGETS, "do": "train"}, files=files, press="train").errors[0]
    )


@pytest.mark.parametrize("settings", [{}, {"view": "Inside"}, {"view": "Inside", "part": "importance"}])
@pytest.mark.parametrize("text", ["🙂", "not bad . " * 140], ids=["short", "long"])
def test_odd_texts_draw(open_page, settings, text):
    run = open_page("sentiment", settings | {"text": text})
    assert run.figures
    assert not run.errors


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("r.tsv", b'"nice film\tpos\ndull\tneg\n', {'"nice film', "dull"}),
        ("r.txt", b"null\nnan\nNA\n", {"null", "nan", "NA"}),
    ],
)
def test_stray_quotes_and_words_like_missing_values_reach_the_table(open_page, name, content, texts):
    run = open_page("sentiment", GADGETS, files={"reviews": [Upload(name, content)]})
    assert set(run.tables[0]["text"]) == texts
