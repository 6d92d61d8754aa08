"""The long-lived parts of a running server. `startup` makes them."""

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from fastapi import Depends

from app.accounts.services import AccountServices
from app.library.library import Library
from app.library.sharing import Sharing
from app.submissions.advice import Adviser
from app.submissions.coursework import Coursework
from app.submissions.queue import GradingQueue
from app.submissions.scheduler import Scheduler
from app.web.parameters import running_site
from graders.grading import Grader

if TYPE_CHECKING:
    from app.submissions.remote import RemoteGrader


@dataclass(frozen=True, kw_only=True)
class Site(AccountServices):
    library: Library
    # This machine's, and the one that gives verdicts, which with a broker is another.
    grader: Grader
    grading: "Grader | RemoteGrader"
    queue: GradingQueue
    scheduler: Scheduler
    coursework: Coursework
    sharing: Sharing
    adviser: Adviser
    # Tells this server from others on the same database.
    name: str = field(default_factory=lambda: secrets.token_hex(8))
    # The ids of the submissions in its queue.
    in_hand: set[int] = field(default_factory=set)


CurrentSite = Annotated[Site, Depends(running_site)]
