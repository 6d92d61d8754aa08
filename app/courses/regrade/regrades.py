"""Regrading: start, preview, and apply or discard. `regrader` does the running."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, update
from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from app.courses import private_exercises, removal
from app.courses.access import Membership
from app.courses.people import members
from app.courses.people.scope import Scope
from app.courses.scoring import ledger, standings, work
from app.courses.scoring.work import Work
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import Attempt, follows_opening
from app.courses.tables.people import LogEntry, Member
from app.courses.tables.regrades import Regrade, Rerun
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from app.submissions import jobs
from app.submissions.tables import Job, Result

# Two jobs: one runs the submissions, and the other stores the new results or clears them away.
RERUN, SETTLE = "rerun", "settle regrade"
# Storing a result takes far longer than reading an attempt.
_SETTLE_BUDGET = standings.STEP_BUDGET // 4


@dataclass(frozen=True)
class Change:
    member: Member
    assignment: Assignment
    # It can be another than the regrade's, where slip days move.
    exercise_id: str
    before: float
    after: float


@dataclass(frozen=True)
class Preview:
    # Those in the chosen section, and how many the whole course has.
    changes: list[Change]
    total: int
    # Submissions that could not be graded this time. They keep their old results.
    faults: int


def start(site: Site, membership: Membership, exercise_id: str) -> Regrade:
    """Starts a regrade, unless one of the same version is under way or waits to be applied."""
    course_id = membership.course.id
    with site.database.read() as session:
        if not session.exec(_holding(course_id, exercise_id)).first():
            raise Refusal(404, "No assignment of this course holds that exercise.", field="exercise")
        private_exercises.require_use(session, site.library, course_id, exercise_id)
        version = site.library.required(exercise_id).version
        regrade = Regrade(course_id=course_id, exercise_id=exercise_id, exercise_version=version)
        regrade.last_attempt_id = ledger.last_attempt_id(session)
        regrade.total = session.exec(select(func.count()).where(*attempts_in(regrade))).one()
    with site.database.write() as session:
        same = select(Regrade).where(Regrade.course_id == course_id, Regrade.exercise_id == exercise_id)
        for earlier in session.exec(same.where(col(Regrade.state).in_(("running", "ready", "applying")))).all():
            if earlier.exercise_version == version or earlier.state == "applying":
                return earlier
            close(session, earlier, "discarded")
        session.add(regrade)
        session.flush()
        jobs.add(session, RERUN, regrade.id)
    site.scheduler.wake()
    return regrade


def attempts_in(regrade: Regrade) -> list[Any]:
    """Conditions on Attempt: what the course has recorded, and graded, since the exercise was first assigned."""
    return [
        col(Attempt.member_id).in_(select(Member.id).where(Member.course_id == regrade.course_id)),
        Attempt.exercise_id == regrade.exercise_id,
        Attempt.id <= regrade.last_attempt_id,
        col(Attempt.submission_id).is_not(None),
        col(Attempt.status).is_not(None),
        _holding(regrade.course_id, regrade.exercise_id).where(follows_opening()).exists(),
    ]


def preview(session: Session, regrade: Regrade, scope: Scope) -> Preview:
    learners = [each.id for each in members.everyone(session, regrade.course_id, teaching=False)]
    changes: list[Change] = []
    for some in work.batches(learners):
        verdicts = work.rerun_verdicts(session, some, regrade.id, regrade.exercise_id)
        changes += _changes(session, work.regraded(session, some, regrade.exercise_id, verdicts))
    failed = select(func.count()).where(Rerun.regrade_id == regrade.id, Rerun.status == "grader_error")
    changes.sort(key=lambda each: (each.after - each.before, each.member.label))
    in_scope = set(session.exec(select(Member.id).where(*scope.learners)))
    return Preview([each for each in changes if each.member.id in in_scope], len(changes), session.exec(failed).one())


def apply(site: Site, membership: Membership, regrade: Regrade) -> None:
    """Applies a regrade. Every grade changes at once for readers, who see the new verdicts while a job stores them."""
    with site.database.write() as session:
        regrade = session.get_one(Regrade, regrade.id)
        if regrade.state in ("applying", "applied"):
            return
        if regrade.state != "ready":
            raise Refusal(409, f"This regrade is {regrade.state}, so it cannot be applied.")
        private_exercises.require_use(session, site.library, regrade.course_id, regrade.exercise_id)
        if site.library.required(regrade.exercise_id).version != regrade.exercise_version:
            raise Refusal(409, "The exercise has changed again since this regrade began. Start a new one.")
        regrade.applied_by = membership.member.id
        membership.record(session, f"Applied a regrade of {regrade.total:,} submissions to {regrade.exercise_id}.")
        close(session, regrade, "applying")
    site.scheduler.wake()


def discard(site: Site, regrade: Regrade) -> None:
    """Drops the new results, unless a colleague has applied them meanwhile."""
    with site.database.write() as session:
        regrade = session.get_one(Regrade, regrade.id)
        if regrade.state not in ("applying", "applied"):
            close(session, regrade, "discarded")


def close(session: Session, regrade: Regrade, state: str) -> None:
    """Ends a regrade's running or waiting. A small one is settled here and now."""
    regrade.state = state
    _settle_some(session, jobs.add(session, SETTLE, regrade.id))


