"""What one browser tab is looking at, and what the page's current run has shown."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nlpviz.core.summary import Summary
from nlpviz.course.lessons import Lesson
from nlpviz.ui.expressions import Expression, Record
from nlpviz.ui.scheduler import Lane
from nlpviz.ui.snippet import program


@dataclass
class Run:
    """Filled in as a page runs; the footer, exports and tests read it."""

    settings: Any = None  # the container that holds the page's settings
    title: str = ""
    caption: str = ""  # as HTML
    tabs: tuple[str, ...] = ()
    tab: str = ""  # the open one
    options: dict[str, list[str]] = field(default_factory=dict)  # of each control that takes one of several
    jobs: list[str] = field(default_factory=list)  # the keys of the buttons that start one

    record: Record = field(default_factory=Record)
    in_use: set[Expression] = field(default_factory=set)  # what the cache must not drop
    stale: set[Expression] = field(default_factory=set)  # jobs' results that no longer match the controls
    tied: set[str] = field(default_factory=set)  # the picks that were checked against their inputs
    waiting: bool = False  # for background work
    lane: Lane = Lane.QUICK  # in which the view's work starts

    shown: dict[str, Expression] = field(default_factory=dict)  # key -> the call of `nlpviz.show`
    saved: dict[str, tuple[Expression, Callable[[], Any]]] = field(default_factory=dict)  # by file name
    results: dict[str, Any] = field(default_factory=dict)  # key -> what the figure is of
    figures: dict[str, Any] = field(default_factory=dict)  # key -> figure
    drawn: dict[str, str] = field(default_factory=dict)  # key -> the figure as JSON
    cues: dict[str, dict[str, Any]] = field(default_factory=dict)  # key -> what a lesson's slide asks of it
    tables: list[dict[str, list[Any]]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    equations: list[str] = field(default_factory=list)  # LaTeX
    parts: list[tuple[str, Any]] = field(
        default_factory=list
    )  # (kind, content) in order, for the static site

    models: dict[str, None] = field(default_factory=dict)  # the titles of those in use, in order
    cards: dict[str, None] = field(default_factory=dict)  # the names of the bundled ones
    implied: dict[str, str] = field(
        default_factory=dict
    )  # settings that a link records even at their default
    needs: list[str] = field(default_factory=list)  # what a link to this view cannot carry
    lacks: list[str] = field(default_factory=list)  # the downloads and runs that wait for a click
    awaits_file: bool = False  # the link names an upload that this visitor does not have yet
    uploads: dict[str, str] = field(default_factory=dict)  # key -> shared name
    summaries: dict[str, list[Summary]] = field(default_factory=dict)  # key -> what was read there

    @property
    def python(self) -> str:
        return program(self.shown.values(), (expression for expression, _ in self.saved.values()))


@dataclass
class Session:
    name: str = field(default_factory=lambda: uuid.uuid4().hex)
    page: str = ""
    views: dict[str, dict[str, str]] = field(default_factory=dict)  # page -> the settings in its address
    subjects: dict[tuple[str, str], Expression] = field(default_factory=dict)  # (page, pick) -> what it is of
    first_seen: dict[str, Any] = field(default_factory=dict)  # slot -> its files, and the view when they came
    published: dict[str, str] = field(default_factory=dict)  # the address as last written
    left: tuple[int, dict[str, str]] = (
        0,
        {},
    )  # a count of views left for another, and the last one's address
    jumps: int = 0  # times that the whole view was replaced, which resets browser-side settings too
    destination: str | None = None  # a page to switch to
    section: str = ""  # the part of the footer that is open
    presenting: bool = False
    lesson: str = ""  # the name of the one last walked
    lessons: dict[str, Lesson] = field(default_factory=dict)  # that lesson by its name, once it is here
    slide: int | None = None  # its slide that is on screen, from 0
    tour: int | None = None  # or the step of this page's tour
    added: dict[str, Any] | None = None  # the last view that the browser was to add to a lesson
    exporting: list[Any] | None = None  # the slides so far, while a lesson is walked for export
    handing: tuple[str, str, str] | None = None  # the id, name and text of a file for the browser to save
    run: Run = field(default_factory=Run)

    @property
    def view(self) -> dict[str, str]:
        return self.views.setdefault(self.page, {})


def session() -> Session:
    if "nlpviz" not in st.session_state:
        st.session_state["nlpviz"] = Session()
    return st.session_state["nlpviz"]
