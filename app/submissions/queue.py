"""Keeps slow programs out of the way of quick ones.

Every program is first tried at quick priority. One that needs longer starts again in a second line, whose
processes give way for the CPU, so an endless loop costs the first line only a few hundredths of a second.
A third line takes spare work, which is refused or shed when the first is busy.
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
_MOST_SPARE_WAITING, _MOST_SPARE_BY_LANE = 200, 30


class GradingQueue:
    def __init__(self, cores: int) -> None:
        self._quick = FairQueue(cores, spare=2)
        self._slow = FairQueue(cores, spare=1)
        self._spare = FairQueue(max(cores // 2, 1), spare=1)
        self._cores = cores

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

    def has_room_for_spare_work(self, lane: Lane) -> bool:
        is_full = self._spare.waiting >= _MOST_SPARE_WAITING or self._spare.backlog(lane) >= _MOST_SPARE_BY_LANE
        return not is_full and self._quick.waiting <= self._cores

    def put_spare(self, lane: Lane, work: Callable[[], _T]) -> Future[_T]:
        return self._spare.put(lane, work)

    def wait_for_a_free_core(self) -> bool:
        """Spare work calls it between its programs. False if none came free, which is a rush."""
        return _wait_a_while_for(lambda: self._quick.running + self._quick.waiting < self._cores)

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
        self._spare.close()


def _wait_a_while_for(condition: Callable[[], bool]) -> bool:
    """Waits for a condition, but not for ever, so that a site which is always busy still gets to everything."""
    for _ in range(_MOST_COURTESIES):
        if condition():
            return True
        time.sleep(_COURTESY_SECONDS)
    return False
