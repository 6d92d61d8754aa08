"""Groups a class's wrong submissions by their signatures on the exercise as it now is."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Subquery
from sqlmodel import Session, and_, case, col, distinct, func, select

from app.courses.people.scope import Scope
from app.courses.tables.assignments import Item
from app.courses.tables.insight import Regrouping
from app.courses.tables.people import Member
from app.courses.tables.standings import GroupMember, Standing
from app.submissions.errors import Postponed
from app.submissions.services import GradingServices
from app.submissions.tables import Result, Submission
from graders import Report, mistake_signature, signature_basis
from graders.spec import Exercise, PackagesMissing

MOST_GROUPS = 20
_REGROUPING_SECONDS = 2


@dataclass(frozen=True)
class Group:
    signature: str
    learners: int
    unsolved: int
    sample: Submission
    report: Report
    # The message of the mistake in the exercise that this group makes.
    listed: str | None

    @property
    def can_be_named(self) -> bool:
        return can_be_named(self.report)


def can_be_named(report: Report) -> bool:
    """Whether its signature says enough for a message: code that does not load or end is all much alike."""
    return report.status in ("wrong_answer", "error") and any(each.failure != "not_run" for each in report.cases)


def members(exercise: Exercise, *conditions: Any) -> Subquery:
    """Each learner's newest submission of each kind, with its newest known signature and its stored one."""
    stored = col(GroupMember.signature)
    is_current = stored.startswith(signature_basis(exercise))
    signature = case((is_current, stored), else_=func.coalesce(Regrouping.signature, stored))
    return (
        select(GroupMember.member_id, GroupMember.submission_id, signature.label("signature"), stored.label("stored"))
        .join(Member, col(Member.id) == GroupMember.member_id)
        .join(Submission, col(Submission.id) == GroupMember.submission_id)
        .outerjoin(Regrouping, col(Regrouping.submission_id) == GroupMember.submission_id)
        .where(GroupMember.exercise_id == exercise.id, col(Member.is_active), Member.role == "learner")
        .where(*conditions)
        .subquery()
    )


def listed(session: Session, scope: Scope, exercise: Exercise, item: Item, also: set[str]) -> list[Group]:
    """The most widespread groups among the learners in scope, and those with the signatures in `also`."""
    basis = signature_basis(exercise)
    member = members(exercise, GroupMember.assignment_id == item.assignment_id, *scope.members).c
    is_theirs = and_(
        Standing.assignment_id == item.assignment_id,
        Standing.exercise_id == item.exercise_id,
        Standing.member_id == member.member_id,
    )
    learners = func.count(distinct(member.member_id))
    unsolved = func.count(distinct(case((~col(Standing.is_solved), member.member_id))))
    query = select(member.signature, learners, unsolved, func.max(member.submission_id)).join(Standing, is_theirs)
    query = query.where(member.signature != basis).group_by(member.signature)
    mistakes = {basis + mistake_signature(each.message): each.message.strip() for each in exercise.spec.mistakes}
    found = []
    for rank, row in enumerate(session.exec(query.order_by(learners.desc(), member.signature)).all()):
        signature, many, left, sample_id = row
        if rank < MOST_GROUPS or signature in also:
            report = Report.model_validate_json(latest(session, exercise, sample_id)[1])
            sample = session.get_one(Submission, sample_id)
            found.append(Group(signature, many, left, sample, report, mistakes.get(signature)))
    return found


def latest(session: Session, exercise: Exercise, submission_id: int) -> tuple[str, str]:
    """A graded submission's newest known signature, and the report that goes with it."""
    result = session.get_one(Result, submission_id)
    if not result.signature.startswith(signature_basis(exercise)) and (again := session.get(Regrouping, submission_id)):
        return again.signature, again.report
    return result.signature, result.report


def outdated(session: Session, scope: Scope, exercise: Exercise, item: Item) -> list[int]:
    """The submissions that were graded on other cases. Those that hit a limit take too long to run again."""
    member = members(exercise, GroupMember.assignment_id == item.assignment_id, *scope.members).c
    query = select(member.submission_id).join(Result, col(Result.submission_id) == member.submission_id)
    query = query.where(~member.signature.startswith(signature_basis(exercise)))
    return list(session.exec(query.where(col(Result.status).not_in(("time_limit", "memory_limit")))))


def regroup(services: GradingServices, exercise: Exercise, submission_ids: list[int]) -> int:
    """Runs submissions again for their new signatures, as many as a moment allows, and says how many that was."""
    deadline = time.monotonic() + _REGROUPING_SECONDS
    rows: list[Regrouping] = []
    for submission_id in submission_ids:
        if rows and time.monotonic() > deadline:
            break
        if report := run_again(services, exercise, submission_id):
            # One that is now right belongs to no group.
            signature = report.signature or signature_basis(exercise)
            rows.append(Regrouping(submission_id=submission_id, signature=signature, report=report.model_dump_json()))
        elif time.monotonic() > deadline:
            break
    with services.database.write(is_repeatable=True) as session:
        for row in rows:
            if session.get(Submission, row.submission_id):
                session.merge(row)
    return len(rows)


def run_again(services: GradingServices, exercise: Exercise, submission_id: int) -> Report | None:
    """A submission's report on the exercise as it now is, or None if that cannot be had."""
    with services.database.read() as session:
        submission = session.get(Submission, submission_id)
    if submission is None:
        return None
    try:
        report = services.grader.grade(exercise, submission.code, priority="yielding")
    except (Postponed, PackagesMissing):
        return None
    return None if report.status == "grader_error" else report
