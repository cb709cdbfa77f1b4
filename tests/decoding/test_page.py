import json
from xml.etree import ElementTree

import pytest

from nlpviz import plot
from nlpviz.decoding.figures.labels import huge
from nlpviz.decoding.searches import METHODS, decode
from nlpviz.pages.decoding.guide import GUIDE

LOSES, BOUND, HOT, SHORT = (experiment.settings for experiment in GUIDE.experiments)


def test_greedy_search_loses(open_page):
    greedy, _, beam, exhaustive = open_page("decoding", LOSES).figures["four"].table["log p"]
    assert exhaustive >= beam - 1e-4 > greedy + 0.1


def test_a_few_calls_prove_the_best_output(open_page):
    words = open_page("decoding", BOUND).figures["main"].captions[-1].split()
    assert words[:2] == ["Proved", "after"]
    assert int(words[2]) < 100


def test_hot_samples_fall_apart(open_page):
    hot, usual = (
        open_page("decoding", {**HOT, "temperature": t}).figures["samples"].frames.figures[1].table["log p"]
        for t in (HOT["temperature"], 1)
    )
    assert sum(hot) < 3 * sum(usual)


def test_a_language_models_likeliest_ending_is_short(open_page):
    four = open_page("decoding", SHORT).figures["four"]
    greedy, *_, exhaustive = four.table["output"]
    assert "ruled out all but one" in four.body
    assert len(exhaustive.split()) <= min(3, len(greedy.split()) - 1)


@pytest.mark.parametrize(
    ("count", "written"),
    [(1234, "1,234"), (999 * 10**45, "1.0 × 10⁴⁸"), (2 * 10**400, "2.0 × 10⁴⁰⁰")],
    ids=range(3),
)
def test_huge_counts_are_rounded_properly(count, written):
    assert huge(count) == written


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "settings", [{}, {"width": 20, "budget": 1}, {"budget": 60, "model": "lm"}, {"max_length": 1}]
)
def test_every_tree_draws_its_winner_and_the_ancestors_of_every_branch(method, settings):
    found = decode("Je n'en ai <b> aucune idée.", method=method, **settings)
    figure = plot(found)
    marks = ElementTree.fromstring(f"<svg>{figure.frames.figures[0].body}</svg>").iterfind(".//*[@data-pick]")
    drawn = {tuple(json.loads(mark.get("data-pick"))) for mark in marks}
    assert found.search.best.tokens in drawn
    assert all(y[:-1] in drawn | {()} for y in drawn)
    assert len(figure.table["branch"]) == len(found.branches) - 1  # drawn or not


def test_an_output_that_the_length_limit_stops_is_marked_as_cut(open_page):
    settings = {"text": "Je ne sais pas pourquoi elle est partie si tôt.", "length": 3}
    tree = open_page("decoding", settings).figures["main"]
    assert "cut" in tree.table["fate"] and "finished" not in tree.table["fate"]
    assert "✓" not in "".join(part.body for part in tree.frames.figures) and "is cut" in tree.captions[-1]
    four = open_page("decoding", settings | {"view": "Side by side"}).figures["four"]
    assert four.table["cut by the length limit"][0] == "yes" and "(cut)" in four.body
    assert "cut" not in plot(decode("Il pleut.", method="greedy")).table["fate"]


def test_the_sum_of_a_long_branch_wraps_and_adds_up():
    found = decode(
        "Quand il pleut, mon père reste à la maison et lit des livres avec ses amis et son vieux chien."
    )
    drawing = plot(found, "sum")
    assert len(drawing.table["token"]) > 15 and drawing.width == 940 and drawing.height > 60
    assert sum(drawing.table["log p"]) == pytest.approx(found.log_p)


@pytest.mark.parametrize("page", ["decoding", "attention"])
def test_english_typed_into_a_french_model_is_named(open_page, page):
    run = open_page(page, {"text": "The animal didn't cross the street because it was too tired."})
    assert "looks like English" in run.notes[0]
    assert not any("French" in note for note in run.change({"text": "Mozart est né à Salzbourg."}).notes)


def test_a_picked_branch_lasts_as_long_as_its_text_and_model(open_page):
    first = decode("Il pleut.").search.best.tokens[0]
    for other in ({"text": "Il neige."}, {"model": "translator-plain"}):
        run = open_page("decoding", {"text": "Il pleut.", "branch": first})
        assert run.equations and run.change({"width": 5}).equations
        assert not run.change(other).equations


@pytest.mark.parametrize("view", ["Tree", "Side by side", "Sampling"])
def test_a_hub_model_is_named_and_its_program_runs(open_page, hub_model, same_figures, view):
    name = hub_model("distilbert/distilgpt2")
    run = open_page("decoding", {"view": view, "model": "other", "length": 2, "budget": 30})
    assert list(run.models) == [name]
    same_figures(run)


def test_the_csv_of_sampling_holds_the_bars_too(open_page):
    bars = open_page("decoding", {"view": "Sampling", "top-k": 1}).figures["samples"].frames.figures[0].table
    assert [q == 1 for q in bars["drawn from"]] == [drawn == "yes" for drawn in bars["was drawn"]]


def test_a_rare_token_that_was_drawn_is_not_shown_as_impossible(open_page):
    bars = (
        open_page("decoding", {"view": "Sampling", "temperature": 2.0}).figures["samples"].frames.figures[0]
    )
    assert min(bars.table["the model's p"]) < 0.0005
    assert ">0.000<" not in bars.body
