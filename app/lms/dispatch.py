"""Does the work that is due with each platform, on threads of its own, so that a slow one holds up nothing else."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from sqlmodel import select

from app.lms import syncing
from app.lms.grades import outbox, sending
from app.lms.tables import Platform
from app.site import Site
from app.storage.database import Database

_log = logging.getLogger(__name__)
POLL_SECONDS = 1
_MOST_THREADS = 16
_ANY_PLATFORM = select(Platform.id).limit(1)
# Does one piece of the work for the platform with this id, and says whether there may be more.
_Step = Callable[[Database, int], bool]


class Dispatcher:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "LMS")
        self._running: dict[tuple[_Step, int], Future[None]] = {}

    def start(self) -> None:
        self._site.scheduler.repeat("Keeping up with the LMS", self._poll, POLL_SECONDS)
        self._site.scheduler.at_close(self._threads.shutdown)

    def _poll(self) -> bool:
        database = self._site.database
        with database.read() as session:
            if session.connection().scalar(_ANY_PLATFORM) is None:
                return False
        has_compared = outbox.compare_some(database)
        with database.read() as session:
            due: list[tuple[_Step, int]] = [(sending.send_next, each) for each in sending.platforms_due(session)]
            due += [(syncing.sync_next, each) for each in syncing.platforms_due(session)]
        for work in due:
            if work not in self._running or self._running[work].done():
                self._running[work] = self._threads.submit(self._work, *work)
        return has_compared

    def _work(self, step: _Step, platform_id: int) -> None:
        try:
            while not self._site.scheduler.is_stopping and step(self._site.database, platform_id):
                pass
        except Exception as error:
            _log.warning(
                "Work with LMS %d failed, and will be tried again: %r", platform_id, getattr(error, "orig", error)
            )
