"""Regrading: start, preview, and apply or discard. `regrader` does the running."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import insert, literal, update
from sqlmodel import Session, col, delete, func, select

from app.courses.access import Membership
from app.courses.people import members
from app.courses.scoring import standings
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.people import Member
from app.courses.tables.regrades import Regrade, Rerun
from app.courses.tables.standings import Standing
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from app.submissions.tables import USES_NO_ATTEMPT, Result, Submission

OPEN_STATES = ("running", "ready", "outdated")


@dataclass(frozen=True)
class Change:
    member: Member
    assignment: Assignment
    before: float
    after: float


@dataclass(frozen=True)
class Preview:
    changes: list[Change]
    # Submissions that could not be graded this time. They keep their old results.
    faults: int


def start(site: Site, membership: Membership, exercise_id: str) -> Regrade:
    """Takes the graded submissions that the course's learners sent since the exercise was first assigned to them."""
    with site.database.write() as session:
        holding = _assignments(session, exercise_id, Assignment.course_id == membership.course.id)
        if not holding:
            raise Refusal(404, "No assignment of this course holds that exercise.")
        version = site.library.required(exercise_id).version
        unfinished = select(Regrade).where(
            Regrade.course_id == membership.course.id, Regrade.exercise_id == exercise_id
        )
        if earlier := session.exec(unfinished.where(col(Regrade.state).in_(OPEN_STATES))).first():
            if earlier.exercise_version == version and earlier.state != "outdated":
                return earlier
            _close(session, earlier, "discarded")
        regrade = Regrade(course_id=membership.course.id, exercise_id=exercise_id, exercise_version=version)
        session.add(regrade)
        session.flush()
        chosen = (
            select(literal(regrade.id), Submission.id)
            .select_from(Member)
            .join(Submission, col(Submission.user_id) == Member.user_id)
            .join(Result)
            .where(
                Member.course_id == membership.course.id, ~col(Member.teaches), Submission.exercise_id == exercise_id
            )
            .where(
                Submission.created_at >= min(each.opens_at for each in holding),
                Submission.created_at >= Member.joined_at,
            )
        )
        session.connection().execute(insert(Rerun).from_select(["regrade_id", "submission_id"], chosen))
        regrade.total = session.exec(select(func.count()).where(Rerun.regrade_id == regrade.id)).one()
    site.scheduler.wake()
    return regrade


def preview(session: Session, regrade: Regrade) -> Preview:
    holding = _assignments(session, regrade.exercise_id, Assignment.course_id == regrade.course_id)
    changes = [change for assignment in holding for change in _changes(session, regrade, assignment)]
    faults = session.exec(
        select(func.count()).where(Rerun.regrade_id == regrade.id, Rerun.status == "grader_error")
    ).one()
    return Preview(sorted(changes, key=lambda each: (each.after - each.before, each.member.email)), faults)


def apply(site: Site, membership: Membership, regrade: Regrade) -> None:
    if site.library.required(regrade.exercise_id).version != regrade.exercise_version:
        raise Refusal(409, "The exercise has changed again since this regrade began. Start a new one.")
    with site.database.write() as session:
        regrade = session.get_one(Regrade, regrade.id)
        if regrade.state != "ready":
            raise Refusal(409, f"This regrade is {regrade.state}, so it cannot be applied.")
        # A submission has one result, so it changes in any other course that counts it too.
        theirs = select(Member.user_id).where(Member.course_id == regrade.course_id, ~col(Member.teaches))
        courses = select(Member.course_id).where(col(Member.user_id).in_(theirs))
        affected = _assignments(session, regrade.exercise_id, col(Assignment.course_id).in_(courses))
        for assignment in affected:
            for change in _changes(session, regrade, assignment):
                scores = f"from {100 * change.before:.4g}% to {100 * change.after:.4g}%"
                membership.record(
                    session, f"“{assignment.title}”, {regrade.exercise_id}: regraded {scores}.", change.member
                )
        new = {name: getattr(Rerun, name) for name in ("status", "score", "behaviour", "report")}
        session.connection().execute(
            update(Result)
            .where(col(Result.submission_id) == Rerun.submission_id, col(Rerun.regrade_id) == regrade.id)
            .where(col(Rerun.status) != "grader_error")
            .values(**new, is_free=USES_NO_ATTEMPT, exercise_version=regrade.exercise_version, graded_at=now())
        )
        for assignment in affected:
            standings.rebuild(session, assignment, exercise_id=regrade.exercise_id)
        membership.record(session, f"Applied a regrade of {regrade.total:,} submissions to {regrade.exercise_id}.")
        _close(session, regrade, "applied")


def discard(site: Site, regrade: Regrade) -> None:
    with site.database.write() as session:
        regrade = session.get_one(Regrade, regrade.id)
        if regrade.state in OPEN_STATES:
            _close(session, regrade, "discarded")


def _changes(session: Session, regrade: Regrade, assignment: Assignment) -> Iterator[Change]:
    learners = {each.id: each for each in members.everyone(session, assignment.course_id, teaching=False)}
    current = select(Standing.member_id, Standing.score).where(Standing.assignment_id == assignment.id)
    scores = dict(session.exec(current.where(Standing.exercise_id == regrade.exercise_id)).all())
    for work in standings.work_on(session, assignment, exercise_id=regrade.exercise_id, regrade_id=regrade.id):
        before, after = scores.get(work.member_id, 0), work.standing()["score"]
        if abs(after - before) > 1e-9 and work.member_id in learners:
            yield Change(learners[work.member_id], assignment, before, after)


def _close(session: Session, regrade: Regrade, state: str) -> None:
    regrade.state = state
    session.exec(delete(Rerun).where(col(Rerun.regrade_id) == regrade.id))


def _assignments(session: Session, exercise_id: str, condition: Any) -> list[Assignment]:
    return list(session.exec(select(Assignment).join(Item).where(Item.exercise_id == exercise_id, condition)))
