"""Sees to it that every stored submission gets exactly one result, whatever fails on the way.

A submission is pending from the transaction that stores it to the one that stores its result. A server holds
those that it has queued, and takes over any whose holder has gone quiet.
"""

import logging
import time
from concurrent.futures import Future
from datetime import timedelta

from sqlalchemy import bindparam, delete, insert, update
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, col, func, select

from app import metrics
from app.courses.scoring import standings
from app.courses.scoring.policy import Policy, policy_for
from app.library.variants import with_mistakes_if_possible
from app.site import Site
from app.storage.columns import now
from app.submissions.errors import Postponed
from app.submissions.fair_queue import Lane
from app.submissions.tables import Pending, Result, Submission
from graders import grading
from graders.report import Report
from graders.sandbox.process import Priority

_log = logging.getLogger(__name__)
_HOLD = timedelta(seconds=10)
_ADD_SUBMISSION = insert(Submission).returning(col(Submission.id))
_ADD_PENDING, _ADD_RESULT = insert(Pending), insert(Result)
_SETTLE = delete(Pending).where(col(Pending.submission_id) == bindparam("id"))


def store(site: Site, session: Session, stored: Submission) -> None:
    """Gives it its id."""
    connection = session.connection()
    stored.id = connection.execute(_ADD_SUBMISSION, stored.model_dump(exclude={"id"})).scalar_one()
    connection.execute(_ADD_PENDING, {"submission_id": stored.id, "holder": site.name, "held_until": now() + _HOLD})


def enqueue(site: Site, lane: Lane, stored: Submission, policy: Policy) -> Future[Report | None]:
    """Gives the report once it is stored, or None if that has to wait for the next sweep."""
    site.in_hand.add(stored.id)
    future = site.queue.put(lane, lambda priority: _grade(site, stored, policy, priority))
    future.add_done_callback(lambda _: site.in_hand.discard(stored.id))
    return future


def place(session: Session, submission_id: int) -> int:
    """Among those that wait, by arrival. Taking turns can only bring it forward of another's flood."""
    return session.exec(select(func.count()).where(Pending.submission_id <= submission_id)).one()


def count(session: Session) -> int:
    """How many submissions wait for a result, on all servers."""
    return session.exec(select(func.count()).select_from(Pending)).one()


def sweep(site: Site) -> None:
    """Queues what a crash, a shutdown or a failed write has left without a result."""
    mine = select(Pending.submission_id)
    if site.database.is_shared:
        mine = mine.where(Pending.holder == site.name)
        free = (col(Pending.holder) == site.name) | (col(Pending.held_until) < now())
        with site.database.write() as session:
            session.exec(update(Pending).where(free).values(holder=site.name, held_until=now() + _HOLD))
    in_hand = set(site.in_hand)
    with site.database.read() as session:
        for submission_id in sorted(set(session.exec(mine)) - in_hand - site.in_hand):
            if stored := session.get(Submission, submission_id):
                policy = policy_for(session, stored.user_id, stored.exercise_id)
                enqueue(site, Lane(stored.user_id, stored.user_id), stored, policy)


def _grade(site: Site, stored: Submission, policy: Policy, priority: Priority) -> Report | None:
    started = time.monotonic()
    entry = site.library.entries.get(stored.exercise_id)
    try:
        if entry is None:
            report = grading.grader_error("The exercise is gone.")
        else:
            exercise = with_mistakes_if_possible(entry.exercise, policy.mistakes)
            report = site.grading.grade(
                exercise, stored.code, counterexample=policy.allows("counterexamples"), priority=priority
            )
        _store_result(site, stored, Result.values(stored.id, entry.version if entry else "", report))
    except (Postponed, SQLAlchemyError) as error:
        _log.warning("Submission %d will be tried again: %s", stored.id, getattr(error, "orig", error))
        return None
    metrics.GRADING_SECONDS.labels(report.status).observe(time.monotonic() - started)
    facts = {"submission": stored.id, "exercise": stored.exercise_id, "status": report.status}
    if report.fault:
        _log.error(
            "Submission %d to %s could not be graded: %s", stored.id, stored.exercise_id, report.fault, extra=facts
        )
    else:
        _log.info("Submission %d to %s: %s", stored.id, stored.exercise_id, report.status, extra=facts)
    return report


def _store_result(site: Site, stored: Submission, result: dict[str, object]) -> None:
    # If a power cut loses this, the submission is pending again and gets the same verdict.
    with site.database.write(is_repeatable=True) as session:
        # It is no longer pending if its owner has deleted their data, or another server was quicker.
        if session.connection().execute(_SETTLE, {"id": stored.id}).rowcount:
            session.connection().execute(_ADD_RESULT, result)
            standings.rebuild_for_submission(session, stored.id, stored.exercise_id)
