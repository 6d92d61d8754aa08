"""Puts the studio's requests through the grading queue, so that authors share the sandbox fairly with learners."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from app.errors import Refusal
from app.site import Site
from app.submissions.errors import Postponed
from app.submissions.fair_queue import Lane
from graders import SandboxError
from graders.spec import ExerciseError

_T = TypeVar("_T")


async def run_queued(site: Site, lane: Lane, work: Callable[[], _T]) -> _T:
    try:
        return await asyncio.wrap_future(site.queue.put_slow(lane, work))
    except ExerciseError as error:
        raise Refusal(422, f"Line {error.line}: {error.cause}.") from None
    except (SandboxError, Postponed) as error:
        raise Refusal(503, str(error)) from None
