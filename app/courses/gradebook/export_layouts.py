"""How each form of export names learners and assignments, so that its reader takes them for the right ones."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Member

_CANVAS_HEADINGS = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
_CANVAS_RESERVED = {*_CANVAS_HEADINGS, "LastName", "FirstName", "Integration ID", "Root Account"}
# Canvas takes a column or a row that holds one of these, in just this case, for one of its own.
_CANVAS_PHRASES = re.compile("(Current|Final) (Score|Points|Grade)|Override (Score|Grade)|Points Possible")


@dataclass(frozen=True)
class Layout:
    # Those that the reader can be told of.
    members: list[Member]
    headings: list[str]
    identify: Callable[[Member], list[str]]
    # By assignment id.
    titles: dict[int, str]


def _plain(members: list[Member], assignments: list[Assignment]) -> Layout:
    titles = {each.id: each.title for each in assignments}
    return Layout(members, ["email"], lambda member: [member.email or member.login or member.name], titles)


def _canvas(members: list[Member], assignments: list[Assignment]) -> Layout:
    """The layout for Canvas. Canvas matches a row by ID, then SIS User ID, then login, then name."""
    doubted = doubted_ids(members)

    def identify(member: Member) -> list[str]:
        member = _as_proven(member)
        student_id = "" if member.id in doubted else member.student_id
        login = member.login or member.email
        return [_unlike_canvas(member.name or login), member.canvas_id, student_id, login, ""]

    titles: dict[int, str] = {}
    # Oldest first, so that a later assignment never changes an earlier one's heading.
    for assignment in sorted(assignments, key=lambda each: each.id):
        # A number in parentheses at the end would be read as the id of one of Canvas's assignments.
        title = re.sub(r"(?<=\s)\((\d+)\)$", r"[\1]", _unlike_canvas(assignment.title))
        # Of two columns with one heading, Canvas reads the first twice.
        while title in _CANVAS_RESERVED or title in titles.values():
            title += f" [{assignment.id}]"
        titles[assignment.id] = title
    return Layout([each for each in members if any(identify(each)[1:])], _CANVAS_HEADINGS, identify, titles)


def _moodle(members: list[Member], assignments: list[Assignment]) -> Layout:
    """The layout for Moodle.

    Where the column that it matches by is blank, Moodle gives the row's grades to the learner above. So none is.
    """
    doubted = doubted_ids(members)
    columns: dict[str, Callable[[Member], str]] = {
        "Email address": lambda member: _as_proven(member).email,
        "ID number": lambda member: "" if member.id in doubted else _as_proven(member).student_id,
        "Username": lambda member: _as_proven(member).login,
    }
    known = max((list(filter(column, members)) for column in columns.values()), key=len)
    whole = {heading: column for heading, column in columns.items() if all(map(column, known))}
    titles = {each.id: each.title for each in assignments}
    return Layout(known, list(whole), lambda member: [column(member) for column in whole.values()], titles)


BY_FORM = {"plain": _plain, "canvas": _canvas, "moodle": _moodle}


def doubted_ids(members: list[Member]) -> set[int]:
    """The members whose student id may really be Canvas's own id, and so somebody else's student id.

    Version 0.1 stored it so from an export with no SIS User ID column. Such a roster has plain numbers for ids, and
    names written "Last, First".
    """
    old = [
        each
        for each in members
        if not (each.is_id_confirmed or each.canvas_id) and re.fullmatch(r"[1-9]\d*", each.student_id)
    ]
    doubted = {each.id for each in old if each.name} if any(", " in each.name for each in old) else set()
    return doubted | {
        each.id for each in members if not each.is_id_confirmed and each.student_id == each.canvas_id != ""
    }


def _as_proven(member: Member) -> Member:
    """Until they prove their place, a learner goes by their own account's address, as they did before the roster."""
    return Member(course_id=member.course_id, email=member.account_email) if member.needs_proof else member


def _unlike_canvas(text: str) -> str:
    return _CANVAS_PHRASES.sub(lambda found: found[0].capitalize(), text)
