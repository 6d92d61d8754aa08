"""Sees to it that every stored submission gets exactly one result, whatever fails on the way.

Grading one is a job, from the transaction that stores the submission to the one that stores its result. These jobs
go through the grading queue as they arrive, and `sweep` queues those that were left behind.
"""

import logging
import time
from concurrent.futures import Future

from sqlalchemy import ColumnElement, insert
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, col, func, select

from app import metrics
from app.library.entries import ExerciseEntry
from app.site import Site
from app.submissions import jobs
from app.submissions.coursework import GradingPolicy
from app.submissions.errors import Postponed
from app.submissions.fair_queue import Lane
from app.submissions.tables import Job, Result, Submission
from graders.report import Report
from graders.sandbox.process import Priority

GRADE = "grade"
_log = logging.getLogger(__name__)
_ADD_SUBMISSION, _ADD_RESULT = insert(Submission), insert(Result)


def store(site: Site, session: Session, submission: Submission) -> None:
    """Stores a submission with the job of grading it, and sets its id."""
    added = session.connection().execute(_ADD_SUBMISSION, submission.model_dump(exclude={"id"}))
    assert added.inserted_primary_key
    submission.id = added.inserted_primary_key[0]
    jobs.add_held(site, session, GRADE, submission.id)


def enqueue(site: Site, lane: Lane, submission: Submission, policy: GradingPolicy) -> Future[Report | None]:
    """Queues it for grading. Gives the report once that is stored, or None if it has to wait for a later sweep."""
    site.in_hand.add(submission.id)
    future = site.queue.put(lane, lambda priority: _grade_and_store(site, submission, policy, priority))
    future.add_done_callback(lambda _: site.in_hand.discard(submission.id))
    return future


def grade(site: Site, entry: ExerciseEntry, code: str, policy: GradingPolicy, priority: Priority) -> Report:
    """Grades a learner's code as their courses want it graded."""
    explains = policy.allows("counterexamples")
    return site.grading.grade(entry.exercise, code, counterexample=explains, priority=priority)


def place(site: Site, session: Session, submission_id: int) -> int:
    """Its place in the queue, by arrival. Taking turns can only bring it forward of another's flood."""
    ahead = select(func.count()).where(Job.kind == GRADE, Job.subject < submission_id, ~_lacks_exercise(site))
    return session.exec(ahead).one() + 1


def count(session: Session) -> int:
    """How many submissions wait for a result, on all servers."""
    return session.exec(select(func.count()).where(Job.kind == GRADE)).one()


def sweep(site: Site) -> None:
    """Queues what a crash, a shutdown, a failed write or a missing exercise has left without a result."""
    in_hand = set(site.in_hand)
    for submission_id in jobs.claim(site, GRADE, ~_lacks_exercise(site)):
        if submission_id not in in_hand and submission_id not in site.in_hand:
            _resume(site, submission_id)


def _resume(site: Site, submission_id: int) -> None:
    with site.database.read() as session:
        if submission := session.get(Submission, submission_id):
            policy = site.coursework.policy_for(session, submission.user_id, submission.exercise_id)
            enqueue(site, Lane(submission.user_id, submission.user_id), submission, policy)
            return
    with site.database.write() as session:  # Its owner has deleted their data.
        jobs.finish(session, GRADE, submission_id)


def _lacks_exercise(site: Site) -> ColumnElement[bool]:
    """The condition on Job that this server does not have the submission's exercise."""
    is_missing = col(Submission.exercise_id).not_in(list(site.library.entries))
    return select(Submission.id).where(Submission.id == Job.subject, is_missing).exists()


def _grade_and_store(site: Site, submission: Submission, policy: GradingPolicy, priority: Priority) -> Report | None:
    started = time.monotonic()
    entry = site.library.entries.get(submission.exercise_id)
    try:
        if entry is None:
            jobs.release(site, GRADE, submission.id)
            raise Postponed(f"The exercise {submission.exercise_id} is missing.")
        report = grade(site, entry, submission.code, policy, priority)
        if not _store_result(site, submission, entry.version, report):
            return None
    except (Postponed, SQLAlchemyError) as error:
        _log.warning("Submission %d will be tried again: %s", submission.id, getattr(error, "orig", error))
        return None
    metrics.GRADING_SECONDS.labels(report.status).observe(time.monotonic() - started)
    names = (submission.id, submission.exercise_id)
    facts = {"submission": submission.id, "exercise": submission.exercise_id, "status": report.status}
    if report.fault:
        _log.error("Submission %d to %s could not be graded: %s", *names, report.fault, extra=facts)
    else:
        _log.info("Submission %d to %s: %s", *names, report.status, extra=facts)
    return report


def _store_result(site: Site, submission: Submission, version: str, report: Report) -> bool:
    """False if another server was quicker. Its verdict then stands, and is the one that the learner must be told."""
    # If a power cut loses this, the job is there again and gives the same verdict.
    with site.database.write(is_repeatable=True) as session:
        if not jobs.finish(session, GRADE, submission.id):
            return False
        session.connection().execute(_ADD_RESULT, Result.values(submission.id, version, report))
        site.coursework.record_verdict(session, submission, report)
    return True
