"""Measures a fork's time so that waiting for a busy CPU is never charged to it."""

import time
from collections.abc import Callable
from pathlib import Path

from graders import limits
from graders.sandbox.errors import SandboxLost, TooSlow

TICK_SECONDS = 0.01
# A fork stops itself at the limit, which lets it say where it was. This is how long it has to do so.
_GRACE_SECONDS = 0.2
_STARVED_SECONDS = 300


class Stopwatch:
    """Charges a batch of steps for CPU time, and for wall time in which the process was not runnable."""

    def __init__(self, pid: int, step_seconds: float, patience: float | None) -> None:
        self._pid = pid
        self._step_seconds = step_seconds
        self._patience = patience
        self._asleep = 0.0
        self._started = self._sampled = time.monotonic()
        self._batch_start = self._step_start = self._used()

    def next_step(self) -> None:
        self._step_start = self._used()

    def is_over(self, is_waiting_for_us: Callable[[], object]) -> bool:
        now = time.monotonic()
        if now - self._sampled < TICK_SECONDS:
            return False
        if not self._is_runnable() and not is_waiting_for_us():
            # A longer gap means that the decider itself was held up, and saw nothing of it.
            self._asleep += min(now - self._sampled, 2 * TICK_SECONDS)
        self._sampled = now
        if now - self._started > _STARVED_SECONDS + limits.BATCH_TIME_FACTOR * self._step_seconds:
            raise SandboxLost("The host is too busy to run the program.")
        if self._patience is not None and self._used() > self._patience:
            raise TooSlow
        used = self._used() - _GRACE_SECONDS
        return (
            used - self._step_start > self._step_seconds
            or used - self._batch_start > limits.BATCH_TIME_FACTOR * self._step_seconds
        )

    def _used(self) -> float:
        return cpu_seconds(self._pid) + self._asleep

    def _is_runnable(self) -> bool:
        try:
            status = Path(f"/proc/{self._pid}/stat").read_bytes()
        except OSError:
            # /proc is mounted with hidepid, so go by whether the process got any CPU of late.
            before = self._used()
            time.sleep(TICK_SECONDS)
            return self._used() > before
        return status.rpartition(b") ")[2][:1] in (b"R", b"D")


def cpu_seconds(pid: int) -> float:
    try:
        # The clock id that clock_getcpuclockid(3) gives for a process.
        return time.clock_gettime(~pid << 3 | 2)
    except OSError as error:
        raise SandboxLost("The fork is gone.") from error
