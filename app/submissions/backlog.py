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
from app.submissions import jobs, searches
from app.submissions.errors import Postponed
from app.submissions.fair_queue import Lane
from app.submissions.policy import Policy
from app.submissions.services import GradingServices
from app.submissions.tables import RECEIVED, Job, Result, Submission, is_withheld
from graders import Priority, Report
from graders.spec import PackagesMissing

GRADE = "grade"
_log = logging.getLogger(__name__)
_ADD_SUBMISSION, _ADD_RESULT = insert(Submission), insert(Result)


def store(services: GradingServices, session: Session, submission: Submission) -> None:
    """Stores a submission with the job of grading it, and sets its id."""
    added = session.connection().execute(_ADD_SUBMISSION, submission.model_dump(exclude={"id"}))
    assert added.inserted_primary_key
    submission.id = added.inserted_primary_key[0]
    jobs.add_held(services, session, GRADE, submission.id)


def enqueue(services: GradingServices, lane: Lane, submission: Submission, policy: Policy) -> Future[Report | None]:
    """Queues a submission for grading. Gives its report once that is stored, or None if it waits for a later sweep."""
    services.in_hand.add(submission.id)
    if not policy.allows("results"):
        # In their own lane, their next run would wait for it, and so tell them how long it took.
        lane = Lane(RECEIVED, lane.user)
    future = services.queue.put(lane, lambda priority: _grade_and_store(services, lane, submission, policy, priority))
    future.add_done_callback(lambda _: services.in_hand.discard(submission.id))
    return future


def grade(services: GradingServices, entry: ExerciseEntry, code: str, policy: Policy, priority: Priority) -> Report:
    """Grades a learner's code as their courses want it graded."""
    try:
        return services.grader.grade(
            entry.exercise,
            code,
            counterexample=policy.allows("counterexamples"),
            priority=priority,
            show_lines=policy.shows_lines(entry),
        )
    except PackagesMissing as error:  # It was stored while no worker could tell, and waits until they are installed.
        raise Postponed(str(error)) from error


def place(services: GradingServices, session: Session, submission_id: int) -> int:
    """A submission's place in the queue, by arrival. Fair sharing can only bring it forward of another's flood."""
    ahead = select(func.count()).where(Job.kind == GRADE, Job.subject < submission_id, ~_lacks_exercise(services))
    return session.exec(ahead.where(~is_withheld(Job.subject))).one() + 1


def count(session: Session) -> int:
    """How many submissions wait for a result, on all servers."""
    return session.exec(select(func.count()).where(Job.kind == GRADE)).one()


def sweep(services: GradingServices) -> None:
    """Queues what a crash, a shutdown, a failed write or a missing exercise has left without a result."""
    in_hand = set(services.in_hand)
    for submission_id in jobs.claim(services, GRADE, ~_lacks_exercise(services)):
        if submission_id not in in_hand and submission_id not in services.in_hand:
            _resume(services, submission_id)


def _resume(services: GradingServices, submission_id: int) -> None:
    with services.database.read() as session:
        if submission := session.get(Submission, submission_id):
            policy = services.coursework.policy_for(session, submission.user_id, submission.exercise_id)
            enqueue(services, Lane(submission.user_id, submission.user_id), submission, policy)
            return
    with services.database.write() as session:  # Its owner has deleted their data.
        jobs.finish(session, GRADE, submission_id)


def _lacks_exercise(services: GradingServices) -> ColumnElement[bool]:
    """The condition on Job that this server does not have the submission's exercise."""
    is_missing = col(Submission.exercise_id).not_in(list(services.library.entries))
    return select(Submission.id).where(Submission.id == Job.subject, is_missing).exists()


def _grade_and_store(
    services: GradingServices, lane: Lane, submission: Submission, policy: Policy, priority: Priority
) -> Report | None:
    started = time.monotonic()
    entry = services.library.entries.get(submission.exercise_id)
    try:
        if entry is None:
            jobs.release(services, GRADE, submission.id)
            raise Postponed(f"The exercise {submission.exercise_id} is missing.")
        report = grade(services, entry, submission.code, policy, priority)
        is_searched = (
            report.is_worth_searching(submission.code, entry.exercise.spec.starter)
            and policy.allows("locating")
            and services.queue.has_room_for_spare_work(lane)
        )
        if not _store_result(services, submission, entry.version, report, is_searched=is_searched):
            return None
        if is_searched:
            searches.enqueue(services, lane, searches.FOR_LEARNER, submission, submission.id)
    except (Postponed, SQLAlchemyError) as error:
        _log.warning("Submission %d will be tried again: %s", submission.id, getattr(error, "orig", error))
        return None
    status = report.status if policy.allows("results") else RECEIVED
    metrics.GRADING_SECONDS.labels(status).observe(time.monotonic() - started)
    names = (submission.id, submission.exercise_id)
    facts = {"submission": submission.id, "exercise": submission.exercise_id, "status": report.status}
    if report.fault:
        _log.error("Submission %d to %s could not be graded: %s", *names, report.fault, extra=facts)
    else:
        _log.info("Submission %d to %s: %s", *names, report.status, extra=facts)
    return report


def _store_result(
    services: GradingServices, submission: Submission, version: str, report: Report, *, is_searched: bool
) -> bool:
    """Stores a verdict. False if another server was quicker: that one then stands, and the learner must be told it."""
    # If a power cut loses this, the job is there again and gives the same verdict.
    with services.database.write(is_repeatable=True) as session:
        if not jobs.finish(session, GRADE, submission.id):
            return False
        session.connection().execute(_ADD_RESULT, Result.values(submission.id, version, report))
        services.coursework.record_verdict(session, submission, report)
        if is_searched:
            searches.add(services, session, searches.FOR_LEARNER, submission.id)
    return True
