"""A course's attempts that have no verdict on the learner's code: grader errors, and those that still wait."""

from typing import Any

from sqlmodel import Session, col, func, select

from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import Attempt, follows_opening
from app.courses.tables.people import Member
from app.library.library import Library

PAGE = 100
_IS_WAITING, _HAS_FAILED = col(Attempt.status).is_(None), col(Attempt.status) == "grader_error"


def count(session: Session, library: Library, course_id: int) -> int:
    """How many need staff to act."""
    return session.exec(select(func.count()).select_from(Attempt).where(*_need_staff(library, course_id))).one()


def listed(session: Session, library: Library, course_id: int, before: int | None) -> list[tuple[Attempt, Member]]:
    """A page of those that need staff to act, the newest first."""
    query = select(Attempt, Member).join(Member).where(*_need_staff(library, course_id))
    if before:
        query = query.where(Attempt.id < before)
    return list(session.exec(query.order_by(col(Attempt.id).desc()).limit(PAGE)))


def cells(session: Session, course_id: int) -> list[tuple[int, int, bool]]:
    """The member id and assignment id of each, and whether it still waits."""
    query = select(Attempt.member_id, Assignment.id, _IS_WAITING).where(_among(_IS_WAITING | _HAS_FAILED))
    return list(session.exec(query.where(*_in_assignment(course_id)).distinct()))


def _need_staff(library: Library, course_id: int) -> list[Any]:
    """One that merely waits its turn needs nobody."""
    is_stuck = _HAS_FAILED | (_IS_WAITING & col(Attempt.exercise_id).not_in(list(library.entries)))
    return [_among(is_stuck), select(Assignment.id).where(*_in_assignment(course_id)).correlate(Attempt).exists()]


def _among(status: Any) -> Any:
    """The same condition, put so that the database starts from these few and not from all of the course's."""
    return col(Attempt.id).in_(select(Attempt.id).where(status).correlate(None))


def _in_assignment(course_id: int) -> list[Any]:
    """Conditions that Assignment is one of the course's, and that Attempt was sent to it."""
    its_course = select(Member.course_id).where(Member.id == Attempt.member_id).correlate(Attempt).scalar_subquery()
    holds_it = (Item.assignment_id == Assignment.id, Item.exercise_id == Attempt.exercise_id)
    return [its_course == course_id, Assignment.course_id == course_id, *holds_it, follows_opening()]
