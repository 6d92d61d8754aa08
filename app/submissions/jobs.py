"""Durable background jobs: work that must be done even if the server that accepted it stops.

A job is a row, added in the transaction that calls for it and deleted in the one that completes it. It is done in
short steps, each of which stores its progress. A step must be safe to repeat, since a server that was taken for dead
may only have been slow.

To add a kind of job, `add` it, write its step, and list that in `app.server.background`.
"""

import logging
import time
from collections.abc import Callable, Mapping
from functools import partial

from sqlalchemy import ColumnElement, bindparam, delete, insert, update
from sqlmodel import Session, col, func, select

from app.storage.database import PAUSE_SECONDS
from app.submissions.services import GradingServices
from app.submissions.tables import NOBODY, Job

# Does a short piece of the job with this subject, and finishes the job in the transaction that does its last piece.
JobStep = Callable[[int], None]

_log = logging.getLogger(__name__)
_POLL_SECONDS = 1
_RENEW_SECONDS = 2
_LEASE_SECONDS = 10
_LONGEST_RETRY_SECONDS = 300
_ADD = insert(Job)
_FINISH = delete(Job).where(col(Job.kind) == bindparam("kind"), col(Job.subject) == bindparam("subject"))


def add(session: Session, kind: str, subject: int) -> Job:
    """Adds a job, or starts it over if it is there already."""
    job = session.get(Job, (kind, subject)) or Job(kind=kind, subject=subject)
    job.cursor = 0
    session.add(job)
    session.flush()
    return job


def add_held(services: GradingServices, session: Session, kind: str, subject: int) -> None:
    """Adds a new job that this server starts on at once."""
    session.connection().execute(_ADD, {"kind": kind, "subject": subject, "holder": services.server_id})


def finish(session: Session, kind: str, subject: int) -> bool:
    """Deletes a job. False if another server was quicker."""
    return bool(session.connection().execute(_FINISH, {"kind": kind, "subject": subject}).rowcount)


def claim(services: GradingServices, kind: str, *conditions: ColumnElement[bool]) -> list[int]:
    """Leases the jobs of a kind that nobody holds, and gives the subjects of all that this server holds."""
    wanted = [col(Job.kind) == kind, *conditions]
    with services.database.read() as session:
        if services.database.is_shared:
            free = [*wanted, col(Job.holder) == NOBODY]
            if session.exec(select(Job.subject).where(*free).limit(1)).first() is not None:
                _hand_over(services, services.server_id, *free)
            wanted.append(col(Job.holder) == services.server_id)
        return list(session.exec(select(Job.subject).where(*wanted).order_by(col(Job.subject))))


def release(services: GradingServices, kind: str, subject: int) -> None:
    """Gives up the lease on a job, so that another server can try it."""
    _hand_over(
        services, NOBODY, col(Job.kind) == kind, col(Job.subject) == subject, col(Job.holder) == services.server_id
    )


def _hand_over(services: GradingServices, holder: str, *conditions: ColumnElement[bool]) -> None:
    with services.database.write() as session:
        session.exec(update(Job).where(*conditions).values(holder=holder))


class JobRunner:
    """Works through one server's jobs, with a thread for each kind, and keeps its leases."""

    def __init__(self, services: GradingServices) -> None:
        self._services = services
        # For each other server: its renewals as last seen, and since when they have stood still.
        self._watched: dict[str, tuple[int, float]] = {}
        # For each job that has failed: how long it was last put off, and until when.
        self._retries: dict[tuple[str, int], tuple[float, float]] = {}

    def start(self, steps: Mapping[str, JobStep]) -> None:
        services = self._services
        for kind, step in steps.items():
            services.scheduler.repeat(f"Jobs: {kind}", partial(self._step_each, kind, step), _POLL_SECONDS)
        # SQLite has one server, which holds every job.
        if services.database.is_shared:
            services.scheduler.repeat("Renewing leases", self._keep_leases, _RENEW_SECONDS)
            services.scheduler.at_close(lambda: _hand_over(services, NOBODY, col(Job.holder) == services.server_id))

    def _step_each(self, kind: str, step: JobStep) -> bool:
        """Does one step of each job, and says whether there may be more. One that fails holds up no other."""
        has_worked = False
        for subject in claim(self._services, kind):
            delay, until = self._retries.get((kind, subject), (_POLL_SECONDS, 0))
            if self._services.scheduler.is_stopping or time.monotonic() < until:
                continue
            try:
                step(subject)
            except Exception as error:
                _log.warning("Job %s %d will be tried again: %s", kind, subject, getattr(error, "orig", error))
                self._retries[kind, subject] = (min(2 * delay, _LONGEST_RETRY_SECONDS), time.monotonic() + delay)
            else:
                self._retries.pop((kind, subject), None)
                has_worked = True
            time.sleep(PAUSE_SECONDS)
        return has_worked

    def _keep_leases(self) -> None:
        """Renews this server's leases, and frees those of a server that has stopped renewing.

        A renewal is a count and not a time, so that servers need not agree what time it is.
        """
        services, moment = self._services, time.monotonic()
        with services.database.read() as session:
            held = select(Job.holder, func.sum(Job.renewals)).where(Job.holder != NOBODY).group_by(Job.holder)
            renewals = dict(session.exec(held).all())
        if renewals.pop(services.server_id, None) is not None:
            with services.database.write() as session:
                session.exec(update(Job).where(col(Job.holder) == services.server_id).values(renewals=Job.renewals + 1))
        earlier, self._watched = self._watched, {}
        for holder, count in renewals.items():
            last_count, since = earlier.get(holder, (None, moment))
            self._watched[holder] = (count, since if count == last_count else moment)
            if count == last_count and moment - since >= _LEASE_SECONDS:
                _hand_over(services, NOBODY, col(Job.holder) == holder)
