"""Runs the solution on the author's cases to learn what inputs are valid, and then on other inputs to try them."""

import ast
import sys
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import FrameType
from typing import Any

from graders.runner import arguments
from graders.runner.deriving.conditions import Conditions
from graders.runner.deriving.invariants import Invariants
from graders.runner.deriving.parts import Parts, take_apart
from graders.runner.program import Program
from graders.runner.protocol import PROGRAM_FILE, Inputs

# Of one function in one case. A case that trains in a loop would make thousands.
_MOST_CALLS = 20


class _Unfit(BaseException):
    """Ends a trial. It is no `Exception`, so that the solution does not catch it."""


@dataclass(frozen=True)
class Trial:
    """A run of the solution on a valid input."""

    # A digest of each call's arguments.
    calls: frozenset[bytes]
    # How many lines ran: a measure of time that is the same on every host.
    lines: int


class Trials:
    def __init__(self, program: Program, solution: str, valid: Sequence[str]) -> None:
        self.program = program
        self._conditions = Conditions(valid)
        constants = (node.value for node in ast.walk(ast.parse(solution)) if isinstance(node, ast.Constant))
        self._words = frozenset(each for each in constants if isinstance(each, str))
        self._calls: dict[str, list[Parts]] = defaultdict(list)
        self._graded: list[set[bytes]] = []
        # The lines that all trials have run, whatever came of them.
        self.lines_run = 0

    def observe(self, inputs: Inputs) -> None:
        """Notes the calls that one of the author's cases makes."""
        digests: set[bytes] = set()
        calls: dict[str, list[Parts]] = defaultdict(list)

        def note(function: str, passed: dict[str, object]) -> None:
            digests.add(arguments.digest(passed))
            if len(calls[function]) < _MOST_CALLS:
                calls[function].append(take_apart(passed, self._words))

        arguments.watch(lambda: self.program.call(inputs), [arguments.call_watcher(note)])
        self._graded.append(digests)
        for function, made in calls.items():
            self._calls[function] += made

    def is_graded(self, trial: Trial) -> bool:
        """Whether one of the author's cases passes all the same values."""
        return any(trial.calls <= digests for digests in self._graded)

    def attempt(self, run: Callable[[], object], most_lines: int) -> Trial | None:
        """None if the input is not valid, or the solution raises, warns or goes on for too long."""
        digests: list[bytes] = []
        start = self.lines_run

        def vet(function: str, passed: dict[str, object]) -> None:
            if len(digests) < _MOST_CALLS and not self._is_valid(function, passed):
                raise _Unfit
            digests.append(arguments.digest(passed))

        def count(frame: FrameType, _event: str, _argument: object) -> Any:
            self.lines_run += 1
            if self.lines_run - start > most_lines:
                raise _Unfit
            return count

        sys.settrace(lambda frame, *_: count if frame.f_code.co_filename in (PROGRAM_FILE, "setup", "call") else None)
        try:
            with warnings.catch_warnings(action="error", category=RuntimeWarning):
                arguments.watch(run, [arguments.call_watcher(vet)])
        except (_Unfit, Exception, SystemExit):
            return None
        finally:
            sys.settrace(None)
        return Trial(frozenset(digests), self.lines_run - start)

    @cached_property
    def invariants(self) -> dict[str, Invariants]:
        """By function. They are worked out on first use, so every case must have been observed by then."""
        return {function: Invariants(calls, self._words) for function, calls in self._calls.items()}

    def _is_valid(self, function: str, passed: dict[str, object]) -> bool:
        with warnings.catch_warnings(action="ignore"):
            is_usual = function in self.invariants and self.invariants[function].hold_for(
                take_apart(passed, self._words)
            )
            return is_usual and all(self._conditions.judge(passed).values())
