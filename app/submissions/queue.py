"""Keeps slow programs out of the way of quick ones.

Every program is first tried at quick priority. One that needs longer starts again in a second line, whose
processes give way for the CPU, so an endless loop costs the first line only a few hundredths of a second.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from app.submissions.fair_queue import FairQueue, Lane
from graders import Priority, TooSlow

_T = TypeVar("_T")
_COURTESY_SECONDS = 0.02
_MOST_COURTESIES = 100


class GradingQueue:
    def __init__(self, cores: int) -> None:
        self._quick = FairQueue(cores, spare=2)
        self._slow = FairQueue(cores, spare=1)

    def put(self, lane: Lane, work: Callable[[Priority], _T]) -> Future[_T]:
        outcome: Future[_T] = Future()

        def attempt(priority: Priority) -> None:
            try:
                outcome.set_result(work(priority))
            except TooSlow:
                self._slow.put(lane, attempt_slowly)
            except Exception as error:
                outcome.set_exception(error)

        def attempt_slowly() -> None:
            # Low priority does not stop a memory hog from slowing everything else.
            _wait_a_while_for(lambda: not self._quick.waiting)
            attempt("yielding")

        # A caller who stops waiting cannot cancel it: a stored submission is graded all the same.
        outcome.set_running_or_notify_cancel()
        self._quick.put(lane, lambda: attempt("quick"))
        return outcome

    def put_slow(self, lane: Lane, work: Callable[[], _T]) -> Future[_T]:
        return self._slow.put(lane, work)

    def backlog(self, lane: Lane) -> int:
        return self._quick.backlog(lane) + self._slow.backlog(lane)

    def waiting(self) -> dict[str, int]:
        return {"quick": self._quick.waiting, "slow": self._slow.waiting}

    def let_others_go_first(self) -> None:
        """Waits until learners' programs have run. Background work calls it before each program of its own."""
        _wait_a_while_for(lambda: self._quick.is_idle and not self._slow.waiting)

    def close(self) -> None:
        self._quick.close()
        self._slow.close()


def _wait_a_while_for(condition: Callable[[], bool]) -> None:
    """Waits for a condition, but not for ever, so that a site which is always busy still gets to everything."""
    for _ in range(_MOST_COURTESIES):
        if condition():
            return
        time.sleep(_COURTESY_SECONDS)
