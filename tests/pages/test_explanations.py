"""Every page's words, tour and exercises are whole, and lead to views that open."""

import html
import re
from urllib.parse import parse_qsl

import pytest

import nlpviz
from nlpviz.core.places import ASSETS, PACKAGE
from nlpviz.course import glossary
from nlpviz.course.exercises import kinds_of
from nlpviz.course.guides import CHAPTERS, PAGES, guide
from nlpviz.course.lessons import read_lesson
from nlpviz.course.prose import inline_html, maths_html, plain_text, to_html

RELEASED = [
    line.split("\t") for line in (PACKAGE.parent / "tests/core/fixtures/tabs.tsv").read_text().splitlines()
]


def letters(tex):
    """The one-letter symbols of a formula."""
    bare = re.sub(r"\\(mathrm|operatorname|text)\*?\{[^{}]*\}", "", tex)
    return {
        html.unescape(each)
        for each in re.findall(r"<mi[^>]*>([^<]+)</mi>", maths_html(bare))
        if each.isalpha() and len(each) == 1
    }


def assert_renders(markdown):
    markup = to_html(markdown)
    words = re.sub(r"<code>[^<]*</code>", "", markup)
    assert "[[" not in words, f"a term is not in the glossary: {markdown}"
    assert "$" not in words and "\\" not in words, f"maths did not render: {markup}"
    assert "<mi>&amp;</mi>" not in markup, "MathML has no `aligned`"


@pytest.mark.parametrize("page", PAGES)
def test_every_tab_has_its_own_words(open_page, page):
    words = guide(page)
    assert len(words.line) <= 90 and tuple(words.tabs) == open_page(page).tabs
    assert all(PAGES.index(each) < PAGES.index(page) for each in words.builds_on)
    assert words.builds_on or page in ("word_counts", "backprop", "levels", "spectrogram")
    assert len({tab.idea for tab in words.tabs.values()}) == len(words.tabs)
    for view, tab in words.tabs.items():
        assert len(tab.label) <= 24 and len(plain_text(tab.shows)) <= 260, view
        assert "<math" not in inline_html(tab.shows)
        assert_renders(tab.shows)
        assert_renders(tab.how)
        assert "$$" in tab.equations and re.search(r"\b(18|19|20)\d\d\b", tab.source), view
        used = letters(" ".join(re.findall(r"\$\$(.+?)\$\$", tab.equations, flags=re.S)))
        assert not used - letters(" ".join(tab.symbols)), f"{view} has symbols that it does not name"
        assert all((PACKAGE / file).exists() for file in tab.code)


@pytest.mark.parametrize("page", PAGES)
def test_every_experiment_asks_for_a_prediction(page):
    experiments = guide(page).experiments
    for each in experiments:
        assert 2 <= len(each.predictions) <= 4 and each.right < len(each.predictions)
        assert max(map(len, each.predictions)) <= 60
    assert len({each.right for each in experiments}) > 1, "the right one is always in the same place"


@pytest.mark.parametrize("page", PAGES)
def test_every_released_view_is_still_in_the_strip(page):
    views = [view for views in guide(page).strip.values() for view in views]
    assert {view for name, view in RELEASED if name == page} <= set(views)
    assert {view for views in guide(page).merged.values() for view in views} <= set(views)


@pytest.mark.parametrize("page", PAGES)
def test_every_step_of_the_tour_opens_on_a_figure(open_page, page):
    tour = read_lesson(ASSETS / f"tours/{page}.json")
    assert 5 <= len(tour.views) <= 10
    for step in tour.views:
        assert step.page == page and step.title and 60 <= len(plain_text(step.caption)) <= 380
        assert_renders(step.caption)
        run = open_page(page, step.settings)
        assert run.tab == step.settings["view"] and not run.errors and (run.figures or run.tables), step.title


@pytest.mark.parametrize("page", PAGES)
def test_exercises_vary_mark_their_own_answer_and_open_their_view(open_page, page):
    assert kinds_of(page)
    for kind in kinds_of(page):
        problems = [nlpviz.exercise(kind, seed) for seed in range(30)]
        assert len({each.question for each in problems}) >= 20, kind
        assert len({each.answer_text for each in problems}) >= 3, kind
        for each in problems:
            assert type(each.answer) in (int, float, str) and each.is_right(each.answer_text)
            assert not each.choices or each.answer in each.choices
            assert_renders(each.question)
            assert_renders(each.working)
        assert nlpviz.exercise.__wrapped__(kind, 7) == problems[7]
        run = open_page(page, {**problems[7].settings, "exercise": f"{kind}:7"})
        assert not run.errors and (run.figures or run.tables), kind


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_has_five_kinds_of_exercise(chapter):
    assert len(nlpviz.exercise_kinds(chapter)) >= 5


def test_the_glossary_defines_each_spelling_once_and_leads_to_views():
    spellings = [each.casefold() for term in glossary.terms() for each in (term.name, *term.spellings)]
    assert not {each for each in spellings if spellings.count(each) > 1}
    for term in glossary.terms():
        page, _, query = term.view.partition("?")
        view = dict(parse_qsl(query)).get("view")
        assert page in PAGES and (view is None or view in guide(page).tabs), term.name
        assert term.definition.endswith((".", "”")) and len(term.definition) <= 170, term.name
