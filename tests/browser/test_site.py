"""One chapter of the static site, used as a student would: from its files, and from a web server's sub-path."""

import re
import subprocess
import sys
import threading
from functools import partial
from html import unescape
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import nlpviz
from nlpviz.course import library
from nlpviz.course.exercises import Problem
from nlpviz.course.guides import CHAPTERS, guide
from tests.browser import driver
from tests.core.marks import MARKS

APP = "https://app.invalid/nlp"  # its links are read, and never followed


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web") / "my course"
    command = [sys.executable, "-m", "nlpviz", "export", str(folder), "networks", "--app", f"{APP}/?key=k"]
    done = subprocess.run(command, cwd=driver.ROOT, capture_output=True, text=True)
    assert done.returncode == 0 and not done.stderr, done.stderr
    return folder


@pytest.fixture
def page(browser, site):
    student = driver.Tab(browser, site.as_uri(), offline=True)
    student.page.set_default_timeout(30_000)
    yield student.page
    student.context.close()
    assert student.problems == []


def arrive(page, file):
    page.wait_for_url(re.compile(f"/{file}(#.*)?$"))
    page.wait_for_selector("html[data-ready]")


def visit(page, site, file):
    page.goto((site / "course" / file).as_uri())
    arrive(page, file)


def test_every_link_and_figure_has_its_file(site):
    named = set()
    for path in site.rglob("*.html"):
        text = path.read_text(encoding="utf-8")
        named |= {
            *re.findall(r'(?:href|src)="([^"]*)"', text),
            *re.findall(r"figures/\w+\.js|gallery/[^)]+", text),
        }
    files = {unescape(name) for name in named if not name.startswith("http")} - {"course/"}
    assert not [name for name in files if not (site / "course" / name).is_file()]
    for name in CHAPTERS["Networks"]:
        assert {f"{name}-tour-{step}.html" for step in range(1, len(library.tour(name)) + 1)} <= files
    assert f"{APP}/backprop?key=k&amp;tour=2" in named
    assert any(name.startswith(f"{APP}/levels?key=k") for name in named)  # the next chapter is left out


def test_downloaded_data_stays_out_and_training_is_explained(site, data):
    data("uner-english-ewt")  # the app would open on it
    text = (site / "course/window_classifier-train.html").read_text(encoding="utf-8")
    assert "needs a training run" in text and '<details class="nlpviz-section" open>' in text
    assert re.search("<dt>Data</dt><dd>[^<]*ynthetic", text)


def test_a_student_takes_the_tour_and_predicts(page, site):
    page.goto((site / "index.html").as_uri())
    page.get_by_role("link", name="Start here").click()
    arrive(page, "backprop-tour-1.html")
    page.get_by_role("button", name="Next", exact=True).click()
    arrive(page, "backprop-tour-2.html")
    expect(page.locator("h1")).to_have_text(library.tour("backprop")[1].title)

    visit(page, site, "backprop.html")
    page.keyboard.press("Home")
    page.get_by_role("button", name="Step on").first.click()
    expect(page.locator(".nlpviz-count").first).to_have_text(re.compile("^2 / "))
    page.locator(".nlpviz-term:visible").first.hover()
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.get_by_text("How it works").click()
    expect(page.locator(".nlpviz-section math").first).to_be_visible()

    experiment = guide("backprop").experiments[0]
    page.get_by_text(experiment.question).click()
    page.get_by_role("button", name=experiment.predictions[experiment.right], exact=True).click()
    expect(page.locator(".nlpviz-header")).to_contain_text(f"and that is right. {experiment.answer}")


def test_an_exercise_is_marked_and_a_wrong_answer_is_worked_out(page, site):
    problems = (nlpviz.exercise(kind, 5) for kind in nlpviz.exercise_kinds("backprop"))
    problem = next(each for each in problems if isinstance(each.answer, float))
    visit(page, site, f"exercise-{problem.kind}-5.html")

    def answer(text):
        page.get_by_label("Your answer").fill(text)
        page.keyboard.press("Enter")

    answer("<b>many")
    expect(page.get_by_role("alert")).to_contain_text("“<b>many” is not a number")
    answer(problem.answer_text.replace(".", ","))
    expect(page.get_by_role("status")).to_contain_text(f"Right: {problem.answer_text}")
    answer("9999")
    arrive(page, f"backprop-worked-{problem.kind}-5.html")
    expect(page.get_by_role("status").first).to_contain_text(
        f"You answered 9999, but the answer is {problem.answer_text}"
    )
    expect(page.locator(".nlpviz-solution math").last).to_be_visible()
    expect(page.locator(".nlpviz-figure svg").first).to_be_visible()
    page.get_by_role("link", name="Try another").click()
    arrive(page, f"exercise-{problem.kind}-1.html")

    cases = [[{"answer": a, "tolerance": Problem("", a, "", {}).tolerance}, typed] for a, typed, _ in MARKS]
    mark = "(cases) => loadModule('marking').then(({ isRight }) => cases.map((each) => isRight(...each)))"
    verdicts = page.evaluate(mark, cases)
    assert [(a, typed, verdict) for (a, typed, _), verdict in zip(MARKS, verdicts, strict=True)] == MARKS


def test_a_lecture_turns_its_slides(page, site):
    slides = library.offered()["ready-2-networks"].lesson.views
    first_view = next(number for number, slide in enumerate(slides) if hasattr(slide, "page"))
    visit(page, site, "lectures.html")
    page.get_by_role("main").get_by_role("link").click()
    for _ in range(first_view):
        page.get_by_role("button", name="Next").click()
    page.reload()
    expect(page.locator("h1")).to_have_text(slides[first_view].title)
    expect(page.locator("[data-drawn]").first).to_be_visible(timeout=30_000)


def test_search_and_a_chart_work_on_a_dark_phone_under_a_sub_path(browser, site):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/my%20course/"
        student = driver.Tab(browser, url, dark=True, width=375)
        try:
            page = student.page
            page.goto(url)
            page.wait_for_selector("html[data-ready]")
            page.get_by_placeholder("Find an idea").fill("gradient check")
            page.get_by_role("option").first.click()
            arrive(page, "backprop-check.html")
            expect(page.locator("[data-theme=dark] .js-plotly-plot").first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 375
        finally:
            student.context.close()
            server.shutdown()
    assert student.problems == []
