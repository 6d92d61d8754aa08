"""Which courses may use a private exercise.

A course holds one outright if an editor brought it in, or if it was public then. An instructor of such a course may
lend it to another of theirs, which has it only while they teach the first. A course that loses an exercise keeps its
assignments and grades; its people can no longer open the exercise.
"""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, bindparam, exists
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, delete, select

from app.courses.tables.assignments import Assignment, Item, opened_by
from app.courses.tables.people import Course, Member, on_staff, who_can
from app.courses.tables.sponsors import Sponsor
from app.errors import Refusal
from app.library.editors import editable_ids
from app.library.library import Library
from app.library.sharing import CourseUse
from app.library.tables import Editor
from app.storage.columns import now


def _holds_outright(course_id: Any, exercise_id: Any) -> ColumnElement[bool]:
    sponsor = aliased(Sponsor)
    is_editor = exists().where(col(Editor.exercise_id) == sponsor.exercise_id, col(Editor.user_id) == sponsor.user_id)
    needs_sponsor = exists().where(col(sponsor.course_id) == course_id, col(sponsor.exercise_id) == exercise_id)
    return ~needs_sponsor.where(~is_editor.correlate_except(Editor)).correlate_except(sponsor)


def _may_lend(user_id: Any, exercise_id: Any) -> ColumnElement[bool]:
    assignment, item = aliased(Assignment), aliased(Item)
    manages = exists().where(col(Member.user_id) == user_id, col(Member.is_active), who_can("manage"))
    manages = manages.where(col(assignment.course_id) == Member.course_id, col(item.assignment_id) == assignment.id)
    manages = manages.where(col(item.exercise_id) == exercise_id, _holds_outright(Member.course_id, exercise_id))
    return manages.correlate_except(Member, assignment, item)


def _may_use(course_id: Any, exercise_id: Any) -> ColumnElement[bool]:
    is_lent = exists().where(col(Sponsor.course_id) == course_id, col(Sponsor.exercise_id) == exercise_id)
    is_lent = is_lent.where(_may_lend(Sponsor.user_id, exercise_id)).correlate_except(Sponsor)
    return _holds_outright(course_id, exercise_id) | is_lent


# These run with every page of a learner's, so they are built once.
_IS_ALLOWED = _may_use(Assignment.course_id, Item.exercise_id)
_MAY_USE = select(_may_use(bindparam("course"), bindparam("exercise")))
_ASSIGNED = (
    select(Item.exercise_id)
    .join(Assignment)
    .join(Member, col(Member.course_id) == Assignment.course_id)
    .where(Member.user_id == bindparam("user"), col(Member.is_active), _IS_ALLOWED)
)
_PREVIEWED = select(Member.course_id).where(Member.user_id == bindparam("user"), Member.role == "preview")
_TAUGHT = _ASSIGNED.where(on_staff(), col(Member.course_id).not_in(_PREVIEWED.correlate(None)))
_OPENED = _ASSIGNED.where(who_can("learn"), opened_by(bindparam("now")))


def assigned_ids(session: Session, user_id: str, *, teaching: bool) -> set[str]:
    query = _TAUGHT if teaching else _OPENED
    return set(session.connection().execute(query, {"user": user_id, "now": now()}).scalars())


def any_may_use(session: Session, course_ids: Collection[int], exercise_id: str) -> bool:
    return any(session.connection().scalar(_MAY_USE, {"course": each, "exercise": exercise_id}) for each in course_ids)


def uses(session: Session, exercise_id: str) -> list[CourseUse]:
    query = select(Course.id, Course.title, _IS_ALLOWED).join(Assignment).join(Item)
    return sorted({CourseUse(*row) for row in session.exec(query.where(Item.exercise_id == exercise_id))})


def set_sponsor(session: Session, course_id: int, exercise_id: str, user_id: str | None) -> None:
    session.merge(Sponsor(course_id=course_id, exercise_id=exercise_id, user_id=user_id))


def require_use(session: Session, library: Library, course_id: int, exercise_id: str) -> None:
    """Refuses to run an exercise for a course that has lost it."""
    if not (library.required(exercise_id).is_public or any_may_use(session, [course_id], exercise_id)):
        raise Refusal(403, "This exercise is private, and no longer shared with this course. Ask one of its editors.")


def admit(session: Session, library: Library, instructor: Member, exercise_ids: Collection[str]) -> None:
    """Makes the instructor the sponsor of the private exercises that they bring in. Call it before storing items."""
    assert instructor.user_id
    course_id = instructor.course_id
    held = set(session.exec(select(Item.exercise_id).join(Assignment).where(Assignment.course_id == course_id)))
    for each in exercise_ids:
        if each in held or each not in library.entries or library.entries[each].is_public:
            continue
        if not _may_sponsor(session, instructor.user_id, each):
            raise Refusal(403, f"`{each}` is private, and only lent to your other course. Ask one of its editors.")
        set_sponsor(session, course_id, each, instructor.user_id)


def carry_over(session: Session, library: Library, instructor: Member, exercise_ids: Collection[str]) -> list[str]:
    """Like `admit`, for a course that has been copied. Gives the exercises that wait for an editor to allow them.

    Call it before storing items.
    """
    assert instructor.user_id
    waiting = []
    for each in sorted(library.private_ids.intersection(exercise_ids)):
        is_allowed = _may_sponsor(session, instructor.user_id, each)
        set_sponsor(session, instructor.course_id, each, instructor.user_id if is_allowed else None)
        waiting += [] if is_allowed else [each]
    return waiting


def _may_sponsor(session: Session, user_id: str, exercise_id: str) -> bool:
    return exercise_id in editable_ids(session, user_id) or session.exec(select(_may_lend(user_id, exercise_id))).one()


def leave(session: Session, user_id: str) -> None:
    """Before an account is deleted: what they brought in as an editor stays with its courses."""
    as_editor = col(Sponsor.exercise_id).in_(editable_ids(session, user_id))
    session.exec(delete(Sponsor).where(col(Sponsor.user_id) == user_id, as_editor))
