"""The parts that every page has above and beside its view: a header, and a place for settings."""

from html import escape
from typing import Any

from nlpviz.course import library
from nlpviz.course.guides import Guide, guide, page_after
from nlpviz.course.lessons import TextSlide, View
from nlpviz.course.prose import to_html
from nlpviz.ui import answers, walk
from nlpviz.ui.links import link_to
from nlpviz.ui.prose import mount_html, show_html
from nlpviz.ui.session import session

TAKE_THE_TOUR = '<div class="nlpviz-tools"><button data-action="tour">Take the tour</button></div>'


def settings() -> Any:
    """The sidebar's place for settings. Enter it from anywhere: `with ui.settings():`."""
    return session().run.settings


def header(words: Guide) -> None:
    """The title and a sentence; during an experiment, a lesson or a tour, what to look for instead."""
    state, here = session(), walk.current()
    title, line = answers.of_experiment(words) or (words.title, words.line)
    view = here.slide if here and here.is_tour else walk.current_view()
    caption = ""
    if isinstance(view, View):
        title, caption = view.title or title, to_html(view.caption)
    state.run.title, state.run.caption = title, caption or f"<p>{escape(line)}</p>"

    heading = f'<h1 dir="auto">{escape(title)}</h1>'
    says = (
        f'<div class="nlpviz-says nlpviz-prose" dir="auto">{caption}</div>' if caption else state.run.caption
    )
    if here and here.is_tour:
        markup = (
            f'<header class="nlpviz-header nlpviz-tour">{heading}{_tour_buttons(here)}{says}{_onward(here)}'
        )
    else:
        is_usual = not caption and line == words.line  # presenter mode shows only a caption or an answer
        offer = TAKE_THE_TOUR if is_usual and not here and library.tour(state.page) else ""
        markup = f'<header class="nlpviz-header"{" data-plain" if is_usual else ""}>{heading}{says}{offer}'
    (mount_html if here else show_html)(f"{markup}</header>", key="header")
    answers.show_exercise()


def text_slide_header() -> None:
    if (here := walk.current()) and isinstance(here.slide, TextSlide):
        heading = f'<h1 dir="auto">{escape(here.slide.title)}</h1>'
        mount_html(f'<header class="nlpviz-header nlpviz-of-text">{heading}</header>', key="header")


def _tour_buttons(here: walk.Walk) -> str:
    step, last = here.place + 1, len(here.slides)
    return f"""<small>{escape(guide(session().page).title)}: step {step} of {last}</small><div class="nlpviz-tools">
        <button data-action="back"{" disabled" if step == 1 else ""}>Back</button>
        <button data-action="next"{" disabled" if step == last else ""}>Next</button>
        <button data-action="leave">End</button></div>"""


def _onward(here: walk.Walk) -> str:
    """The last step leads to the page's exercises, and to the next page."""
    if here.place < len(here.slides) - 1:
        return ""
    links = link_to("exercises", {"page": session().page}, "Do this page's exercises")
    if after := page_after(session().page):
        links += link_to(
            after, {"tour": 1} if library.tour(after) else {}, f"Next page: {guide(after).title}"
        )
    return f'<nav aria-label="After the tour">{links}</nav>'
