"""Derives standings from submissions, and stores them again whenever something that they depend on changes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, and_, bindparam, delete, func, insert, select
from sqlmodel import Session, col

from app.courses.tables import Assignment, Behaviour, Course, Extension, Item, Member, Override, Rerun, Standing
from app.courses.terms import Attempt, Terms
from app.practice.tables import USES_NO_ATTEMPT, Result, Submission

_LEARNING = (
    select(col(Assignment.id), col(Member.id))
    .join_from(Member, Assignment, col(Member.course_id) == Assignment.course_id)
    .where(~col(Member.teaches))
)
_COUNTING = (
    _LEARNING.join(Item)
    .join(Submission, and_(col(Submission.user_id) == Member.user_id, col(Submission.exercise_id) == Item.exercise_id))
    .where(col(Submission.id) == bindparam("submission"))
)


@dataclass(frozen=True)
class Work:
    """One learner's submissions to one item."""

    member_id: int
    exercise_id: str
    terms: Terms
    attempts: list[Attempt]
    override: float | None

    def standing(self) -> dict[str, Any]:
        graded = [attempt for attempt in self.terms.counted(self.attempts) if attempt.status]
        best = max(graded, key=self.terms.earned, default=None)
        earned = self.terms.earned(best) if best else 0.0
        return {
            "score": earned if self.override is None else self.override,
            "attempts": self.terms.used(graded),
            "is_solved": any(attempt.status == "accepted" for attempt in graded),
            "is_late": bool(best and self.terms.due and best.at > self.terms.due),
            "is_overridden": self.override is not None,
            "best_id": best and best.id,
            "last_at": graded[-1].at if graded else None,
        }

    def behaviours(self) -> dict[str, int]:
        return {each.behaviour: each.id for each in self.attempts if each.behaviour and each.at >= self.terms.starts}


def work_on(
    session: Session,
    assignment: Assignment,
    *,
    member_id: int | None = None,
    exercise_id: str | None = None,
    regrade_id: int | None = None,
) -> Iterator[Work]:
    """Wherever there is a submission or an override. With `regrade_id`, as it would be once that is applied."""
    course = session.get_one(Course, assignment.course_id)
    members = select(col(Member.id), col(Member.joined_at)).where(col(Member.course_id) == course.id)
    joined = dict(session.execute(_only(members, Member.id, member_id)).all())
    extensions = {
        each.member_id: each for each in session.scalars(_scoped(select(Extension), Extension, assignment, member_id))
    }
    # An override outlives its exercise's place in the assignment, and holds again if that is put back.
    in_force = (
        select(Override).join(Member).where(~col(Member.teaches), col(Override.exercise_id).in_(_held(assignment)))
    )
    overrides = {
        (each.member_id, each.exercise_id): each.score
        for each in session.scalars(_scoped(in_force, Override, assignment, member_id, exercise_id))
    }
    attempts: dict[tuple[int, str], list[Attempt]] = defaultdict(list, {key: [] for key in overrides})
    for member, exercise, *attempt in session.execute(_submitted(assignment, member_id, exercise_id, regrade_id)):
        attempts[member, exercise].append(Attempt(*attempt))
    for (member, exercise), each in attempts.items():
        terms = Terms.of(assignment, course.timezone, joined[member], extensions.get(member))
        in_order = sorted(each, key=lambda attempt: (attempt.at, attempt.id))
        yield Work(member, exercise, terms, in_order, overrides.get((member, exercise)))


def rebuild(
    session: Session, assignment: Assignment, *, member_id: int | None = None, exercise_id: str | None = None
) -> None:
    session.flush()
    rows: dict[Any, list[dict[str, Any]]] = {Standing: [], Behaviour: []}
    for work in work_on(session, assignment, member_id=member_id, exercise_id=exercise_id):
        key = {"assignment_id": assignment.id, "member_id": work.member_id, "exercise_id": work.exercise_id}
        rows[Standing].append(key | work.standing())
        rows[Behaviour] += [
            key | {"behaviour": kind, "submission_id": last} for kind, last in work.behaviours().items()
        ]
    for table, values in rows.items():
        session.connection().execute(_scoped(delete(table), table, assignment, member_id, exercise_id))
        if values:
            session.connection().execute(insert(table), values)


def rebuild_for_member(session: Session, member: Member) -> None:
    """After a change to their role or to whose work is theirs."""
    for assignment in session.scalars(select(Assignment).where(col(Assignment.course_id) == member.course_id)).all():
        rebuild(session, assignment, member_id=member.id)


def rebuild_for_user(session: Session, user_id: str) -> None:
    """In every course that they learn in."""
    for assignment_id, member_id in session.execute(_LEARNING.where(col(Member.user_id) == user_id)).all():
        rebuild(session, session.get_one(Assignment, assignment_id), member_id=member_id)


def rebuild_for_submission(session: Session, submission_id: int, exercise_id: str) -> None:
    for assignment_id, member_id in session.connection().execute(_COUNTING, {"submission": submission_id}).all():
        rebuild(session, session.get_one(Assignment, assignment_id), member_id=member_id, exercise_id=exercise_id)


def _held(assignment: Assignment) -> Select[Any]:
    return select(col(Item.exercise_id)).where(col(Item.assignment_id) == assignment.id)


def _submitted(
    assignment: Assignment, member_id: int | None, exercise_id: str | None, regrade_id: int | None
) -> Select[Any]:
    outcome: list[Any] = [Result.status, Result.score, Result.behaviour]
    if regrade_id is not None:
        outcome = [func.coalesce(getattr(Rerun, each.key), each) for each in outcome]
    outcome.insert(1, USES_NO_ATTEMPT)
    items = _only(_held(assignment), Item.exercise_id, exercise_id)
    query: Any = (
        select(col(Member.id), col(Submission.exercise_id), col(Submission.id), col(Submission.created_at), *outcome)
        .join_from(Member, Submission, col(Submission.user_id) == Member.user_id)
        .outerjoin(Result)
        .where(col(Member.course_id) == assignment.course_id, ~col(Member.teaches))
        .where(col(Submission.exercise_id).in_(items), col(Submission.created_at) >= assignment.opens_at)
    )
    if regrade_id is not None:
        is_usable = and_(col(Rerun.regrade_id) == regrade_id, col(Rerun.status) != "grader_error")
        query = query.outerjoin(Rerun, and_(col(Rerun.submission_id) == Submission.id, is_usable))
    found: Select[Any] = _only(query, Member.id, member_id)
    return found


def _scoped(
    statement: Any, table: Any, assignment: Assignment, member_id: int | None, exercise_id: str | None = None
) -> Any:
    statement = _only(statement.where(table.assignment_id == assignment.id), table.member_id, member_id)
    return statement if exercise_id is None else statement.where(table.exercise_id == exercise_id)


def _only(statement: Any, column: Any, value: object) -> Any:
    return statement if value is None else statement.where(column == value)
