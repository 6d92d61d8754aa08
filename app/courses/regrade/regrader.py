"""The job that runs a regrade's submissions again, a batch at a time, behind the live ones."""

from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import ColumnElement, insert
from sqlmodel import Session, col, select

from app.courses.regrade import regrades
from app.courses.scoring import hand_marks, policy
from app.courses.tables.attempts import Attempt
from app.courses.tables.challenges import HeldOut
from app.courses.tables.regrades import Regrade, Rerun
from app.library.entries import ExerciseEntry
from app.site import Site
from app.submissions import backlog, jobs
from app.submissions.policy import Policy
from app.submissions.tables import Job, Submission
from graders import Report

_BATCH = 100


class _Locked(Policy):
    """A policy that allows nothing, for regrading the work of someone who has left or been removed.

    No course's locks are on them, but they can still read the report.
    """

    def allows(self, feature: str) -> bool:
        return False


def rerun_step(site: Site, regrade_id: int) -> None:
    with site.database.read() as session:
        regrade, job = session.get(Regrade, regrade_id), session.get(Job, (regrades.RERUN, regrade_id))
        batch = _next_batch(session, regrade, job.cursor) if regrade and job and regrade.state == "running" else {}
    entry = site.library.entries.get(regrade.exercise_id) if regrade else None
    is_current = bool(regrade and entry and entry.version == regrade.exercise_version)
    reports = _grade_all(site, entry, list(batch.values())) if entry and is_current else {}
    with site.database.write() as session:
        regrade, job = session.get(Regrade, regrade_id), session.get(Job, (regrades.RERUN, regrade_id))
        if not (regrade and job and regrade.state == "running"):
            jobs.finish(session, regrades.RERUN, regrade_id)
        elif not is_current:
            regrades.close(session, regrade, "outdated")
        elif not batch:
            regrade.state, regrade.total = "ready", regrade.done
        else:
            _store(session, regrade, reports)
            if len(reports) == len(batch):
                job.cursor = max(batch)


def _next_batch(session: Session, regrade: Regrade, after: int) -> dict[int, Submission]:
    """The next submissions to run again, by the id of their attempt."""
    query = select(Attempt.id, Submission).join(Submission).where(*regrades.attempts_in(regrade))
    query = query.where(Attempt.id > after, ~_is_done(regrade)).order_by(col(Attempt.id))
    return dict(session.exec(query.limit(_BATCH)).all())


def _grade_all(site: Site, entry: ExerciseEntry, batch: list[Submission]) -> dict[int, Report]:
    """Reports by submission id, for as many as were graded before the server began to stop."""
    with site.database.read() as session:
        policies = {user: policy.policy_for(session, user, entry.id) for user in {each.user_id for each in batch}}

    def grade(submission: Submission) -> Report | None:
        site.queue.let_others_go_first()
        if site.scheduler.is_stopping:
            return None
        theirs = policies[submission.user_id]
        return backlog.grade(site, entry, submission.code, theirs if theirs.course_ids else _Locked(), "yielding")

    with ThreadPoolExecutor(site.settings.cores + 1) as pool:
        return {each.id: report for each, report in zip(batch, pool.map(grade, batch), strict=True) if report}


def _store(session: Session, regrade: Regrade, reports: dict[int, Report]) -> None:
    """Stores a batch's results, but for any that was deleted meanwhile, or that another server has done."""
    wanted = session.exec(select(Submission.id).where(col(Submission.id).in_(reports), ~_is_done(regrade)))
    rows = [
        {"regrade_id": regrade.id, "submission_id": each, "report": reports[each].model_dump_json()}
        | {name: getattr(reports[each], name) for name in ("status", "score", "signature")}
        | {"by_hand": hand_marks.handed_in(reports[each]), "held_out": HeldOut.of(reports[each])}
        for each in wanted.all()
    ]
    if rows:
        session.connection().execute(insert(Rerun), rows)
    regrade.done += len(rows)
    regrade.total = max(regrade.total, regrade.done)


def _is_done(regrade: Regrade) -> ColumnElement[bool]:
    return select(Rerun).where(Rerun.regrade_id == regrade.id, Rerun.submission_id == Submission.id).exists()
