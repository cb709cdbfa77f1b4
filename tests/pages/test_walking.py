"""Lessons and tours as the server plays them."""

import json
from pathlib import Path

import pytest

from nlpviz.course import library
from nlpviz.course.guides import PAGES, guide
from nlpviz.course.lessons import Lesson, View, read_lesson

RELEASED = sorted((Path(__file__).parents[1] / "core/fixtures/lessons-v1").iterdir())
VIEWS = [
    View("backprop", {"view": "Flow"}, "One", title="First", steps=(2, -1), panel="7"),
    View("backprop", {"view": "Check"}, "$x$", title="Second", panel="gradients"),
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """It holds one file, as the course's lesson and as a tour."""
    (tmp_path / "backprop.json").write_text(Lesson("Week 1", [*VIEWS]).to_json(), "utf-8")
    monkeypatch.setenv("NLPVIZ_LESSONS", str(tmp_path))
    monkeypatch.setattr(library, "TOURS", tmp_path)
    return tmp_path


def test_the_courses_lessons_are_offered_and_a_bad_file_is_logged_once(folder, caplog, open_page):
    (folder / "bad.json").write_text("{")
    assert library.offered()["course-backprop"] == ("This course", Lesson("Week 1", [*VIEWS]))
    assert (
        not open_page("lessons").errors and caplog.text.count("The lesson " + str(folder / "bad.json")) == 1
    )
    (folder / "bad.json").write_text(Lesson("Mended").to_json())
    assert library.offered()["course-bad"].lesson.title == "Mended"


def test_a_link_to_a_tours_step_brings_its_view(folder, open_page):
    run = open_page("backprop", {"tour": 2})
    assert (run.title, run.tab) == ("Second", "Check") and "<math" in run.caption
    assert run.cues["gradients"] == {"alone": True, "panel": 0}
    assert open_page("backprop", {"tour": "x"}).title == guide("backprop").title


def test_a_slide_holds_only_on_its_own_tab(folder, open_page):
    run = open_page("backprop", {"view": "Flow", "lesson": "course-backprop", "slide": 1})
    assert run.title == "First" and run.cues["main"] == {"steps": (2, -1)}  # it has no seventh panel
    run = run.change({"view": "Descent"})
    assert run.title == guide("backprop").title and not any(run.cues.values())


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: file.stem)
def test_the_released_lessons_open_whole_on_tabs_that_exist(file):
    views = read_lesson(file).views
    assert len(views) == len(json.loads(file.read_text("utf-8"))["views"])
    for view in views:
        assert view.settings["view"] in guide(view.page).tabs


def test_a_slide_opens_on_a_view_that_has_the_name_of_its_shared_tab(folder, open_page):
    assert "Evaluation" in guide("word_vectors").merged
    slide = View("word_vectors", {"view": "Evaluation"}, title="Mine")
    (folder / "words.json").write_text(Lesson("Words", [slide]).to_json(), "utf-8")
    assert open_page("word_vectors", slide.settings | {"lesson": "course-words", "slide": 1}).title == "Mine"


@pytest.mark.parametrize("page", [page for page in PAGES if library.tour(page)])
def test_a_tour_stays_on_its_page(page):
    assert library.tour(page) == read_lesson(library.TOURS / f"{page}.json").views
