"""Marking, class lists and worksheets."""

import csv
import io

import pytest

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.course.exercises import Problem
from nlpviz.io.files import Upload
from nlpviz.io.tables import as_bytes
from tests.core.marks import MARKS


def problem(answer, places=2):
    return Problem("?", answer, "", {}, places=places)


@pytest.mark.parametrize(("answer", "typed", "verdict"), MARKS)
def test_marking(answer, typed, verdict):
    if verdict is None:
        with pytest.raises(InputError, match="not a number"):
            problem(answer).is_right(typed)
    else:
        assert problem(answer).is_right(typed) is verdict


def test_an_answer_is_never_minus_zero():
    assert problem(-0.001).answer_text == "0.00"


@pytest.mark.parametrize(
    ("name", "content", "students"),
    [
        ("a.txt", "One, Student\r\n\r\nTwo, Student\r\n", ["One, Student", "Two, Student"]),
        ("a.csv", "Student One\nStudent Two\n", ["Student One", "Student Two"]),
        ("a.csv", "Class list\n\nNAME;Email\nÖne;a@b\nTwo;c@d\n", ["Öne", "Two"]),
        ("a.csv", "Student,Student ID,Section\nOne,007,A\nTwo,008,B\n", ["One (007)", "Two (008)"]),
        (
            "a.csv",
            "First name,Last name,ID number,Last access\nStudent,One,1,Monday\nStudent,Two,2,Friday\n",
            ["Student One (1)", "Student Two (2)"],
        ),
        (
            "canvas.csv",
            "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (501)\n,,,,,Manual Posting\n"
            '    Points Possible,,,,,10.00\n"One, Student",481,007,s1,A,8.00\n"Student, Test",499,,bbc6,A,\n',
            ["One, Student (007)"],
        ),
        (
            "brightspace.csv",
            "OrgDefinedId,Username,Last Name,First Name,End-of-Line Indicator\n#007,#s1,One,Student,#\n",
            ["Student One (007)"],
        ),
        (
            "blackboard.xls",
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\n"One"\t"Student"\t"s1"\t"M7"\n',
            ["Student One (M7)"],
        ),
    ],
)
def test_class_lists_as_people_save_them(name, content, students):
    assert nlpviz.read_class_list(Upload(name, content.encode("utf-8-sig"))) == students


def test_an_unclear_class_list_asks_for_its_column():
    file = Upload("a.csv", b"One,north\nTwo,south\nThree,east\n")
    with pytest.raises(InputError, match="which column"):
        nlpviz.read_class_list(file)
    assert nlpviz.read_class_list(file, 1) == ["One", "Two", "Three"]


def test_sheets_are_the_same_each_time_and_differ_by_student_and_secret():
    students = ["=One", "<b>Two</b>", "=One"]
    sheets = nlpviz.worksheets(students, "Networks", secret="x")
    assert list(sheets.problems) == ["=One", "<b>Two</b>", "=One (2)"] and "<b>Two" not in sheets.html()
    assert len({tuple(each.question for each in sheet) for sheet in sheets.problems.values()}) == 3
    nlpviz.exercise.cache_clear()
    assert nlpviz.worksheets(students, "networks", secret="x").html() == sheets.html()
    assert (
        nlpviz.worksheets(["Zero", "=One"], "Networks", secret="x").problems["=One"]
        == sheets.problems["=One"]
    )
    assert nlpviz.worksheets(students, "Networks").problems["=One"] != sheets.problems["=One"]

    rows = list(csv.DictReader(io.StringIO(as_bytes(sheets.answers()).decode("utf-8-sig"))))
    assert len(rows) == 3 * len(nlpviz.exercise_kinds("Networks")) and rows[0]["student"] == "'=One"
    assert all(
        nlpviz.exercise(row["kind"], int(row["seed"])).is_right(row["answer"].lstrip("'")) for row in rows
    )


def test_a_wrong_answer_opens_the_view_and_a_right_one_stays(open_page):
    problem = next(
        each for each in map(nlpviz.exercise, nlpviz.exercise_kinds("backprop")) if not each.choices
    )

    def answer(text):
        app = open_page("exercises", {"kind": problem.kind}).app
        app.text_input[0].set_value(text)
        next(button for button in app.button if button.label == "Check").click().run()
        return app.session_state["nlpviz"]

    assert answer(problem.answer_text).views["exercises"]["given"] == problem.answer_text
    assert "not a number" in answer("many").run.errors[0]
    view = answer("123456").views["backprop"]
    assert view["exercise"] == f"{problem.kind}:1" and view["answered"] == "123456"
