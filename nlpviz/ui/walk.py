"""Walking through a lesson or a page's tour: which slide is on screen, and what it asks of the figures.

A visitor's own lessons live in their browser, which sends the one that is to be walked.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nlpviz.course import library
from nlpviz.course.guides import guide
from nlpviz.course.lessons import Item, Lesson, View
from nlpviz.draw.figures import Figure, Table
from nlpviz.draw.parts import count_steps, panels_of
from nlpviz.ui.address import go
from nlpviz.ui.session import session


class Walk(NamedTuple):
    slides: Sequence[Item]
    place: int  # from 0
    is_tour: bool

    @property
    def slide(self) -> Item:
        return self.slides[self.place]


def lesson() -> Lesson | None:
    """The lesson that the address names, unless the browser has yet to send it."""
    state = session()
    if state.lesson not in state.lessons and (offer := library.offered().get(state.lesson)):
        state.lessons = {state.lesson: offer.lesson}
    return state.lessons.get(state.lesson)


def current() -> Walk | None:
    state = session()
    if state.tour is not None and state.tour < len(steps := library.tour(state.page)):
        return Walk(steps, state.tour, True)
    if state.slide is not None and (walked := lesson()) and state.slide < len(walked.views):
        return Walk(walked.views, state.slide, False)
    return None


def is_waiting() -> bool:
    """Whether the address names a slide of a lesson that only the browser may have."""
    return session().slide is not None and lesson() is None


def keys_turn() -> bool:
    """In a tour the arrow keys only step the figure, unless it is presented."""
    walk = current()
    return walk is not None and (not walk.is_tour or session().presenting)


def current_view() -> View | None:
    """The slide's view, while it is on screen. The visitor may have opened another tab or page since."""
    state, walk = session(), current()
    if walk is None or not isinstance(view := walk.slide, View) or view.page != state.page:
        return None
    return view if _tab(view.page, view.settings) == _tab(view.page, state.view) else None


def _tab(page: str, settings: dict[str, str]) -> str:
    words, named = guide(page), settings.get("view", "")
    return named if named in words.tabs else next(iter(words.tabs), named)


def turn_to(place: int, *, tour: bool = False) -> None:
    """Show a slide of the lesson, or a step of this page's tour. Past either end, nothing happens."""
    state = session()
    slides: Sequence[Item] = library.tour(state.page) if tour else (lesson() or Lesson()).views
    if 0 <= place < len(slides):
        slide = slides[place]
        go(*((slide.page, slide.settings) if isinstance(slide, View) else ("lessons", {})))
        state.tour, state.slide = (place, None) if tour else (None, place)


def cue(key: str, figure: Figure | Table) -> dict[str, Any]:
    """What the slide asks of the figure that is being shown: its range of steps, and to be shown alone."""
    run, view = session().run, current_view()
    asked: dict[str, Any] = {}
    if view is not None:
        name, panel = _part(view.panel)
        is_named = key == name if name else not run.figures and not isinstance(figure, Table)
        if view.panel and is_named and panel <= len(panels_of(figure)):
            asked = {"alone": True, "panel": panel}
        has_stepped = any("steps" in each for each in run.cues.values())
        if view.steps and count_steps(figure) and (is_named or not name) and not has_stepped:
            asked["steps"] = view.steps
    run.cues[key] = asked
    return asked | {"turns": keys_turn()}


def _part(panel: str) -> tuple[str, int]:
    """A figure's key, or "" for the first figure; and the number of its panel, or 0 for all of it."""
    name, _, number = ("", "", panel) if panel.isdigit() else panel.partition(".")
    return name, int(number or 0)
