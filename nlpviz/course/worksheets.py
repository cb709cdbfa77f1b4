"""A printable sheet of exercises for each student of a class, and one table of the answers."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.course.exercises import Problem, exercise, exercise_kinds
from nlpviz.course.guides import PAGES
from nlpviz.course.prose import plain_text, to_html

STYLE = """
body { max-width: 46em; margin: auto; padding: 1em; font: 11pt/1.4 system-ui, sans-serif; }
section { display: table; width: 100%; table-layout: fixed; margin-bottom: 4em; break-after: page; }
section:last-child { break-after: auto; }
header { display: table-header-group; break-inside: avoid; } /* so that every printed page has the name */
header div { display: flex; justify-content: space-between; align-items: baseline; gap: 2em;
  margin-bottom: 0.6em; border-bottom: 2px solid; }
h1 { margin: 0.3em 0; font-size: 1.3em; }
h2 { margin: 1.2em 0 0.3em; font-size: 1.05em; }
p { margin: 0.4em 0; }
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math", "DejaVu Math TeX Gyre", math; }
article { break-inside: avoid; }
table { border-collapse: collapse; }
th, td { padding: 0.1em 0.7em; border: 1px solid #999; }
.answer { margin-top: 2.5em; }
.answer span { display: inline-block; width: 12em; border-bottom: 1px solid; }
label { margin-right: 1.5em; white-space: nowrap; }
@page { margin: 15mm; }
@media print { body { padding: 0; } section { margin: 0; } }
"""


@dataclass(frozen=True)
class Worksheets:
    title: str
    problems: dict[str, tuple[Problem, ...]]  # by student, in the order of the class list

    def html(self) -> str:
        """One file to print, in which each student's sheet starts a new page. It holds no answer."""
        sheets = "".join(self._sheet(student) for student in self.problems)
        return (
            f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(self.title)}</title>'
            f"<style>{STYLE}</style><body>{sheets}</body></html>"
        )

    def answers(self) -> dict[str, list[Any]]:
        """Columns with a row for each problem of each student. Its kind and seed open it in the app."""
        rows = [
            (
                student,
                number,
                each.title,
                each.answer_text.replace("−", "-"),
                each.tolerance,
                each.kind,
                each.seed,
            )
            for student, problems in self.problems.items()
            for number, each in enumerate(problems, 1)
        ]
        names = ("student", "question", "exercise", "answer", "tolerance", "kind", "seed")
        return {name: list(column) for name, column in zip(names, zip(*rows, strict=True), strict=True)}

    def _sheet(self, student: str) -> str:
        problems = "".join(
            f"<article><h2>{number}. {escape(each.title)}</h2>{to_html(plain_text(each.question))}"
            f'<p class="answer">{_blank(each)}</p></article>'
            for number, each in enumerate(self.problems[student], 1)
        )
        header = f'<h1>{escape(self.title)}</h1><strong dir="auto">{escape(student)}</strong>'
        return f"<section><header><div>{header}</div></header>{problems}</section>"


def worksheets(
    students: Sequence[str],
    topics: str | Iterable[str] = PAGES,
    *,
    title: str = "Exercises",
    secret: str = "",
    report: Report = ignore,
) -> Worksheets:
    """One problem of each kind in these chapters or pages, for each student.

    A student's numbers depend only on their name, the title and the secret, so the list may change round them.
    """
    kinds, names = exercise_kinds(topics), _distinct(students)
    if not names or not kinds:
        raise InputError("Sheets need at least one student, and at least one chapter or page.")
    if len(names) > limits.STUDENTS:
        raise InputError(f"The list has {len(names):,} students, and the limit is {limits.STUDENTS:,}.")
    problems = {}
    for done, name in enumerate(names):
        report(Progress(done / len(names), f"Sheet {done + 1} of {len(names)}"))
        digest = hashlib.sha256("\n".join([secret, title, name]).encode(errors="replace")).digest()
        problems[name] = tuple(exercise(kind, int.from_bytes(digest[:4])) for kind in kinds)
    return Worksheets(title, problems)


def _distinct(students: Sequence[str]) -> list[str]:
    """The names, with a number after each repeated one, so that namesakes get sheets of their own."""
    lines = students.splitlines() if isinstance(students, str) else students
    seen: Counter[str] = Counter()
    names = []
    for name in filter(None, (" ".join(str(line).split()) for line in lines)):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _blank(problem: Problem) -> str:
    if problem.choices:
        return " ".join(f"<label>☐ {escape(choice)}</label>" for choice in problem.choices)
    return f"Answer: <span></span> {problem.instruction}"
