"""What the shell does so that no view disagrees with itself."""

import json

from nlpviz import draw
from nlpviz.draw.export import write_html


def python(tab):
    return tab.settle().page.inner_text(".st-key-section-python")


def test_the_python_follows_picks_made_in_the_browser_and_can_be_copied(tab):
    tab.open("gates").page.get_by_label("Unit", exact=True).fill("17")
    assert "unit=17" in python(tab.press("Show the Python"))
    tab.page.get_by_label("Unit", exact=True).fill("18")
    tab.page.get_by_label("Step on").click()
    assert "unit=18, step=13" in python(tab)
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.locator(".st-key-section-python").get_by_role("button").click()
    assert tab.page.evaluate("navigator.clipboard.readText()").startswith("import nlpviz")


def test_a_pick_lasts_as_long_as_what_it_points_into(tab):
    tab.open("gates", {"main.unit": 17, "main.step": 30})
    assert tab.settings == {"model": "lstm", "main.unit": "17", "main.step": "30"}
    assert "main.step" not in tab.type("text", "Another text, for the same network, and as long.").settings
    assert tab.settings["main.unit"] == "17"
    assert "main.unit" not in tab.press("GRU").settings and "Model: char-gru" in tab.text


def test_back_restores_typed_text_within_a_page_and_between_pages(tab):
    tab.open("gates").type("text", "My own words.").press("Examples")
    tab.page.get_by_role("menuitem", name="Names and brackets").click()
    assert "Darcy" in tab.settle().settings["text"]
    tab.page.locator(".nlpviz-experiments summary").nth(1).click()
    tab.press("I have no idea").page.go_back()
    assert "Darcy" in tab.settle().control("text").locator("input").input_value()
    tab.page.go_back()
    assert tab.settle().control("text").locator("input").input_value() == "My own words."
    tab.press("Lessons").page.go_back()
    assert tab.settle().settings["text"] == "My own words."


def test_a_result_is_marked_while_the_controls_no_longer_give_it(tab):
    tab.open("gates", {"view": "Train", "steps": 100}).control("train").get_by_role("button").click()
    tab.figure("learnt").wait_for()
    outdated = tab.page.locator("[data-outdated]")
    assert not outdated.count() and tab.settle().select("cell", "GRU").settings["cell"] == "gru"
    assert outdated.count() == 1 and "earlier settings" in tab.text
    assert "earlier settings" not in tab.select("cell", "LSTM").text and not outdated.count()


def test_every_save_as_html_gives_a_file(tab):
    tab.open("gates")
    for _ in range(2):
        with tab.page.expect_download() as download:
            tab.press("Save as HTML")
        assert "Model: char-lstm (bundled)" in download.value.path().read_text("utf-8")


def test_the_code_is_read_from_its_file(tab):
    assert "class LSTMCell" in tab.open("gates").press("The code").page.inner_text(".st-key-section-code")


def test_a_zoom_is_in_the_link_until_it_is_reset(tab):
    def x_range():
        return tab.page.locator(".js-plotly-plot").first.evaluate("(plot) => plot.layout.xaxis.range")

    box = tab.open("gradients", view="Through time").page.locator(".nsewdrag").first.bounding_box()
    whole, (x, y) = x_range(), (box["x"] + box["width"] / 3, box["y"] + box["height"] / 3)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 120, y + 90, steps=4)
    tab.page.mouse.up()
    (kept,) = (json.loads(text) for key, text in tab.settle().settings.items() if ".zoom" in key)
    tab.page.reload()
    assert tab.settle() and x_range() == kept["xaxis"] != whole
    tab.page.locator("[data-title='Show all']").first.dispatch_event("click")
    assert not [key for key in tab.settle().settings if ".zoom" in key] and x_range() == whole


def test_a_csv_has_a_table_for_each_pair_of_axes_and_each_panel(tab, tmp_path):
    two_axes = draw.chart(
        {"x": [1, 2], "y": [30, 40], "name": "missed"},
        {"x": [1, 2], "y": [5, 6], "name": "alarms", "yaxis": "y2"},
        alt="Errors",
        x="Threshold",
        y="Missed",
        yaxis2={"title": {"text": "Alarms"}, "overlaying": "y"},
    )
    write_html(draw.Panels([two_axes, draw.bars(["<a>"], [0.5], alt="Bars", value="p")]), tmp_path / "a.html")
    tab.page.goto((tmp_path / "a.html").as_uri())
    with tab.page.expect_download() as download:
        tab.page.wait_for_selector("[data-drawn]").query_selector("text=CSV").dispatch_event("click")
    assert download.value.path().read_text("utf-8-sig").split("\n\n") == [
        "Threshold and Missed\nseries,Threshold,Missed\nmissed,1,30\nmissed,2,40",
        "Threshold and Alarms\nseries,Threshold,Alarms\nalarms,1,5\nalarms,2,6",
        "Bars\nseries,label,p\np,<a>,0.5\n",
    ]


def test_a_list_shows_its_options_new_label(tab):
    tab.open("word2vec", view="One update").type("text", "Bees make sweet honey all through the summer.")
    assert "cat" not in tab.control("pair").locator("input").input_value() + tab.control("pair").inner_text()