def settle_step(site: Site, regrade_id: int) -> None:
    with site.database.write() as session:
        if job := session.get(Job, (SETTLE, regrade_id)):
            _settle_some(session, job)


def _settle_some(session: Session, job: Job) -> None:
    regrade = session.get(Regrade, job.subject)
    if regrade and regrade.state == "applying":
        if not standings.walk_members(
            session, job, regrade.course_id, _SETTLE_BUDGET, lambda each: _apply_to(session, regrade, each)
        ):
            return
        regrade.state = "applied"
    if removal.delete_some(session, Rerun, col(Rerun.regrade_id) == job.subject):
        session.delete(job)


def _apply_to(session: Session, regrade: Regrade, member_id: int) -> list[Work]:
    """Stores one member's new results. A submission has one, so it changes in any other course that counts it too."""
    verdicts = work.rerun_verdicts(session, [member_id], regrade.id, regrade.exercise_id)
    if not verdicts:
        return []
    recorders = set(session.exec(select(Attempt.member_id).where(col(Attempt.submission_id).in_(verdicts))))
    compared = list(work.regraded(session, recorders, regrade.exercise_id, verdicts))
    for change in _changes(session, compared):
        _log(session, regrade, change)
    theirs = (col(Rerun.regrade_id) == regrade.id, col(Rerun.submission_id).in_(verdicts))
    new = {name: getattr(Rerun, name) for name in ("status", "score", "signature", "report")}
    storing = update(Result).where(col(Result.submission_id) == Rerun.submission_id, *theirs)
    session.connection().execute(storing.values(**new, exercise_version=regrade.exercise_version, graded_at=now()))
    session.connection().execute(delete(Rerun).where(*theirs))
    ledger.record_verdicts(session, regrade.exercise_id, verdicts)
    return [before for before, _ in compared]


def _log(session: Session, regrade: Regrade, change: Change) -> None:
    actor = session.get(Member, regrade.applied_by)
    scores = f"from {100 * change.before:.4g}% to {100 * change.after:.4g}%"
    text = f"“{change.assignment.title}”, {change.exercise_id}: regraded {scores}."
    about: dict[str, Any] = {"course_id": change.member.course_id, "member_id": change.member.id}
    session.add(LogEntry(**about, actor=actor.label if actor else "An instructor", text=text))


def _changes(session: Session, compared: Iterable[tuple[Work, Work]]) -> Iterator[Change]:
    for each, regraded in compared:
        before, after = each.summary.score, regraded.summary.score
        if abs(after - before) > 1e-9:
            assignment = session.get_one(Assignment, each.rules.assignment_id)
            yield Change(session.get_one(Member, each.member_id), assignment, each.exercise_id, before, after)


def _holding(course_id: int, exercise_id: str) -> SelectOfScalar[int]:
    return select(Assignment.id).join(Item).where(Item.exercise_id == exercise_id, Assignment.course_id == course_id)
