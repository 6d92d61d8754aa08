"""Derives standings from submissions, and stores them again whenever something that they depend on changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Delete, Select, and_, bindparam, delete, func, insert, select
from sqlmodel import Session, col

from app.courses.scoring.enrolments import RULE_COLUMNS, with_rules
from app.courses.scoring.rules import Attempt, ScoringRules
from app.courses.tables.assignments import Assignment, Item, Override
from app.courses.tables.people import Member
from app.courses.tables.regrades import Rerun
from app.courses.tables.standings import Behaviour, Standing
from app.submissions.tables import USES_NO_ATTEMPT, Result, Submission

# A part of the standings: any of assignment_id, member_id and exercise_id.
_Scope = dict[str, Any]
_INSERTS = {table: insert(table) for table in (Standing, Behaviour)}


@dataclass(frozen=True)
class Work:
    """One learner's submissions to one item."""

    assignment_id: int
    member_id: int
    exercise_id: str
    rules: ScoringRules
    attempts: list[Attempt]
    override: float | None

    @property
    def key(self) -> _Scope:
        return {"assignment_id": self.assignment_id, "member_id": self.member_id, "exercise_id": self.exercise_id}

    def standing(self) -> dict[str, Any]:
        graded = [attempt for attempt in self.rules.counted(self.attempts) if attempt.status]
        best = max(graded, key=self.rules.earned, default=None)
        earned = self.rules.earned(best) if best else 0.0
        return {
            "score": earned if self.override is None else self.override,
            "attempts": self.rules.used(graded),
            "is_solved": any(attempt.status == "accepted" for attempt in graded),
            "is_late": bool(best and self.rules.due and best.at > self.rules.due),
            "is_overridden": self.override is not None,
            "best_id": best and best.id,
            "last_at": graded[-1].at if graded else None,
        }

    def behaviours(self) -> dict[str, int]:
        return {each.behaviour: each.id for each in self.attempts if each.behaviour and each.at >= self.rules.starts}


def work_on(session: Session, assignment: Assignment, **scope: int | str) -> Iterator[Work]:
    """Wherever there is a submission or an override. With `regrade_id`, as it would be once that is applied."""
    return _work(session, {"assignment_id": assignment.id, **scope})


def rebuild(session: Session, assignment: Assignment, **scope: int | str) -> None:
    """All of an assignment, or only a `member_id` or an `exercise_id`."""
    session.flush()
    _replace(session, {"assignment_id": assignment.id, **scope}, list(work_on(session, assignment, **scope)))


def rebuild_for_member(session: Session, member: Member) -> None:
    """After a change to their role or to whose work is theirs."""
    session.flush()
    _replace(session, {"member_id": member.id}, list(_work(session, {"member_id": member.id})))


def rebuild_for_user(session: Session, user_id: str) -> None:
    for member in session.scalars(select(Member).where(col(Member.user_id) == user_id)).all():
        rebuild_for_member(session, member)


def rebuild_for_submission(session: Session, submission_id: int, exercise_id: str) -> None:
    for work in _work(session, {"submission_id": submission_id, "exercise_id": exercise_id}):
        _replace(session, work.key, [work])


def _work(session: Session, scope: _Scope) -> Iterator[Work]:
    found: dict[tuple[int, int, str], Work] = {}
    for row in session.connection().execute(_work_query(frozenset(scope)), scope):
        assignment_id, member_id, exercise_id, override, *attempt = row[RULE_COLUMNS:]
        key = (assignment_id, member_id, exercise_id)
        if key not in found:
            found[key] = Work(*key, ScoringRules.of(*row[:RULE_COLUMNS]), [], override)
        if attempt[0] is not None:
            found[key].attempts.append(Attempt(*attempt))
    for work in found.values():
        work.attempts.sort(key=lambda attempt: (attempt.at, attempt.id))
    return iter(found.values())


def _replace(session: Session, scope: _Scope, works: list[Work]) -> None:
    standings = [work.key | work.standing() for work in works]
    behaviours = [
        work.key | {"behaviour": kind, "submission_id": last}
        for work in works
        for kind, last in work.behaviours().items()
    ]
    for (table, adding), rows in zip(_INSERTS.items(), (standings, behaviours), strict=True):
        session.connection().execute(_deleting(table, frozenset(scope)), scope)
        if rows:
            session.connection().execute(adding, rows)


# These run with every verdict, so each shape of statement is built once.
@cache
def _deleting(table: Any, names: frozenset[str]) -> Delete:
    return delete(table).where(*(getattr(table, name) == bindparam(name) for name in names))


@cache
def _work_query(names: frozenset[str]) -> Select[Any]:
    outcome: list[Any] = [Result.status, Result.score, Result.behaviour]
    if "regrade_id" in names:
        outcome = [func.coalesce(getattr(Rerun, each.key), each) for each in outcome]
    outcome.insert(1, USES_NO_ATTEMPT)
    is_sent = and_(
        col(Submission.user_id) == Member.user_id,
        col(Submission.exercise_id) == Item.exercise_id,
        col(Submission.created_at) >= Assignment.opens_at,
    )
    # An override outlives its exercise's place in the assignment, and holds again if that is put back.
    is_overridden = and_(
        col(Override.assignment_id) == Assignment.id,
        col(Override.member_id) == Member.id,
        col(Override.exercise_id) == Item.exercise_id,
    )
    query = (
        with_rules(
            Assignment.id, Member.id, Item.exercise_id, Override.score, Submission.id, Submission.created_at, *outcome
        )
        .outerjoin(Override, is_overridden)
        .outerjoin(Submission, is_sent)
        .outerjoin(Result, col(Result.submission_id) == Submission.id)
        .where(col(Submission.id).is_not(None) | col(Override.score).is_not(None))
    )
    if "regrade_id" in names:
        is_usable = and_(col(Rerun.regrade_id) == bindparam("regrade_id"), col(Rerun.status) != "grader_error")
        query = query.outerjoin(Rerun, and_(col(Rerun.submission_id) == Submission.id, is_usable))
    sender = select(col(Submission.user_id)).where(col(Submission.id) == bindparam("submission_id")).correlate(None)
    conditions = {
        "assignment_id": col(Assignment.id) == bindparam("assignment_id"),
        "member_id": col(Member.id) == bindparam("member_id"),
        "exercise_id": col(Item.exercise_id) == bindparam("exercise_id"),
        "submission_id": col(Member.user_id) == sender.scalar_subquery(),
    }
    return query.where(*(conditions[name] for name in names - {"regrade_id"}))
