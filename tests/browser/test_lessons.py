"""Lessons in a real browser: nothing is lost while editing, and presenting does as the slides ask."""

import json
from itertools import pairwise

import pytest
from PIL import Image
from playwright.sync_api import expect

from nlpviz.course import library
from nlpviz.course.guides import PAGES
from nlpviz.course.lessons import Lesson, TextSlide, View, read_lesson
from tests.browser.driver import Tab
from tests.browser.test_shell import count

SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('.nlpviz-figure svg text')]
    .filter((text) => text.getBoundingClientRect().width)
    .map((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a))"""


def saved(page, label="Save"):
    with page.expect_download() as download:
        page.get_by_role("button", name=label, exact=True).click()
    return download.value


def texts(page):
    return [slide["text"] for slide in json.loads(saved(page).path().read_text("utf-8"))["views"]]


def with_lesson(tab, tmp_path, *slides):
    (file := tmp_path / "mine.json").write_text(Lesson("Mine", list(slides)).to_json(), "utf-8")
    return tab.open("lessons").upload("file", file)


def key(tab, *keys):
    for each in keys:
        tab.page.keyboard.press(each)
    return tab.settle()


def is_on_screen(locator):
    box = locator.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= 721


def test_edits_outlast_two_tabs_a_double_click_and_the_server(tab, tmp_path):
    one = with_lesson(tab, tmp_path, *(TextSlide("", text) for text in "abc")).page
    two = tab.context.new_page()
    two.goto(one.url)
    two.get_by_label("Text 3").fill("c, from the second tab")
    one.get_by_role("button", name="Remove", exact=True).first.dblclick()
    one.get_by_label("Text 1").fill("$x^2$ ")
    one.keyboard.type("b")  # and the caret stays there
    expect(two.get_by_label("Text 1")).to_have_value("$x^2$ b")
    assert texts(one) == texts(two) == ["$x^2$ b", "c, from the second tab"]
    one.locator("[data-part=preview] msup").wait_for()
    two.close()

    tab.context.clear_cookies()  # to the server, as after a restart, this is a new visitor
    tab.open("lessons").page.get_by_role("button", name="Undo", exact=True).click()
    Image.new("RGB", (5000, 50), "red").save(tmp_path / "wide.png")
    one.locator("[name=picture]").first.set_input_files(tmp_path / "wide.png")
    one.locator(".nlpviz-card img:visible").wait_for()
    saved(one).save_as(file := tmp_path / "again.json")
    first, *rest = read_lesson(file).views
    assert first.text == "a" and first.picture.startswith("data:image/png") and len(rest) == 2

    tab.press("Delete").press("Undo: bring back “Mine”")
    assert len(texts(one)) == 3


@pytest.mark.parametrize(
    ("failure", "said"),
    [
        ("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }", "does not let"),
        (
            "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
            "is full",
        ),
    ],
)
def test_a_store_that_fails_is_named_and_save_still_works(tab, failure, said):
    tab.page.add_init_script(f"{failure}; null")
    tab.open("lessons").press("Add a text slide").page.get_by_label("Text 1").fill("Mine")
    assert said in tab.errors[0] and texts(tab.page) == ["Mine"]


def test_slides_are_presented_and_exported_as_they_ask(tab, browser, server, tmp_path):
    step = {"view": "Flow", "main.step": "2"}
    with_lesson(
        tab,
        tmp_path,
        TextSlide("Why?", "Since $x^2$ <b>grows</b>"),
        View("backprop", {"view": "Flow"}, r"Watch $\delta$", title="My title", steps=(2, 3)),
        View("backprop", step | {"expression": "x*y + x", "values": "x=1, y=2"}),
        View("gates", {"view": "Gates"}, panel="2"),
        View("attention", {"view": "Heads", "cell": "2-3"}),
        TextSlide("The end"),
    )
    saved(tab.page, "Save as HTML").save_as(file := tmp_path / "lesson.html")
    page = tab.settle().press("Present").page

    def walk(main, is_app):
        assert "<b>grows</b>" in main.inner_text() and main.locator("msup").is_visible()
        key(tab, "PageDown") if is_app else page.keyboard.press("PageDown")
        expect(main.locator("h1")).to_have_text("My title")
        assert count(page) == "2" and main.locator("header math").text_content() == "δ"
        assert page.evaluate(SMALLEST_TEXT) >= 20
        for _ in range(2):
            page.keyboard.press("PageDown")
        expect(main.locator("h1")).not_to_have_text("My title")
        page.wait_for_timeout(500)
        assert count(page) == "3"  # saved at the step where the slide before ended
        page.keyboard.press("End")
        page.keyboard.press("PageDown")
        page.locator("[data-part]").wait_for()  # the heatmap, without the painted text
        assert not page.locator("[data-time]").count()
        page.keyboard.press("ArrowRight")  # one press leaves a process of hundreds of steps
        working = page.locator(".nlpviz-figure", has_text="q · k")
        page.locator("[data-drawn]", has_text="q · k").wait_for()
        page.wait_for_timeout(500)
        page.keyboard.press("ArrowRight")
        assert is_on_screen(working)
        if is_app:
            page.reload()
            assert "5 / 6" in tab.settle().text
        for _ in range(1 + is_app):
            page.keyboard.press("ArrowRight")
        expect(main.locator("h1")).to_have_text("The end")

    walk(page.get_by_test_id("stMain"), is_app=True)
    link = key(tab, "PageUp").settings
    assert {"slide", "present"}.isdisjoint(key(tab, "Escape").settings)
    other = Tab(browser, server.url).open("attention", link).settle()  # who lacks the lesson
    assert "slide" not in other.settings and "Next" not in other.page.inner_text(".nlpviz-remote")
    other.context.close()

    tab.context.set_offline(True)
    page.goto(file.as_uri())
    page.locator("msup").wait_for()
    walk(page.locator("main"), is_app=False)


def test_a_question_is_typed_and_its_working_shown_when_presented_or_exported(tab, tmp_path):
    page = tab.open("attention", present=1).page
    box = tab.control("text").locator("input")
    assert not box.is_visible()
    page.keyboard.press("t")
    page.keyboard.type("Le chat dort.\n")
    key(tab.settle(), "Escape")
    assert tab.settings["text"] == "Le chat dort." and tab.settings["present"] == "1" and not box.is_visible()
    page.keyboard.press("Escape")
    saved(tab.settle().page, "Save as HTML").save_as(file := tmp_path / "view.html")

    def click_a_weight():
        page.locator("[data-panel=heatmap] rect").nth(1).click(force=True)
        working = page.locator("[data-drawn]", has_text="q · k")
        expect(working).to_be_in_viewport(ratio=0.99)
        return working.locator("svg").text_content()

    tab.press("Present")
    in_the_app = click_a_weight()
    page.goto(file.as_uri())
    assert click_a_weight() == in_the_app


def test_a_panel_alone_takes_clicks_where_it_is_drawn(tab, tmp_path):
    with_lesson(tab, tmp_path, View("attention", {"view": "Heads"}, panel="2")).press("Present")
    assert not tab.page.locator("[data-panel=overview]").is_visible()
    tab.page.locator("[data-panel=heatmap] rect").nth(2).click(force=True)
    assert tab.settle().settings["cell"] == "1-3"
    expect(tab.figure("working")).to_be_in_viewport(ratio=0.9)


def test_a_ready_lesson_opens_by_its_link_and_ends_on_leaving(tab):
    link = {"lesson": "ready-2-networks", "slide": "5"}
    assert link.items() <= tab.open("lessons", link).settings.items()
    tab.page.get_by_placeholder("Find an idea").fill("peephole")
    tab.page.get_by_role("option").first.click()
    assert "slide" not in tab.settle().settings and not tab.page.inner_text(".nlpviz-remote")
    tab.page.go_back()
    assert "5 / " in tab.settle().page.inner_text(".nlpviz-remote")
    tab.page.get_by_role("link", name="Home", exact=True).click()
    assert not tab.settle().page.inner_text(".nlpviz-remote")


def test_a_ready_lesson_is_neither_saved_nor_copied_before_it_has_come(tab):
    buttons = tab.open("lessons").page.locator("[data-do=save], [data-do=copy]")
    at_the_click = """(buttons) => {
        document.querySelector('.nlpviz-shelf h2 + button').click();
        return buttons.map((each) => each.disabled) }"""
    assert buttons.evaluate_all(at_the_click) == [True, True]
    assert json.loads(saved(tab.page).path().read_text("utf-8"))["views"]


def test_presenting_keeps_tables_and_the_buttons_that_act(tab):
    assert tab.open("backprop", view="Check", present=1).control("table-gradients").is_visible()
    tab.open("parser", view="Your turn", present=1).press("SHIFT")
    assert tab.page.get_by_text("Step 1, SHIFT").is_visible()
    assert tab.open("gates", view="Train", present=1).control("train").is_visible()


def test_a_tour_plays_above_its_figure(tab):
    page = next(filter(library.tour, PAGES))
    steps = library.tour(page)
    tab.open(page).page.get_by_role("button", name="Take the tour").press("Enter")
    key(tab.settle(), "Enter")  # the focus has gone to Next
    assert tab.settings["tour"] == "2" and steps[1].title in tab.text
    tab.open(page, tour=len(steps))
    assert is_on_screen(tab.page.locator(".nlpviz-figure:visible").first)
    assert tab.page.get_by_text("Do this page's exercises").get_attribute("href") == f"exercises?page={page}"
    assert "tour" not in tab.press("End").settings and "Take the tour" in tab.text


def test_an_unsaved_model_is_named_before_and_after_it_is_lost(tab):
    def train():
        tab.control("train").get_by_role("button").click()
        warning.wait_for()

    def asks_first():
        return not tab.page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    warning = tab.open("gates", view="Train", steps=100).page.get_by_text("Your trained model is not saved")
    train()
    assert asks_first()
    with tab.settle().page.expect_download():
        tab.press("Save it")
    warning.wait_for(state="detached")
    assert not asks_first()
    train()
    tab.context.clear_cookies()
    assert "was not saved, and is gone" in tab.open("bleu").page.inner_text(".nlpviz-notice")


def test_a_text_slide_takes_the_largest_type_that_fits(tab, tmp_path):
    wide = "$$" + " + ".join("abcdefghijklmnopqrst") + "$$"
    with_lesson(
        tab, tmp_path, TextSlide("Short", "Why?"), TextSlide("Long", "- Why?\n" * 12), TextSlide("Wide", wide)
    )
    slide = tab.press("Present").page.locator(".nlpviz-slide")
    expect(slide).to_have_css("font-size", "28px")
    assert "Long" in key(tab, "PageDown").text and is_on_screen(slide)
    key(tab, "PageDown")
    assert slide.locator("math").evaluate("(maths) => maths.scrollWidth <= maths.clientWidth + 2")


def test_a_figure_alone_has_no_scores_or_buttons_until_the_inputs_open(tab, tmp_path):
    with_lesson(tab, tmp_path, View("bleu", {"view": "Sentence"}, panel="main")).press("Present")
    others = [tab.page.get_by_text(text) for text in ("Score files", "Character recall")]
    assert tab.figure().is_visible() and not any(each.is_visible() for each in others)
    key(tab, "t")
    assert all(each.is_visible() for each in others)


def test_enlarged_parts_of_one_line_do_not_grow_into_each_other(tab):
    figure = tab.open("gates", view="Find units", present=1).figure("passages")
    first_line = figure.locator("text").evaluate_all(
        """(all) => all.map((text) => text.getBoundingClientRect())
            .filter((box, _, [first]) => box.top < first.top + first.height / 2)
            .map((box) => [box.left, box.right]).sort(([a], [b]) => a - b)"""
    )
    assert len(first_line) > 2
    assert all(right <= left + 3 for (_, right), (left, _) in pairwise(first_line))


def test_the_senses_of_a_word_can_be_read_from_the_back(tab):
    assert tab.open("contextual", present=1).page.evaluate(SMALLEST_TEXT) >= 20
