"""The gradebook as CSV: plain, and in the forms that Canvas and Moodle import."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Literal

from app import numbers
from app.courses.gradebook.grades import Gradebook
from app.courses.tables.people import Member

Form = Literal["plain", "canvas", "moodle"]
_Rows = Iterator[list[str]]
# Where a cell starts, and where it would for a spreadsheet that splits at semicolons or tabs.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def as_csv(book: Gradebook, form: Form) -> str:
    text = io.StringIO()
    rows = {"plain": _plain, "canvas": _canvas, "moodle": _moodle}[form](book)
    csv.writer(text).writerows([_FORMULA.sub(r"\1'", cell) for cell in row] for row in rows)
    return text.getvalue()


def _plain(book: Gradebook) -> _Rows:
    yield ["email", *_titles(book)]
    for member in book.members:
        yield [member.email, *(numbers.short(book.percent(member, each)) for each in book.assignments)]


def _canvas(book: Gradebook) -> _Rows:
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *_titles(book)]
    yield ["Points Possible", "", "", "", "", *(numbers.short(book.possible[each.id]) for each in book.assignments)]
    for member in book.members:
        # Canvas matches on ID first, so any other number there would grade the wrong person.
        yield [
            member.name or member.email,
            member.canvas_id,
            member.student_id,
            member.email,
            "",
            *_points(book, member),
        ]


def _moodle(book: Gradebook) -> _Rows:
    yield ["Email address", "ID number", *_titles(book)]
    for member in book.members:
        yield [member.email, member.student_id, *_points(book, member)]


def _titles(book: Gradebook) -> list[str]:
    return [assignment.title for assignment in book.assignments]


def _points(book: Gradebook, member: Member) -> Iterator[str]:
    """Blank where nothing is sent and nothing is due yet, since a zero would lower the learner's running total."""
    for assignment in book.assignments:
        cell = book.cells.get((member.id, assignment.id))
        yield numbers.short(cell.points) if cell else "0" if book.is_past_due(member, assignment) else ""
