import json

import pytest


def test_search_click_lasso_and_upload(tab, data):
    tab.open("word_vectors").type("word", "brazil")
    assert "argentina" in tab.figure().text_content()

    tab.figure().locator("[data-pick='\"argentina\"']").click()
    assert tab.settle().settings["word"] == "argentina"

    box = tab.figure().locator(".nsewdrag").bounding_box()
    corners = [
        (box["x"] + x * box["width"], box["y"] + y * box["height"])
        for x, y in ((0.01, 0.02), (0.5, 0.02), (0.5, 0.98), (0.01, 0.98))
    ]
    tab.page.mouse.move(*corners[0])
    tab.page.mouse.down()
    for corner in corners[1:]:
        tab.page.mouse.move(*corner, steps=3)
    tab.page.mouse.up()
    isolated = tab.settle().settings["only"].split()
    assert 2 < len(isolated) < 40 and f"{len(isolated)} words" in tab.figure().text_content()

    tab.open("word_vectors", vectors="file").upload(
        "vectors-files", data("vector-formats/euclidean_vectors.bin")
    )
    assert "Nearest of all 2,747" in tab.figure().text_content()
    assert tab.errors == []


def drag(tab, area, start, end):
    box = area.bounding_box()
    tab.page.mouse.move(box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"], steps=2)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + end[0] * box["width"], box["y"] + end[1] * box["height"], steps=5)
    tab.page.mouse.up()
    return tab.settle().settings["main.zoom1"]


def test_a_zoom_outlasts_a_pick_and_a_link_but_not_its_words(tab):
    def x_range():
        return tab.figure().locator(".js-plotly-plot").evaluate("plot => plot.layout.xaxis.range")

    tab.open("word_vectors", lasso=0, words="Five themes")  # to which the searched word, japan, is added
    zoom = drag(tab, tab.figure().locator(".nsewdrag"), (0.02, 0.02), (0.7, 0.98))
    zoomed = pytest.approx(json.loads(zoom)["xaxis"], abs=1e-4)
    places = tab.figure().locator(".point").evaluate_all("all => all.map(p => p.getBoundingClientRect())")
    area = tab.figure().locator(".nsewdrag").bounding_box()
    x, y = next((p["x"] + 4, p["y"] + 4) for p in places[::-1] if 9 < p["x"] - area["x"] < area["width"] - 9)
    tab.page.mouse.move(x, y, steps=2)
    tab.page.wait_for_timeout(200)
    tab.page.mouse.click(x, y)
    assert "word" in tab.settle().settings and tab.settings["main.zoom1"] == zoom and x_range() == zoomed

    tab.open("word_vectors", tab.settings)
    assert x_range() == zoomed
    assert "main.zoom1" not in tab.select("words", "Countries").settings and x_range() != zoomed


def test_a_turned_cube_outlasts_a_pick_and_a_link(tab):
    def eye():
        return tab.figure().locator(".js-plotly-plot").evaluate("plot => plot.layout.scene.camera.eye")

    tab.open("word_vectors", {"3d": 1})
    zoom = drag(tab, tab.figure().locator("canvas").first, (0.1, 0.5), (0.3, 0.6))
    turned = pytest.approx(json.loads(zoom)["camera"]["eye"], abs=1e-3)
    tab.figure().locator("[data-pick='\"korea\"']").click()
    assert tab.settle().settings["word"] == "korea" and eye() == turned
    tab.open("word_vectors", tab.settings)
    assert eye() == turned


def test_vectors_and_labels_each_have_a_slot_and_a_summary(tab, tmp_path):
    (vectors := tmp_path / "v.txt").write_text("1 0 0\n0 1\n0 1 0\n1 1 0\n")
    (labels := tmp_path / "l.tsv").write_text("sun\tsoleil\nsea\tmer\nmoon\tlune\nsky\tciel\n")
    tab.open("word_vectors", vectors="file").upload("vectors-files", vectors).upload("labels", labels)
    assert "Line 2 is not 3 numbers" in tab.text and "which column holds the words" in tab.text
    words = tab.select("labels-names", "column 2").figure().text_content()
    assert "lune" in words and "mer" not in words
