"""A course's attempts that have no verdict on the learner's code: grader errors, and those that still wait."""

from typing import Any

from sqlalchemy import Exists, bindparam
from sqlmodel import Session, col, func, select

from app.courses.people.scope import Scope
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import Attempt, follows_opening
from app.courses.tables.people import Member
from app.library.library import Library

PAGE = 100
_IS_WAITING, _HAS_FAILED = col(Attempt.status).is_(None), col(Attempt.status) == "grader_error"
# The course is looked up for each attempt, so that the database starts from the site's few ungraded attempts and not
# from all of the course's.
_ITS_COURSE = select(Member.course_id).where(Member.id == Attempt.member_id).correlate(Attempt).scalar_subquery()
_IS_SENT_TO_ASSIGNMENT = (
    Assignment.course_id == _ITS_COURSE,
    Assignment.course_id == bindparam("course"),
    Item.assignment_id == Assignment.id,
    Item.exercise_id == Attempt.exercise_id,
    follows_opening(),
)
# One that merely waits its turn needs nobody.
_NEEDS_STAFF = (
    _HAS_FAILED | (_IS_WAITING & col(Attempt.exercise_id).not_in(bindparam("exercises"))),
    select(Assignment.id).where(*_IS_SENT_TO_ASSIGNMENT).correlate(Attempt).exists(),
)
_CELLS = select(Attempt.member_id, Assignment.id, _IS_WAITING).where(_IS_WAITING | _HAS_FAILED, *_IS_SENT_TO_ASSIGNMENT)


def count(session: Session, library: Library, scope: Scope) -> int:
    """How many need staff to act."""
    query = select(func.count()).select_from(Attempt).where(*_NEEDS_STAFF, _is_within(scope))
    return session.exec(query, params=_parameters(library, scope)).one()


def listed(session: Session, library: Library, scope: Scope, before: int | None) -> list[tuple[Attempt, Member]]:
    """A page of those that need staff to act, the newest first."""
    query = (
        select(Attempt, Member)
        .join(Member)
        .where(*_NEEDS_STAFF, _is_within(scope))
        .order_by(col(Attempt.id).desc())
        .limit(PAGE)
    )
    query = query.where(Attempt.id < before) if before else query
    return list(session.exec(query, params=_parameters(library, scope)))


def cells(session: Session, course_id: int) -> set[tuple[int, int, bool]]:
    """The gradebook's cells with an ungraded attempt, by member id and assignment id, and whether it still waits."""
    return set(session.exec(_CELLS, params={"course": course_id}))


def _is_within(scope: Scope) -> Exists:
    return select(Member.id).where(Member.id == Attempt.member_id, *scope.members).correlate(Attempt).exists()


def _parameters(library: Library, scope: Scope) -> dict[str, Any]:
    return {"course": scope.membership.course.id, "exercises": list(library.entries)}
