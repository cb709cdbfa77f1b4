"""A class list, as a lecturer types it or as a course's own system exports it."""

from typing import Unpack

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source
from nlpviz.io.headers import words_of
from nlpviz.io.reader import Reader, TableOptions
from nlpviz.io.user_tables import Column, Table, is_table, read_table

GIVEN = {"first", "firstname", "given", "forename", "vorname", "prénom"}
FAMILY = {"last", "lastname", "family", "surname", "nachname", "nom"}
NAMES = ("name", "student", "full name", "student name", *FAMILY)
NUMBERS = {"id", "number", "no", "matriculation"}
NOT_STUDENTS = {"Points Possible", "Student, Test", "Test Student"}  # rows that Canvas adds to its gradebook


def read_class_list(
    path: Source,
    column: Column | None = None,
    first_names: Column | bool | None = None,
    ids: Column | bool | None = None,
    **options: Unpack[TableOptions],
) -> list[str]:
    """Each student as "First name, name (id)". A text file has one student a line."""
    with Reader(path, **options) as file:
        if is_table(file) or _has_tabs(file):
            students = _from_table(read_table(file, names=[*NAMES, *GIVEN]), column, first_names, ids)
        else:
            students = []
            for line in filter(None, map(str.strip, file.lines())):
                students.append(line)
                file.check_count(len(students), limits.STUDENTS, "students")
        file.check_count(len(students), limits.STUDENTS, "students")
        if not students:
            raise InputError(f"{file.name} names no student.")
        file.found("class list", len(students), "student", {"Student": students})
        return students


def _has_tabs(file: Reader) -> bool:
    """Blackboard saves text with tabs and calls it .xls, and Excel calls it .txt."""
    return "\t" in next(file.blocks(), "").strip().partition("\n")[0].strip()


def _from_table(
    table: Table, column: Column | None, first_names: Column | bool | None, ids: Column | bool | None
) -> list[str]:
    def holding(words: set[str]) -> list[str]:
        return [name for name in table.names if table.has_header and not words_of(name).isdisjoint(words)]

    family = [name for name in holding(FAMILY) if words_of(name) <= {*FAMILY, "name"}]  # not "Last access"
    others = [name for name in table.named(NAMES) if name not in holding(NUMBERS | GIVEN | FAMILY)]
    candidates = table.names if len(table.names) == 1 else family or others or holding(GIVEN)
    name = table.role("column", column, candidates, "the students' names")
    given = [each for each in holding(GIVEN) if each != name and words_of(each) <= {*GIVEN, "name"}]
    first = table.role("first_names", first_names, given, "the first names", needed=False)
    is_canvas = "SIS Login ID" in table.names
    # Canvas's "ID" is its own. The number that a student knows is the "SIS User ID".
    known = [each for each in table.names if each == "SIS User ID" and any(table.column(each))]
    numbers = known or [each for each in holding(NUMBERS) if each != name][:1]
    number = table.role("ids", ids, numbers, "the students' numbers", needed=False)

    students = []
    cells = [table.column(each) if each else [""] * len(table) for each in (first, name, number)]
    for row, *names, identity in zip(table.numbers.tolist(), *cells, strict=True):
        identity = identity.removeprefix("#")  # Brightspace puts one before each number
        if is_canvas and (names[1] in NOT_STUDENTS or not names[1]):
            table.file.note("The rows of points and of the test student, which Canvas adds, get no sheet.")
        elif student := " ".join(filter(None, [*names, identity and f"({identity})"])):
            students.append(student)
        elif row not in table.file.unread_rows:
            table.file.leave_out_row(row, "has no name")
    return students
