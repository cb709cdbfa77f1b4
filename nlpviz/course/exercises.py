"""Exercises that are small enough to do by hand. A seed makes each one, and the textbook's code solves it."""

import importlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from inspect import cleandoc
from random import Random

from nlpviz.core.errors import InputError
from nlpviz.course.guides import CHAPTERS, PAGES, Settings

NUMBER = r"[+-]?(?:\d{1,15}\.?\d{0,20}|\.\d{1,20})(?:e[+-]?\d{1,2})?"


@dataclass(frozen=True)
class Problem:
    """`question` and `working` are Markdown with $maths$. The question can be solved on paper, by itself."""

    question: str
    answer: int | float | str  # an int must be met exactly
    working: str
    settings: Settings  # of the view that works it out
    choices: tuple[str, ...] = ()  # if the answer is one of these
    places: int = 2  # the decimal places that are asked for, if the answer is a float
    kind: str = ""  # this and the rest are filled in by `exercise`
    title: str = ""
    page: str = ""
    seed: int = 0

    @property
    def answer_text(self) -> str:
        if isinstance(self.answer, float):
            return f"{round(self.answer, self.places) + 0:.{self.places}f}".replace("-", "−")
        return str(self.answer)

    @property
    def instruction(self) -> str:
        if isinstance(self.answer, float):
            return f"Give {self.places} decimal place{'s' if self.places > 1 else ''}."
        return "Give a whole number." if isinstance(self.answer, int) else ""

    @property
    def tolerance(self) -> float:
        """One unit of the last place beyond the rounded answer, for rounding along the way."""
        return 1.5 / 10**self.places if isinstance(self.answer, float) else 0

    @property
    def worked_view(self) -> dict[str, str | float | bool]:
        """The settings of the view that works it out, under its answer."""
        return {**self.settings, "exercise": f"{self.kind}:{self.seed}"}

    def is_right(self, given: str | float) -> bool:
        """Mark an answer. A number may be typed as 0.25, 0,25, 1/4 or 25%. `js/marking.js` does the same."""
        if isinstance(self.answer, str):
            return _words(str(given)) == _words(self.answer)
        return any(abs(number - self.answer) <= self.tolerance for number in _readings(str(given)))


@dataclass(frozen=True)
class Kind:
    title: str
    make: Callable[[Random], Problem]


@cache
def kinds_of(page: str) -> dict[str, Kind]:
    """A page's exercises, by their lasting names."""
    return importlib.import_module(f"nlpviz.pages.{page}.exercises").EXERCISES


def exercise_kinds(topics: str | Iterable[str] = PAGES) -> list[str]:
    """The names of the kinds of exercise in these chapters or pages, in the order of the course."""
    groups = {page: (page,) for page in PAGES} | {name.lower(): pages for name, pages in CHAPTERS.items()}
    named = [topics] if isinstance(topics, str) else list(topics)
    if unknown := [name for name in named if str(name).lower() not in groups]:
        raise InputError(f"“{unknown[0]}” is no chapter or page. The chapters are {', '.join(CHAPTERS)}.")
    # "translation" is the page, and "Translation" its chapter.
    wanted = {page for name in named for page in ((name,) if name in PAGES else groups[name.lower()])}
    return [kind for page in PAGES if page in wanted for kind in kinds_of(page)]


def page_of(kind: str) -> str:
    for page in PAGES:
        if kind in kinds_of(page):
            return page
    raise InputError(f"There is no exercise “{kind}”: `nlpviz.exercise_kinds()` lists them.")


@lru_cache(256)
def exercise(kind: str, seed: int = 1) -> Problem:
    """The problem of this kind that the seed makes: the same one every time."""
    page = page_of(kind)
    problem = kinds_of(page)[kind].make(Random(f"{kind} {seed}"))
    texts = {"question": cleandoc(problem.question), "working": cleandoc(problem.working)}
    return replace(problem, **texts, kind=kind, title=kinds_of(page)[kind].title, page=page, seed=seed)  # type: ignore[arg-type]


def _words(text: str) -> list[str]:
    return text.strip().strip("\"'“”‘’").casefold().split()


def _readings(typed: str) -> list[float]:
    """The numbers that this may mean. There are two for 1,287, whose comma may be a decimal one."""
    text = "".join(typed.lower().split()).replace("−", "-")
    is_grouped = re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text)
    spellings = [text.replace(",", "."), *([text.replace(",", "")] if is_grouped else [])]
    matches = [re.fullmatch(rf"({NUMBER})(?:/({NUMBER})|(%))?", each) for each in spellings]
    fractions = [(float(m[1]), float(m[2] or (100 if m[3] else 1))) for m in matches if m]
    if not (numbers := [above / below for above, below in fractions if below]):
        raise InputError(f"“{typed[:40]}” is not a number. Type one such as 0.25, -3 or 1/4.")
    return numbers
