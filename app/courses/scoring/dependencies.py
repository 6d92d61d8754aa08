"""Notes which standings a transaction has put out of date, by watching the rows that it changes through the ORM."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import bindparam, event
from sqlalchemy.orm import attributes
from sqlmodel import Session, col, select

from app.courses.scoring.terms import Terms
from app.courses.tables.assignments import (
    Accommodation,
    Assignment,
    Extension,
    Item,
    Override,
    SectionTimes,
    Sitting,
)
from app.courses.tables.people import Course, Member, Section, SectionMember

# An assignment id, and a member id or None for every member.
Scope = tuple[int, int | None]

_STALE, _REVALUED = "stale standings", "revalued grades"
# Titles, locks and the release of results are in no standing.
_SCORING_SETTINGS = [name for name in Terms._fields if name in Assignment.model_fields and name != "released_at"]
_OF_COURSE = select(Assignment.id).where(Assignment.course_id == bindparam("course"))
_SHARING = _OF_COURSE.join(Course).where(Course.slip_days > 0)
_COURSE_OF = select(Assignment.course_id).where(Assignment.id == bindparam("assignment"))
_OF_MEMBER = select(Assignment.id).where(Assignment.course_id == Member.course_id, Member.id == bindparam("member"))
_OF_SECTION = select(SectionTimes.assignment_id).where(SectionTimes.section_id == bindparam("section"))


def sharing_slip_days(session: Session, course_id: int | None) -> list[int]:
    """The ids of a course's assignments, if it has slip days: what one of them takes is then lost to the others."""
    return _ids(session, _SHARING, course=course_id)


def note(session: Session, scopes: Iterable[Scope]) -> None:
    """Marks standings as out of date. Only a change that goes round the ORM needs to call it."""
    session.info.setdefault(_STALE, set()).update(scopes)


def take(session: Session) -> tuple[set[Scope], set[Scope]]:
    """The standings that are out of date, and the grades whose points alone have changed."""
    stale: set[Scope] = session.info.pop(_STALE, set())
    sharing = {
        id_: sharing_slip_days(session, session.connection().scalar(_COURSE_OF, {"assignment": id_}))
        for id_ in {assignment_id for assignment_id, _ in stale}
    }
    stale |= {(other, member_id) for assignment_id, member_id in stale for other in sharing[assignment_id]}
    return stale, session.info.pop(_REVALUED, set())


@event.listens_for(Session, "after_flush")
def _note_changes(session: Session, _context: object) -> None:
    # A timer that has just started has no work under it.
    for row in (*(each for each in session.new if not isinstance(each, Sitting)), *session.deleted):
        note(session, _depending_on(session, row))
    for row in session.deleted:
        if isinstance(row, Section):  # Its times have gone with it.
            note(session, _everyone_in(_ids(session, _OF_COURSE, course=row.course_id)))
    for row in filter(session.is_modified, session.dirty):
        if not isinstance(row, Item):
            note(session, _depending_on_change(session, row))
        elif _has_changed(row, "points", "is_extra_credit"):
            session.info.setdefault(_REVALUED, set()).add((row.assignment_id, None))


def _depending_on(session: Session, row: object) -> list[Scope]:
    if isinstance(row, Extension | Override | Sitting):
        return [(row.assignment_id, row.member_id)]
    if isinstance(row, Accommodation):
        return [(each, row.member_id) for each in _ids(session, _OF_MEMBER, member=row.member_id)]
    if isinstance(row, SectionMember):
        return [(each, row.member_id) for each in _ids(session, _OF_SECTION, section=row.section_id)]
    return [(row.assignment_id, None)] if isinstance(row, Item | SectionTimes) else []


def _depending_on_change(session: Session, row: object) -> list[Scope]:
    if isinstance(row, Assignment) and _has_changed(row, *_SCORING_SETTINGS):
        return [(row.id, None)]
    if isinstance(row, Course) and _has_changed(row, "slip_days"):
        return _everyone_in(_ids(session, _OF_COURSE, course=row.id))
    if isinstance(row, Course) and _has_changed(row, "timezone"):
        # The zone decides only where one day ends and the next begins.
        has_extra_days = select(Accommodation).join(Member).where(Member.course_id == row.id).exists()
        by_the_day = (col(Assignment.late_penalty) > 0) & (col(Assignment.late_penalty) < 100) | has_extra_days
        ids = _ids(session, _OF_COURSE.where(by_the_day), course=row.id)
        return _everyone_in(ids + sharing_slip_days(session, row.id))
    return _depending_on(session, row)


def _has_changed(row: object, *names: str) -> bool:
    return any(attributes.get_history(row, name).has_changes() for name in names)


def _everyone_in(assignment_ids: list[int]) -> list[Scope]:
    return [(each, None) for each in assignment_ids]


def _ids(session: Session, query: Any, **values: int | None) -> list[int]:
    return list(session.connection().scalars(query, values))
