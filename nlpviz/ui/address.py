"""A view is its page and its settings, and the address bar holds both.

The session keeps each page's settings as text. Controls read and write them, so a setting
outlives a hidden tab or a visit to another page. Keys with a dot ("main.step") belong to a figure,
and the browser updates them by itself.
"""

import contextlib
import math
import re
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st

from nlpviz.course import library
from nlpviz.course.guides import Settings
from nlpviz.ui.expressions import Expression
from nlpviz.ui.session import session

T = TypeVar("T", str, int, float, bool)
ADDRESS_CHARACTERS = 30_000  # web servers refuse much longer requests
# An experiment's or an exercise's answer, above the view. It may not hold once a setting changes.
ANSWERED = ("try", "guess", "exercise", "answered")
AWAITED = Expression(("the file that a link asks for",))  # which is what the link's picks point into


def as_text(value: Any) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def setting(key: str, default: T) -> T:
    """A setting's value, of the default's type. One that cannot be read gives the default."""
    text = session().view.get(key)
    if text is None:
        return default
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        return text.lower() in ("1", "true")
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(text)):
            return type(default)(number)
    return default


def tie(*keys: str, to: Any) -> None:
    """These settings point into an input or a result, as a position does into a text. They go when it changes."""
    state = session()
    subject = AWAITED if state.run.awaits_file else state.run.record.express(to)
    for key in keys:
        before = state.subjects.get((state.page, key), subject)
        if before != subject and not (before is AWAITED and state.run.needs):
            state.view.pop(key, None)
        state.subjects[state.page, key] = subject
    state.run.tied.update(keys)


def pick(key: str, default: T, *, of: Any) -> T:
    """A setting that a click in a figure makes. It lasts as long as `of`, the input that it points into."""
    tie(key, to=of)
    return setting(key, default)


def set_pick(key: str, value: Any, *, of: Any) -> None:
    """A pick that the view makes by itself, for the page's other tabs to read with `pick`."""
    tie(key, to=of)
    session().view[key] = as_text(value)


def remember(**settings: Any) -> None:
    """Change settings of this page; None removes one. Call it from a callback, or before `st.rerun()`."""
    state, view = session(), session().view
    for key in ANSWERED:
        view.pop(key, None)
    for key, value in settings.items():
        state.subjects.pop((state.page, key), None)  # a new pick is of whatever is shown next
        if value is None:
            view.pop(key, None)
        else:
            view[key] = as_text(value)


def navigate(**settings: Any) -> None:
    """`remember`, for a click that replaces what the user may have typed. The browser's Back undoes it."""
    _leave()
    remember(**settings)


def go(page: str, settings: Settings) -> None:
    """Replace a page's whole view and show it. Use it as a callback: `on_click=ui.go, args=(page, settings)`."""
    state = session()
    if page == state.page:  # between pages, Streamlit adds to the browser's history
        _leave()
    _replace(page, {key: as_text(value) for key, value in settings.items()})
    state.destination, state.tour = page, None
    if not state.presenting:  # a presenter who follows a button can still turn to the next slide
        state.slide = None


def end_walk() -> None:
    """Leave a lesson or a tour, and stay on the view. The browser's Back returns to it."""
    state = session()
    if state.slide is not None or state.tour is not None:
        _leave()
    state.slide = state.tour = None


def _leave() -> None:
    state = session()
    state.left = state.left[0] + 1, _address()[0]


def _replace(page: str, view: dict[str, str]) -> None:
    state = session()
    state.views[page] = view
    state.subjects = {pick: subject for pick, subject in state.subjects.items() if pick[0] != page}
    state.jumps += 1


def visit(page: str, address: dict[str, str]) -> None:
    """Take the view, and the place in a lesson, from a link or from the browser's history."""
    _replace(page, address)
    take_place(page)


def take_place(page: str) -> None:
    """Move the place in a lesson or a tour out of a page's settings. A tour's step alone stands for its view."""
    state = session()
    view = state.views[page]
    present, lesson, slide, tour = (view.pop(key, "") for key in ("present", "lesson", "slide", "tour"))
    state.presenting, state.lesson = present.lower() in ("1", "true"), lesson or state.lesson
    state.slide, state.tour = _from_one(slide) if lesson else None, _from_one(tour)
    if state.tour is not None:
        steps = library.tour(page)
        state.slide, state.tour = None, min(state.tour, len(steps) - 1) if steps else None
        if state.tour is not None and not view:
            view.update(steps[state.tour].settings)


def _from_one(text: str) -> int | None:
    return int(text) - 1 if re.fullmatch("[1-9][0-9]{0,5}", text) else None


def arrive(page: str) -> None:
    state = session()
    sent, state.destination = state.destination, None
    if state.page == page:
        return
    state.page, state.section = page, ""
    state.jumps += 1
    if sent is None and st.query_params:
        visit(page, st.query_params.to_dict())
    elif sent is None:  # by the menu
        state.presenting, state.slide, state.tour = False, None, None


def link() -> dict[str, str]:
    """The settings that a link or a lesson keeps of the current view.

    Another tab's picks are left out: their input may have changed since that tab last ran.
    """
    state = session()
    unchecked = {
        key for page, key in state.subjects if page == state.page and "." not in key
    } - state.run.tied
    return {key: text for key, text in state.view.items() if key not in unchecked} | state.run.implied


def publish() -> list[str]:
    """Write the view to the address bar. Returns the keys of any settings too long to go there."""
    state, (shown, left_out) = session(), _address()
    # The browser may have sent its address before the last one written here reached it.
    if shown != state.published or shown != {k: text for k, text in st.query_params.items() if "." not in k}:
        st.query_params.from_dict(shown)
    state.published = shown
    return left_out


def _address() -> tuple[dict[str, str], list[str]]:
    state, left_out = session(), []
    shown = {key: text for key, text in link().items() if "." not in key}
    while len(urlencode(shown, errors="replace")) > ADDRESS_CHARACTERS:
        left_out.append(max(shown, key=lambda key: len(shown[key])))
        del shown[left_out[-1]]
    if state.presenting:
        shown["present"] = "1"
    if state.slide is not None:
        shown |= {"lesson": state.lesson, "slide": str(state.slide + 1)}
    if state.tour is not None:
        shown["tour"] = str(state.tour + 1)
    return shown, left_out


def take_from_browser(own: dict[str, str]) -> None:
    """Learn where the figures stand: their steps, zooms and picks, all made in what is on screen now."""
    state = session()
    state.views[state.page] = {key: text for key, text in state.view.items() if "." not in key} | own
    state.subjects = {pick: subject for pick, subject in state.subjects.items() if "." not in pick[1]}


def browser_side() -> dict[str, Any]:
    """What `js/bridge.js` needs to keep figures' own settings in the address, and to keep the history."""
    state = session()
    own = {key: text for key, text in state.view.items() if "." in key}
    return {"session": state.name, "jumps": state.jumps, "settings": own, "left": state.left}


def as_query() -> str:
    return urlencode(_address()[0], errors="replace")
