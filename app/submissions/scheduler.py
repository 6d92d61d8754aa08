"""Work that a server repeats in the background."""

import logging
import threading
import time
from collections.abc import Callable

_log = logging.getLogger(__name__)
# A task rests at least this many times as long as it took.
_REST_FACTOR = 10
_LONGEST_REST = 3


class Scheduler:
    def __init__(self) -> None:
        self.is_stopping = False
        self._alarm = threading.Condition()
        self._threads: list[threading.Thread] = []
        self._last_tasks: list[Callable[[], object]] = []

    def repeat(self, name: str, task: Callable[[], object], seconds: float) -> None:
        """Runs a task every few seconds. If it returns True it has more to do, and runs again at once."""
        thread = threading.Thread(target=self._loop, args=(name, task, seconds), name=name, daemon=True)
        self._threads.append(thread)
        thread.start()

    def at_close(self, task: Callable[[], object]) -> None:
        """Runs a task once, when the others have stopped."""
        self._last_tasks.append(task)

    def wake(self) -> None:
        with self._alarm:
            self._alarm.notify_all()

    def close(self) -> None:
        self.is_stopping = True
        self.wake()
        for thread in self._threads:
            thread.join()
        while self._last_tasks:
            try:
                self._last_tasks.pop()()
            except Exception as error:
                _log.warning("A last task failed: %s", getattr(error, "orig", error))

    def _loop(self, name: str, task: Callable[[], object], seconds: float) -> None:
        while not self.is_stopping:
            started = time.monotonic()
            try:
                if task() is True:
                    continue
            except Exception as error:
                _log.warning("%s failed, and will be tried again: %s", name, getattr(error, "orig", error))
            rest = min(_REST_FACTOR * (time.monotonic() - started), _LONGEST_REST)
            with self._alarm:
                if not self.is_stopping:
                    self._alarm.wait(max(seconds, rest))
