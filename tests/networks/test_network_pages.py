import pytest

from nlpviz.io import models
from nlpviz.io.files import Upload
from nlpviz.networks.conll import to_conll
from nlpviz.networks.corpora import UNER, universal_ner
from nlpviz.networks.learning import score_tagger
from nlpviz.pages.backprop import guide as backprop
from nlpviz.pages.window_classifier import guide as window_classifier
from nlpviz.pages.window_classifier.choices import OWN

SHARED, MARGIN, LOG, LINE = (each.settings for each in backprop.GUIDE.experiments)
TWO_KINDS, NEW_NAMES, RETRAINING, VECTORS = (each.settings for each in window_classifier.GUIDE.experiments)


def column(drawing, name, by="node"):
    return dict(zip(drawing.table[by], drawing.table[name], strict=True))


def test_a_shared_weight_gets_the_sum_of_its_uses(open_page):
    stepper = open_page("backprop", SHARED).figures["main"]
    shares = [
        text.split("w gets")[1].split(",")[0].split("= ")[1] for text in stepper.captions if "w gets" in text
    ]
    assert len(shares) == 2
    assert sum(map(float, shares)) == pytest.approx(column(stepper.frames, "gradient")["w"], abs=0.002)


def test_a_met_margin_gives_no_gradient(open_page):
    graph = open_page("backprop", MARGIN).figures["main"].frames
    assert column(graph, "value")["s"] - column(graph, "value")["sc"] > 1
    assert [column(graph, "gradient")[name] for name in "uwb"] == [0, 0, 0]


def test_a_log_of_zero_is_shown_at_its_node(open_page):
    stepper = open_page("backprop", LOG).figures["main"]
    assert "log of zero" in stepper.frames.body
    assert stepper.captions[-1].endswith("log(p) = log(0).")


def test_descent_fits_the_line(open_page):
    last = column(open_page("backprop", LINE).figures["descent"].frames[-1], "value")
    assert (last["w"], last["b"]) == pytest.approx((2, 1), abs=0.05)


@pytest.mark.parametrize("view", ["Flow", "Check", "Build and feed", "Descent"])
def test_odd_expressions_open(open_page, view):
    for expression in ("x", "3", "x x", "1/(x - x)", "x" + " + x" * 200):
        run = open_page("backprop", {"view": view, "expression": expression, "stage": "run"})
        assert run.figures or (view == "Check" and len(run.errors) == 1)


def test_context_decides_the_kind(open_page):
    table = open_page("window_classifier", TWO_KINDS).figures["text"].table
    kinds = [tag[2:] for word, tag in zip(table["word"], table["tag"], strict=True) if word == "Jordan"]
    assert kinds == ["LOC", "PER"]


def test_names_without_vectors_are_found(open_page):
    tags = column(open_page("window_classifier", NEW_NAMES).figures["text"], "tag", by="word")
    assert (tags["Zorblat"][2:], tags["Quenvik"][2:]) == ("PER", "LOC")
    assert not any(name in models.load("vectors") for name in ("Zorblat", "Quenvik"))


def test_retraining_on_little_data_does_harm(open_page):
    cosine, frozen, retrained = (
        note.split(": ")[-1] for note in open_page("window_classifier", RETRAINING).notes[-4:-1]
    )
    before, after = map(float, cosine.split(" → "))
    assert after < before - 0.05
    assert float(retrained) < float(frozen)


def test_random_vectors_are_far_worse(open_page):
    skip_gram, _, random = open_page("window_classifier", VECTORS).figures["vectors"].data[0].x
    assert skip_gram > random + 20


def test_it_trains_on_an_upload_and_the_other_tabs_use_the_result(open_page, split):
    files = {"tagged": [Upload("mine.conll", to_conll(split.train).replace("ORG", "FIRM").encode())]}
    settings = {"view": "Train", "data": "upload", "steps": 100, "hidden": 0, "loss": "max-margin"}
    run = open_page("window_classifier", settings, files=files, press="train")
    assert float(next(note for note in run.notes if note.startswith("Held-out F1")).split()[-1]) > 80

    from nlpviz.ui.visitors import VISITORS

    held = {OWN: VISITORS["test"].held[OWN]}
    for view in ("Window", "Backward"):
        run = open_page("window_classifier", {"view": view, "tagger": "own"}, held=held)
        assert "B-FIRM" in run.figures["text"].table["tag"]


def test_the_bundled_tagger_scores_what_its_card_says(data):
    data(UNER["test"])
    f1 = score_tagger(models.load("ner"), universal_ner("test")).f1[-1]
    assert f1 == pytest.approx(models.card("ner")["scores"]["entity F1"], abs=0.2)
    assert f1 >= 70


def test_numbers_at_the_edge_of_overflow_draw_without_warnings(open_page, recwarn):
    settings = {"expression": "-(x) y", "values": "x = 1e308, y = 1", "rate": 3.0, "placeholders": "[]"}
    for view in ("Flow", "Descent"):
        assert open_page("backprop", settings | {"view": view}).figures
    assert not [each for each in recwarn if each.category is RuntimeWarning]
