"""How much work a search may do. It is counted, not timed, so that the same code gets the same marks on any machine."""

import re
import time
from collections.abc import Callable, Iterable

from graders.runner.code_records import Recording

# The costs are estimates, in microseconds of CPU on an ordinary server.
WHOLE_SEARCH = 2_400_000
LEAST_RUN = 150
ENDED_PROCESS = 250_000
_SLOWNESS = {"pandas": 10, "torch": 2}
# A program can be far slower than the estimates, and a busy server leaves the search no CPU.
_MOST_CPU_SECONDS = 10
_MOST_SECONDS = 30


class OutOfBudget(Exception):
    """The search ends with what it has found."""


class Cancelled(Exception):
    """The search is given up, with no result: nobody wants one any more, or it has taken too long."""


class Budget:
    def __init__(self, allowed: float, is_cancelled: Callable[[], bool] = lambda: False) -> None:
        self._left = self._left_in_all = allowed
        self._is_cancelled = is_cancelled
        self._cpu_seconds = 0.0
        self._deadline = time.monotonic() + _MOST_SECONDS

    def spend(self, cost: int) -> None:
        if self._is_cancelled() or self._cpu_seconds > _MOST_CPU_SECONDS or time.monotonic() > self._deadline:
            raise Cancelled
        if self._left <= 0:
            raise OutOfBudget
        self._left -= cost
        self._left_in_all -= cost

    def note_cpu(self, seconds: float) -> None:
        """Adds to what the search's processes have really used."""
        self._cpu_seconds += seconds

    def allow(self, least: float, most: float) -> None:
        """Starts a stage. It gets what is left of the whole budget, within these bounds."""
        self._left = max(least, min(most, self._left_in_all))


def slowness(packages: Iterable[str]) -> int:
    """How many times longer than NumPy's a call of these packages takes on a small input."""
    return max((_SLOWNESS.get(package, 1) for package in packages), default=1)


def cost_of_compiling(code: str) -> int:
    """That of its largest definition, since an edit leaves the others as they are."""
    definitions = re.split(r"\n(?=\S)", re.sub(r'(?s:""".*?""")|#.*', "", code))
    return max(len("".join(each.split())) for each in definitions) * 2 // 3


def cost_of_run(recording: Recording) -> int:
    """That of a run like the recorded one. An operation on arrays takes several times as long as one on numbers."""
    on_arrays = sum(each.count for each in recording.series.values() if each.kind in ("vector", "matrix"))
    return LEAST_RUN + recording.work // 2 + 3 * on_arrays // 2


def cost_of_preview(length: int, visits: int) -> int:
    """To compile an expression of this many characters, and evaluate it a few times."""
    return 25 + length // 3 + (15 + length // 4) * visits
