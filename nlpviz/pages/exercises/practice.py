"""One problem at a time, marked at once. A wrong answer opens the view that works it out."""

from html import escape

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.course.exercises import Problem, kinds_of, page_of
from nlpviz.course.guides import PAGES, chapter_of, guide
from nlpviz.course.prose import to_html
from nlpviz.ui.links import link_to
from nlpviz.ui.prose import show_html

LAST_SEED = 2**32


def practice() -> None:
    problem = ui.call(nlpviz.exercise, *_chosen())
    show_html(question_html(problem), key="problem")
    given = ui.pick("given", "", of=problem)
    _ask(problem, given)
    with ui.explained_errors():
        if given and problem.is_right(given):
            show_html(right_html(problem), key="working")


def question_html(problem: Problem) -> str:
    return f'<div class="nlpviz-problem nlpviz-prose"><h2>{escape(problem.title)}</h2>{to_html(problem.question)}</div>'


def right_html(problem: Problem) -> str:
    """What a right answer opens."""
    return (
        f'<div class="nlpviz-right nlpviz-prose"><p role="status"><strong>Right: '
        f"{escape(problem.answer_text)}.</strong> "
        f"{link_to(problem.page, problem.worked_view, 'See it worked out')}</p>"
        f"{to_html(problem.working)}</div>"
    )


def _chosen() -> tuple[str, int]:
    """A link may name a kind without its page."""
    pages = {page: f"{chapter_of(page)} · {guide(page).title}" for page in PAGES}
    linked = ui.setting("kind", "")
    if not ui.setting("page", "") and linked in nlpviz.exercise_kinds():
        ui.remember(page=page_of(linked))
    with ui.row():
        page = ui.select("Page", pages, key="page", default="", width=330, label_visibility="collapsed")
        titles = {name: kind.title for name, kind in kinds_of(page).items()}
        kind = ui.select("Exercise", titles, key="kind", width=330, label_visibility="collapsed")
    with ui.settings():
        help = "The same seed always makes the same problem."
        return kind, ui.number("Seed", 0, LAST_SEED, 1, key="seed", help=help)


def _ask(problem: Problem, given: str) -> None:
    box = f"exercises-answer-{problem.kind}-{problem.seed}"
    with st.form("answer", border=False):
        if problem.choices:
            st.radio("Your answer", problem.choices, None, ui.plain, key=box, horizontal=True)
        with ui.row():
            if not problem.choices:
                st.text_input(f"Your answer. {problem.instruction}", given, key=box, width=260, max_chars=200)
            st.form_submit_button("Check", type="primary", on_click=_mark, args=[problem, box])
            st.form_submit_button("Show me", on_click=ui.go, args=[problem.page, problem.worked_view])
            st.form_submit_button("Another", on_click=ui.remember, kwargs={"seed": problem.seed + 1})


def _mark(problem: Problem, box: str) -> None:
    given = (st.session_state[box] or "").strip()
    try:
        is_wrong = given and not problem.is_right(given)
    except nlpviz.InputError:  # the page says what is wrong with it
        is_wrong = False
    if is_wrong:
        ui.go(problem.page, problem.worked_view | {"answered": given})
    else:
        ui.remember(given=given or None)
