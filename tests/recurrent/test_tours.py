"""The numbers that the Sequences chapter's tours and lecture quote are those of their views."""

import re

import numpy as np
import pytest

import nlpviz
from nlpviz.core.places import ASSETS
from nlpviz.course.lessons import read_lesson
from nlpviz.draw import Drawing, Panels, Scripted, Stepper
from nlpviz.io import models

QUOTED = {  # a step of a tour -> numbers that must be both in its caption and in its view
    "language_models": {1: "0.73", 2: "7.1", 4: "0.717 1.64", 6: "11 0.083", 7: "0.65 0.43 0.062 0.48",
                        8: "0.062 15 0.78 11", 10: "19"},
    "gates": {3: "0.24", 4: "0.24 1.04 0.66 0.09", 5: "0.85 0.09 0.43 0.99 0.35 0.59 0.20", 6: "0.99 0.01",
              7: "0.83 0.35 0.98 0.75", 8: "11 0.96", 9: "1.7 9.5"},
    "gradients": {3: "0.109 0.998 0.328 0.036", 4: "0.712 0.087 0.893 0.558 0.389 0.217", 5: "0.253",
                  6: "0.636 0.283 0.253", 7: "0.86 0.00015", 10: "0.258 0.970 1.004 0.097 2.053"},
    "sentiment": {1: "0.869", 2: "1.95 0.125", 3: "1.89 1.58 0.31 0.58", 5: "0.87 0.39 1.6", 8: "47"},
}  # fmt: skip


def words_and_numbers(figure, view):
    """All that a figure writes or plots; of a gates figure, the chosen unit at the chosen step."""
    if isinstance(figure, Stepper):
        return words_and_numbers(figure.frames, view)
    if isinstance(figure, Panels):
        return " ".join(words_and_numbers(each, view) for each in figure.figures)
    if isinstance(figure, Drawing):
        return " ".join(re.findall(r">([^<]+)</text>", figure.body))
    if isinstance(figure, Scripted):
        t, unit = int(view["main.step"]), int(view["main.unit"])
        values = figure.data["values"]
        old = values.get("cell", values.get("hidden", values[figure.data["shown"]]))[t - 1, unit]
        return str([x / 100 for x in (old.item(), *(each[t, unit].item() for each in values.values()))])
    ends = [
        each.x[0] if each.type == "bar" else each.y[-1]
        for each in figure.data
        if each.type != "heatmap" and len(each.y)
    ]
    return f"{figure.layout.title.text} {' '.join(f'{x:.6f}' for x in ends)}"


@pytest.mark.parametrize(("page", "step"), [(page, step) for page in QUOTED for step in QUOTED[page]])
def test_a_tours_numbers_are_on_screen(open_page, page, step):
    view = read_lesson(ASSETS / f"tours/{page}.json").views[step - 1]
    run = open_page(page, view.settings)
    text = " ".join(
        [*run.notes, *(words_and_numbers(each, run.view) for each in list(run.figures.values())[:1])]
    )
    shown = np.array(re.findall(r"\d+(?:\.\d+)?", text), float)
    for quoted in QUOTED[page][step].split():
        assert quoted in view.caption
        assert np.abs(shown - float(quoted)).min() <= 0.501 * 10 ** -len(quoted.partition(".")[2]), quoted


def test_the_claims_in_words(open_page):
    assert 5e5 < nlpviz.gradient_flow("rnn", scale=3).gradient[-1] < 2e6
    cell = open_page("gates", {"value": "cell"}).figures["main"].frames.data["values"]["cell"][:, 11]
    assert cell[58] > 0 > cell[60:150].max()
    assert abs(nlpviz.verdict("The film is not good.").occlusion[4]) < 0.05
    assert round(models.card("sentiment")["scores"]["SST-2 test accuracy (%)"]) == 87
    assert round(nlpviz.ngram_sparsity(nlpviz.lstm_text()).tokens, -3) == 54_000


def test_no_gradient_reaches_the_steps_before_the_last_cut(open_page):
    table = open_page("gradients", {"last": True, "cut": 3}).figures["unrolled"].table
    terms = np.array([values for name, values in table.items() if name.startswith("term")])
    assert not terms[:, :3].any() and terms[:, 3:].all()
