"""The long-lived parts of a running server."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from app.library.library import Library
from app.practice.queue import GradingQueue
from app.settings import Settings
from app.storage.database import Database
from app.web.throttle import Throttle
from graders.pipeline import Grader
from graders.sandbox.doctor import examine
from graders.sandbox.errors import SandboxUnavailable
from graders.sandbox.pool import Sandbox

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database
    library: Library
    grader: Grader
    queue: GradingQueue
    throttle: Throttle


@contextmanager
def open_site(settings: Settings) -> Iterator[Site]:
    """Raises SandboxUnavailable unless every protection holds on this host."""
    with Sandbox(settings.landlock_abi) as sandbox, closing(Database(settings.data)) as database:
        library = Library(settings.exercises)
        for error in library.errors:
            _log.warning("Left out %s", error)
        if failed := examine(sandbox).failed:
            raise SandboxUnavailable(f"The sandbox does not hold here: {'; '.join(failed)}. Run `subgrader doctor`.")
        with closing(GradingQueue(settings.cores)) as queue:
            yield Site(settings, database, library, Grader(sandbox), queue, Throttle(settings.rate_limit))


async def _current_site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


CurrentSite = Annotated[Site, Depends(_current_site)]
