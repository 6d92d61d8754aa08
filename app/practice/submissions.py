"""Stores submissions, has them graded, and reads them back."""

import asyncio
import logging
from concurrent.futures import Future
from datetime import datetime
from typing import Literal

from pydantic import BaseModel
from sqlmodel import col, select
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import Caller, writer_id
from app.errors import Refusal
from app.practice.access import checked_code
from app.practice.queue import Lane
from app.practice.tables import Result, Submission
from app.site import Site
from graders import pipeline
from graders.report import Report
from graders.spec.exercise import Exercise

_log = logging.getLogger(__name__)
_WAIT_SECONDS = 15


class _Stored(BaseModel):
    id: int
    exercise_id: str
    created_at: datetime
    code: str


class Queued(_Stored):
    status: Literal["queued"] = "queued"


class Graded(Report, _Stored):
    pass


async def submit(site: Site, caller: Caller, lane: Lane, exercise: Exercise, code: str) -> Graded | Queued:
    """The submission is on disk before grading starts, and is graded whether or not the caller waits."""
    stored, future = await run_in_threadpool(_store_and_queue, site, caller, lane, exercise, checked_code(code))
    done, _ = await asyncio.wait([asyncio.wrap_future(future)], timeout=_WAIT_SECONDS)
    return _view(stored, future.result() if done else None)


def find(site: Site, caller: Caller, submission_id: int) -> Graded | Queued:
    with site.database.read() as session:
        stored = session.get(Submission, submission_id)
        if stored is None or stored.user_id != caller.user.id:
            raise Refusal(404, "There is no such submission of yours.")
        result = session.get(Result, submission_id)
    return _view(stored, Report.model_validate_json(result.report) if result else None)


def resume_ungraded(site: Site) -> None:
    """Queues what a crash or a shutdown left without a result."""
    query = select(Submission).outerjoin(Result).where(col(Result.submission_id).is_(None))
    with site.database.read() as session:
        for stored in session.exec(query.order_by(col(Submission.id))):
            _queue(site, Lane(stored.user_id, stored.user_id), stored)


def _store_and_queue(
    site: Site, caller: Caller, lane: Lane, exercise: Exercise, code: str
) -> tuple[Submission, Future[Report]]:
    with site.database.write() as session:
        stored = Submission(user_id=writer_id(session, caller), exercise_id=exercise.id, code=code)
        session.add(stored)
    return stored, _queue(site, lane, stored)


def _queue(site: Site, lane: Lane, stored: Submission) -> Future[Report]:
    return site.queue.put(lane, lambda: _grade(site, stored))


def _grade(site: Site, stored: Submission) -> Report:
    exercise = site.library.exercises.get(stored.exercise_id)
    report = site.grader.grade(exercise, stored.code) if exercise else pipeline.grader_error("The exercise is gone.")
    if report.fault:
        _log.error("Submission %d to %s could not be graded: %s", stored.id, stored.exercise_id, report.fault)
    result = Result(
        submission_id=stored.id,
        exercise_version=exercise.version if exercise else "",
        status=report.status,
        score=report.score,
        report=report.model_dump_json(),
    )
    # Its owner may have deleted their data meanwhile, or another server on this database may have graded it.
    still_ungraded = (
        select(Submission.id).outerjoin(Result).where(Submission.id == stored.id, col(Result.status).is_(None))
    )
    with site.database.write() as session:
        if session.exec(still_ungraded).first():
            session.add(result)
    return report


def _view(stored: Submission, report: Report | None) -> Graded | Queued:
    fields = stored.model_dump(exclude={"user_id"})
    return Graded(**fields, **dict(report)) if report else Queued(**fields)
