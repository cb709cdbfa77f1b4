"""What every page gets from the shell, in a real browser."""

import csv
import io
import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from nlpviz.course.guides import PAGES
from tests.browser.driver import Tab
from tests.conftest import unavailable

OWN = ".nlpviz-figure, .nlpviz-header, .nlpviz-footer, .nlpviz-gallery, .nlpviz-tools, .nlpviz-note, .nlpviz-metrics, "
OWN += ".nlpviz-tabs, .nlpviz-shows, .nlpviz-search, .nlpviz-start"
AXE = """async (own) => (await axe.run({include: [...document.querySelectorAll(own)]})).violations
    .filter((fault) => ['serious', 'critical'].includes(fault.impact))
    .map((fault) => `${fault.id}: ${fault.nodes[0].html.slice(0, 200)}`)"""


def faults(tab):
    tab.page.evaluate(
        Path(os.environ.get("NLPVIZ_AXE") or unavailable("NLPVIZ_AXE is not set")).read_text("utf-8")
    )
    return tab.page.evaluate(AXE, OWN)


def count(page):
    return page.locator(".nlpviz-count").first.inner_text().split(" / ")[0]


@pytest.mark.parametrize("page", PAGES)
def test_a_page_opens_on_a_figure_that_saves_and_fits(tab, page):
    tab.open(page)
    figure = tab.page.locator(".nlpviz-figure").first
    box = figure.bounding_box()
    assert box["y"] + box["height"] <= 724 and not tab.errors
    assert len(figure.get_attribute("aria-label")) > 10

    key = (
        figure.evaluate("(figure) => figure.closest('[class*=-figure-]').className")
        .split("-figure-")[1]
        .split()[0]
    )
    words = " ".join(ElementTree.fromstring(tab.save(key, "SVG")).itertext())
    assert not re.search(r"\b(Click|Drag|Point at|Press|Hover)\b", words)
    assert all(line in words for line in tab.figure(key).locator(".nlpviz-models").all_text_contents())
    assert tab.save(key, "PNG").startswith(b"\x89PNG")
    header, *rows = csv.reader(io.StringIO(tab.save(key, "CSV").decode("utf-8-sig")))
    assert header and any(cell for row in rows for cell in row[1:])

    tab.page.get_by_text("How it works").click()
    tab.page.wait_for_selector(".st-key-section-how .katex")
    assert not tab.page.locator(".katex-error").count() and "$" not in tab.page.inner_text(
        ".st-key-section-how"
    )

    tab.page.set_viewport_size({"width": 390, "height": 800})
    tab.settle()
    assert tab.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth + 1")
    assert faults(tab) == []


def test_the_gallery_and_search_lead_to_views(tab):
    tab.open("home")
    assert tab.page.locator(".nlpviz-gallery a").count() == len(PAGES) and faults(tab) == []
    tab.page.locator("a[data-page=bleu]").click()
    assert tab.settle().page.url.endswith("/bleu")
    tab.page.locator(".nlpviz-search input").fill("peephole")
    tab.page.get_by_role("option").first.click()
    assert "/gates?" in tab.settle().page.url and tab.settings["cell"] == "peephole"


def test_an_experiment_and_the_footers_sections_open_by_mouse_and_keyboard(tab):
    tab.open("ctc").page.locator(".nlpviz-experiments summary").nth(2).click()
    tab.press("I have no idea")
    assert tab.settings["try"] == "3" and "2,481,256,778" in tab.text
    tab.page.get_by_role("button", name="Show the Python").press("Enter")
    assert "uniform_posteriors('hello', 40)" in tab.settle().text
    tab.page.keyboard.press("Enter")  # the focus has stayed on the button
    assert "uniform_posteriors" not in tab.settle().text
    assert "Word error rate on an unseen speaker" in tab.open("ctc").press("About the model").text


def test_a_step_is_in_the_link_and_presenter_mode_keeps_only_the_figure(tab):
    tab.open("backprop").page.keyboard.press("Home")
    tab.page.keyboard.press("PageDown")
    tab.press("Present").page.reload()
    assert tab.settle().settings["present"] == "1" and count(tab.page) == "2"
    assert (
        not tab.page.get_by_test_id("stSidebar").is_visible()
        and not tab.page.get_by_text("Try this").is_visible()
    )
    assert tab.page.locator(".nlpviz-figure").first.bounding_box()["width"] > 1100
    tab.page.keyboard.press("Escape")
    assert "present" not in tab.settle().settings


