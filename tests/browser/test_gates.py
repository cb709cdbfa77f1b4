import csv
import io
from xml.etree import ElementTree

import pytest

from nlpviz import gates

TEXT = "the dog saw <b> & the dog {cell}"


def test_choosing_a_unit_and_a_step_shows_the_models_numbers(tab, data):
    tab.open("gates", text=TEXT, value="forget")
    tab.figure().get_by_label("Unit", exact=True).fill("40")
    tab.figure().locator("[data-time='6']").click()
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.press("ArrowDown")
    tab.settle()
    assert (tab.settings["main.unit"], tab.settings["main.step"]) == ("41", "7")

    values = gates(TEXT).values
    rows = list(csv.DictReader(io.StringIO(tab.save("main", "CSV").decode("utf-8-sig"))))
    assert "".join(row["token"] for row in rows) == TEXT
    assert [float(row["unit 41"]) for row in rows] == pytest.approx(values["forget"][:, 41], abs=0.0051)

    tab.view("Cell")
    drawn = "".join(ElementTree.fromstring(tab.save("main", "SVG")).itertext()).replace("−", "-")
    f, i, new, c = (values[name][:, 41] for name in ("forget", "input", "candidate", "cell"))
    assert TEXT in drawn
    assert f"= {f[7]:.2f} · {c[6]:.2f} + {i[7]:.2f} · {new[7]:.2f} = {c[7]:.2f}" in drawn

    tab.upload("text-file", data("books/alice.txt"))
    assert "Only the first 2,000" in tab.text

    tab.open("gates", view="Find units", text=TEXT)
    for position in (4, 6):
        tab.figure("ranking").locator(f"[data-pick='{position}']").click()
        tab.settle()
    assert (tab.settings["from"], tab.settings["to"]) == ("4", "6")


def test_cell_opens_on_the_unit_found_whatever_was_picked_before(tab):
    tab.open("gates", model="gru", track="inside quotes")
    for _ in range(2):
        tab.figure().get_by_label("Unit", exact=True).fill("40")
        tab.settle().view("Find units").view("Cell")
        assert tab.figure().get_by_label("Unit", exact=True).input_value() == "187"
    tab.page.reload()
    assert tab.settle().figure().get_by_label("Unit", exact=True).input_value() == "187"
