"""Searches wrong submissions for their faults, after the verdict and only while the site has time to spare.

A search is a job, in the grading queue's last line. Unlike other jobs it may be shed: it then leaves nothing behind,
and opening the submission asks for it again.
"""

import logging
import time
from datetime import timedelta

from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session, func, select

from app.library.entries import ExerciseEntry
from app.storage.columns import now
from app.submissions import jobs
from app.submissions.errors import Postponed
from app.submissions.fair_queue import Lane
from app.submissions.services import GradingServices
from app.submissions.tables import Job, Result, Search, Submission
from graders import Cancelled, Locate

# The kinds of job. For staff, hidden tests always have a say, and the learner's next submission stops nothing.
FOR_LEARNER, FOR_STAFF = "search", "search for staff"

_log = logging.getLogger(__name__)
# One that has waited in line for longer is shed. Staff ask for a page of them at once.
_MOST_SECONDS_IN_LINE = {FOR_LEARNER: 15, FOR_STAFF: 120}
# Lets the verdict leave first, and spares the search where a script is about to submit again.
_HEAD_START_SECONDS = 0.03
_CHECK_SECONDS = 0.1
_RETRY_AFTER = timedelta(minutes=1)


def current(session: Session, entry: ExerciseEntry, result: Result, *, show_lines: bool) -> Search | None:
    """A submission's stored search, unless a regrade or a new version has outdated it, or it is time to try again."""
    search = session.get(Search, (result.submission_id, show_lines))
    if search is None or (search.exercise_version, search.graded_at) != (entry.version, result.graded_at):
        return None
    return None if search.gave_up_at and now() - search.gave_up_at > _RETRY_AFTER else search


def is_under_way(session: Session, kind: str, submission_id: int) -> bool:
    return session.get(Job, (kind, submission_id)) is not None


def ask(services: GradingServices, lane: Lane, kind: str, submission: Submission) -> bool:
    """Starts a search for a submission that someone has opened. False if the site is too busy."""
    if not services.queue.has_room_for_spare_work(lane):
        return False
    with services.database.write(is_repeatable=True) as session:
        if is_under_way(session, kind, submission.id):
            return True
        add(services, session, kind, submission.id)
        newest_id = _newest_id(session, submission)
    enqueue(services, lane, kind, submission, newest_id)
    return True


def add(services: GradingServices, session: Session, kind: str, submission_id: int) -> None:
    """Stores a search's job, in place of any that a deleted submission with the same id has left."""
    jobs.finish(session, kind, submission_id)
    jobs.add_held(services, session, kind, submission_id)


def enqueue(services: GradingServices, lane: Lane, kind: str, submission: Submission, newest_id: int) -> None:
    """Queues a search whose job is stored. A learner's stops once they have a later submission than `newest_id`."""
    key, running = (kind, submission.id), _Running(services, kind, submission, newest_id)
    future = services.searches_in_hand[key] = services.queue.put_spare(lane, running.search_and_store)
    future.add_done_callback(lambda _: services.searches_in_hand.pop(key, None))


def sweep(services: GradingServices) -> None:
    """Queues the searches that a crash, a shutdown or a failed write has left."""
    for kind in (FOR_LEARNER, FOR_STAFF):
        in_hand = set(services.searches_in_hand)
        for submission_id in jobs.claim(services, kind):
            if (kind, submission_id) not in in_hand and (kind, submission_id) not in services.searches_in_hand:
                _resume(services, kind, submission_id)


def _resume(services: GradingServices, kind: str, submission_id: int) -> None:
    with services.database.read() as session:
        submission = session.get(Submission, submission_id)
    if submission:
        enqueue(services, Lane(submission.user_id, submission.user_id), kind, submission, submission_id)
    else:
        with services.database.write() as session:
            jobs.finish(session, kind, submission_id)


def _newest_id(session: Session, submission: Submission) -> int:
    """The id of its owner's last submission to the same exercise, or 0 if they have deleted their data."""
    theirs = select(func.max(Submission.id)).filter_by(user_id=submission.user_id, exercise_id=submission.exercise_id)
    return session.exec(theirs).one() or 0


class _Running:
    """One search, from the queue to the end of its job.

    It watches the database for a later submission, so that storing one costs nothing more, on any server.
    """

    def __init__(self, services: GradingServices, kind: str, submission: Submission, newest_id: int) -> None:
        self._services, self._kind, self._submission, self._newest_id = services, kind, submission, newest_id
        self._queued_at = time.monotonic()
        self._next_check = 0.0
        self._is_shed = False

    def search_and_store(self) -> None:
        services, waited = self._services, time.monotonic() - self._queued_at
        time.sleep(max(_HEAD_START_SECONDS - waited, 0))
        try:
            search = None if waited > _MOST_SECONDS_IN_LINE[self._kind] or self._must_stop() else self._search()
            if search is None and services.scheduler.is_stopping:
                return  # The job stays, for the next start.
            with services.database.write(is_repeatable=True) as session:
                jobs.finish(session, self._kind, self._submission.id)
                if search and self._is_still_stored(session):
                    session.merge(search)
        except SQLAlchemyError as error:
            _log.warning("Search %d will be tried again: %s", self._submission.id, getattr(error, "orig", error))

    def _search(self) -> Search | None:
        """None where it is shed."""
        services, submission = self._services, self._submission
        entry = services.library.entries.get(submission.exercise_id)
        with services.database.read() as session:
            result = session.get(Result, submission.id)
            policy = services.coursework.policy_for(session, submission.user_id, submission.exercise_id)
        if entry is None or result is None:
            return None
        search = Search(
            submission_id=submission.id,
            show_lines=self._kind == FOR_STAFF or policy.shows_lines(entry),
            exercise_version=entry.version,
            graded_at=result.graded_at,
            fault=None,
            gave_up_at=None,
        )
        try:
            fault = services.grader.ask(Locate(entry.exercise, submission.code, search.show_lines), self._must_stop)
            search.fault = fault.model_dump_json() if fault else None
        except Postponed:
            return None
        except Cancelled:
            search.gave_up_at = now()
        except Exception:
            _log.exception("The search of submission %d failed", submission.id)
            search.gave_up_at = now()
        return None if self._is_shed else search

    def _must_stop(self) -> bool:
        """Pauses while verdicts need every core, and says whether the search is to be shed."""
        services = self._services
        self._is_shed = (
            self._is_shed
            or services.scheduler.is_stopping
            or self._is_superseded()
            or not services.queue.wait_for_a_free_core()
        )
        return self._is_shed

    def _is_superseded(self) -> bool:
        if self._kind == FOR_STAFF or time.monotonic() < self._next_check:
            return False
        self._next_check = time.monotonic() + _CHECK_SECONDS
        with self._services.database.read() as session:
            return _newest_id(session, self._submission) != self._newest_id

    def _is_still_stored(self, session: Session) -> bool:
        """SQLite can give a deleted submission's id to the next one."""
        stored = session.get(Submission, self._submission.id)
        return stored is not None and stored.created_at == self._submission.created_at
