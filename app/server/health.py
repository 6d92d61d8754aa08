"""Finds out whether a submission could be stored and graded now, and answers promptly either way."""

import asyncio
import shutil
import threading
import time
from concurrent.futures import Future
from contextlib import suppress
from weakref import WeakKeyDictionary

from sqlalchemy.exc import SQLAlchemyError

from app.errors import Refusal
from app.site import Site
from app.storage.database import Database
from app.submissions import backlog
from graders import CheckSandbox, SandboxError

_ANSWER_SECONDS = 5
# A write that waits its turn is no fault, until it has waited for longer than a learner would.
_WRITE_ANSWER_SECONDS = 0.5
_STUCK_SECONDS = 15
_LEAST_FREE_BYTES = 2**20
_write_checks: WeakKeyDictionary[Database, "_WriteCheck"] = WeakKeyDictionary()


class _WriteCheck:
    """Finds out whether the database takes a write. Has a thread of its own, so that no request waits with it."""

    def __init__(self, database: Database) -> None:
        self.started = time.monotonic()
        self.has_worked: Future[bool] = Future()
        self.has_worked.set_running_or_notify_cancel()
        threading.Thread(target=self._run, args=(database,), name="Write check", daemon=True).start()

    def _run(self, database: Database) -> None:
        try:
            database.try_writing()
        except SQLAlchemyError:
            self.has_worked.set_result(False)
        else:
            self.has_worked.set_result(True)


async def check(site: Site) -> None:
    """Refuses, with the cause, unless the site is healthy. It uses no route's thread: all may be waiting to write."""
    try:
        await asyncio.wait_for(asyncio.to_thread(_check_without_writing, site), _ANSWER_SECONDS)
    except TimeoutError:
        raise Refusal(503, "The sandbox or the database does not answer.") from None
    write = _write_checks.get(site.database)
    if write is None or write.has_worked.done():
        write = _write_checks[site.database] = _WriteCheck(site.database)
    with suppress(TimeoutError):
        if not await asyncio.wait_for(asyncio.wrap_future(write.has_worked), _WRITE_ANSWER_SECONDS):
            raise Refusal(503, "The database cannot be written to.")
        return
    if time.monotonic() - write.started > _STUCK_SECONDS:
        raise Refusal(503, "Something has held the database's write lock for too long.")


def _check_without_writing(site: Site) -> None:
    try:
        # Submissions are stored and wait while workers are away, so only a server's own sandbox counts.
        if not site.settings.broker_url:
            site.grader.ask(CheckSandbox())
    except SandboxError as error:
        raise Refusal(503, "The sandbox is not available.") from error
    with site.database.read() as session:
        backlog.count(session)
    if not site.database.is_shared and shutil.disk_usage(site.settings.data).free < _LEAST_FREE_BYTES:
        raise Refusal(503, "The disk is full.")
