"""An exercise with its expected values, and a place to keep whatever else is worked out from it once."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, TypeVar

from graders.prepare.answers import Answer, solve_all
from graders.prepare.launcher import Launcher

_T = TypeVar("_T")


class Prepared:
    """Runs the solution on every case, and keeps the answers. Raises ExerciseError if the solution is at fault."""

    def __init__(self, launcher: Launcher, answers: list[Answer] | None = None) -> None:
        self.launcher = launcher
        self.answers = solve_all(launcher) if answers is None else answers
        self.examples = [answer for answer in self.answers if not answer.case.hidden]
        self.tests = self.answers[len(self.examples) :]
        self._kept: dict[object, Any] = {}
        self._lock = threading.RLock()

    def narrowed_to(self, answers: list[Answer]) -> "Prepared":
        """The exercise as if it had only these cases, and only the entrypoints that they use."""
        exercise = self.launcher.exercise
        used = {name for answer in answers for name in answer.case.uses}
        tests = {answer.case.path: answer.case.spec for answer in answers if answer.case.hidden}
        kept = {"entrypoint": sorted(used), "tests": [*tests.values()], "examples": [], "parts": [], "challenge": None}
        spec = exercise.spec.model_copy(update={**kept, "variables": exercise.spec.variables})
        return Prepared(replace(self.launcher, exercise=replace(exercise, spec=spec)), answers)


def once_per_exercise(work: Callable[[Prepared], _T]) -> Callable[[Prepared], _T]:
    """Keeps a function's value with the prepared exercise, so that a later stage works it out only when first asked."""

    @wraps(work)
    def kept(prepared: Prepared) -> _T:
        if work not in prepared._kept:
            with prepared._lock:
                if work not in prepared._kept:
                    prepared._kept[work] = work(prepared)
        value: _T = prepared._kept[work]
        return value

    return kept
