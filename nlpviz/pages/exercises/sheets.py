"""Printable sheets for a class, and their answers."""

from functools import partial
from html import escape

import nlpviz
from nlpviz import ui
from nlpviz.course.guides import CHAPTERS
from nlpviz.course.prose import to_html
from nlpviz.course.worksheets import Worksheets
from nlpviz.ui.prose import show_html

EXAMPLE = "Student 1\nStudent 2\nStudent 3"


def sheets() -> None:
    with ui.row(vertical_alignment="top"):
        typed = ui.text("Students, one a line", EXAMPLE, key="students", lines=3)
        chapters = ui.choices("Chapters", list(CHAPTERS), key="chapters", default=["Words"])
    with ui.row():
        title = ui.text("Title", "Exercises", key="title")
        secret = ui.text("Secret word", key="secret", help="Whoever knows it can make the answers too.")
        file = ui.upload("Upload a class list", key="class", help="A table, or text with one student a line.")
    students = ui.read(nlpviz.read_class_list, file, key="class") if file else typed.splitlines()
    made = ui.background(
        "Making the sheets", nlpviz.worksheets, students, chapters, title=title, secret=secret
    )
    if made:
        with ui.row():
            ui.download("Save the sheets", partial(made.html), "sheets.html")
            ui.download("Save the answers", partial(made.answers), "answers.csv")
        _preview(made, file.name if file else "the box")


def _preview(made: Worksheets, source: str) -> None:
    student, problems = next(iter(made.problems.items()))
    ui.note(
        f"Students from {source}: {len(made.problems):,}. Each gets {len(problems)} questions. Open the saved sheets "
        f"in a browser, and print them. This is the sheet of {student}."
    )
    questions = "".join(
        f"<h2>{number}. {escape(each.title)}</h2>{to_html(each.question)}"
        for number, each in enumerate(problems, 1)
    )
    show_html(f'<div class="nlpviz-problem nlpviz-prose">{questions}</div>', key="sheet")