def test_a_lesson_is_made_saved_opened_walked_and_exported(tab, browser, server, tmp_path):
    tab.open("backprop").page.keyboard.press("End")
    last = count(tab.page)
    tab.press("Add to lesson")
    tab.open("bleu", {"try": 1}).press("Add to lesson")
    tab.open("lessons").page.get_by_label("Caption 1").fill("<b>Gradients</b> & $2")
    tab.page.keyboard.press("Enter")
    with tab.settle().page.expect_download() as download:
        tab.press("Save")
    download.value.save_as(file := tmp_path / "lesson.json")
    assert [view["page"] for view in json.loads(file.read_text("utf-8"))["views"]] == ["backprop", "bleu"]

    other = Tab(browser, server.url).open("lessons")
    assert "no views yet" in other.text  # one visitor's lesson is not another's
    other.upload("file", file).press("Present")
    assert "<b>Gradients</b> & $2" in other.text and count(other.page) == last
    other.page.keyboard.press("ArrowRight")  # the stepper is at its end, so the page turns
    assert "/bleu?" in other.settle().page.url
    with other.open("lessons").page.expect_download() as download:
        other.press("Save as HTML")
    download.value.save_as(file := tmp_path / "lesson.html")

    other.context.set_offline(True)
    other.page.goto(file.as_uri())
    assert count(other.page) == last and "<b>Gradients</b> & $2" in other.page.inner_text("main")
    other.page.keyboard.press("ArrowLeft")
    assert int(count(other.page)) == int(last) - 1
    other.page.get_by_text("Next", exact=True).click()
    other.page.wait_for_selector("[data-drawn] svg")
    assert other.problems == []
    other.context.close()


def test_a_view_with_a_chart_exports_and_works_offline(tab, tmp_path):
    with tab.open("gradients", view="Through time").page.expect_download() as download:
        tab.press("Save as HTML")
    download.value.save_as(file := tmp_path / "view.html")
    tab.context.set_offline(True)
    tab.page.goto(file.as_uri())
    assert tab.page.wait_for_selector("[data-drawn] .js-plotly-plot").is_visible()


def test_an_export_keeps_the_equation_under_a_figure(tab, tmp_path):
    tab.open("translation", {"view": "Alignment"}).page.wait_for_selector(".katex")
    weight = tab.page.locator(".katex annotation").text_content().split(" = ")[-1].strip()
    with tab.page.expect_download() as download:
        tab.press("Save as HTML")
    download.value.save_as(file := tmp_path / "view.html")
    tab.page.goto(file.as_uri())
    assert tab.page.locator("math mn").last.text_content() == weight


def test_a_view_that_depends_on_a_file_says_so_and_asks_for_it(tab, browser, server, tmp_path):
    (file := tmp_path / "mine.txt").write_text("A text of my own.")
    tab.open("gates").upload("text-file", file).press("Add to lesson")
    assert "mine.txt" in tab.page.get_by_test_id("stToast").inner_text().replace("\u2060", "")
    other = Tab(browser, server.url).open("gates", tab.settings)
    assert "This view was made with mine.txt" in other.text
    other.context.close()
    tab.page.reload()
    assert "was made with" not in tab.settle().text


def test_a_job_draws_live_outlasts_a_reload_and_a_page_switch_and_is_one_visitors(tab, browser, server):
    view = {"view": "Train", "steps": 3200, "units": 128, "depth": 3}  # minutes of work
    tab.open("translation", view).control("train").get_by_role("button").click()
    live = tab.figure("translation-train-live").locator(".js-plotly-plot").first
    live.wait_for()
    other = Tab(browser, server.url).open("translation", view)
    assert not other.page.get_by_text("Cancel").count()
    other.context.close()

    tab.page.goto(f"{server.url}/backprop")
    tab.settle().page.go_back()
    live.wait_for()
    tab.press("Cancel")
    assert tab.control("train").is_visible() and not tab.errors and "held-out outputs" not in tab.text
