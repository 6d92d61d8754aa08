"""Shares the sandbox fairly, so that one learner's flood holds up nobody else."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

_T = TypeVar("_T")
_Job = tuple[Callable[[], Any], Future[Any]]


@dataclass(frozen=True)
class Lane:
    """Whose work a program is.

    Groups take turns, and so do the users within one. Guests at one address are a group: cookies are free.
    """

    group: str
    user: str


class FairQueue:
    """Runs work on threads, one lane after another.

    Has more threads than any user or group may fill. Verdicts go by CPU time, so sharing a core changes none.
    """

    def __init__(self, cores: int, spare: int) -> None:
        self._most_by_user = cores
        self._most_by_group = cores + spare - 1
        self.waiting = self.running = 0
        self._lanes: dict[str, dict[Lane, deque[_Job]]] = {}
        self._running: Counter[str | Lane] = Counter()
        self._changed = threading.Condition()
        self._is_closed = False
        self._threads = [threading.Thread(target=self._work, name="grading", daemon=True) for _ in range(cores + spare)]
        for thread in self._threads:
            thread.start()

    def put(self, lane: Lane, work: Callable[[], _T]) -> Future[_T]:
        future: Future[_T] = Future()
        with self._changed:
            self._lanes.setdefault(lane.group, {}).setdefault(lane, deque()).append((work, future))
            self.waiting += 1
            self._changed.notify()
        return future

    @property
    def is_idle(self) -> bool:
        return not self.waiting and not self.running

    def backlog(self, lane: Lane) -> int:
        with self._changed:
            return len(self._lanes.get(lane.group, {}).get(lane, ()))

    def close(self) -> None:
        """Finishes what is running. Waiting submissions are stored, and are graded at the next start."""
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while True:
            with self._changed:
                while not self._is_closed and (lane := self._next_lane()) is None:
                    self._changed.wait()
                if self._is_closed:
                    return
                assert lane is not None
                work, future = self._take(lane)
                self._running.update((lane, lane.group))
                self.running += 1
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)
            with self._changed:
                self._running -= Counter((lane, lane.group))
                self.running -= 1
                if self._lanes:
                    self._changed.notify()

    def _next_lane(self) -> Lane | None:
        for group, lanes in self._lanes.items():
            if self._running[group] < self._most_by_group:
                for lane in lanes:
                    if self._running[lane] < self._most_by_user:
                        return lane
        return None

    def _take(self, lane: Lane) -> _Job:
        """Moves the lane and its group to the back, which is what makes them take turns."""
        lanes = self._lanes.pop(lane.group)
        jobs = lanes.pop(lane)
        job = jobs.popleft()
        self.waiting -= 1
        if jobs:
            lanes[lane] = jobs
        if lanes:
            self._lanes[lane.group] = lanes
        return job
