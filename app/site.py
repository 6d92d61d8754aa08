"""The long-lived parts of a running server. `startup` makes them."""

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends, Request

from app.library.library import Library
from app.library.sharing import Sharing
from app.settings import Settings
from app.storage.database import Database
from app.submissions.advice import Adviser
from app.submissions.coursework import Coursework
from app.submissions.queue import GradingQueue
from app.submissions.scheduler import Scheduler
from app.web.throttle import Throttle
from graders.grading import Grader

if TYPE_CHECKING:
    from app.submissions.remote import RemoteGrader


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database
    library: Library
    # This machine's, and the one that gives verdicts, which with a broker is another.
    grader: Grader
    grading: "Grader | RemoteGrader"
    queue: GradingQueue
    throttle: Throttle
    scheduler: Scheduler
    coursework: Coursework
    sharing: Sharing
    adviser: Adviser
    # Tells this server from others on the same database.
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    # The ids of the submissions in its queue.
    in_hand: set[int] = field(default_factory=set)


async def _current_site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


CurrentSite = Annotated[Site, Depends(_current_site)]
