"""Runs the solution on the author's cases to learn what inputs are valid, and then on other inputs to try them."""

import ast
import hashlib
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import FrameType
from typing import Any

import numpy as np

from graders.runner import arguments
from graders.runner.deriving.calls import CallLog, ObservedCall
from graders.runner.deriving.conditions import Conditions
from graders.runner.deriving.invariants import Invariants
from graders.runner.program import Program
from graders.runner.protocol import PROGRAM_FILE, Inputs
from graders.syntax import slicing

# Of one function in one case. A case that trains in a loop would make thousands.
_MOST_CALLS = 20
# One valid input in this many is withheld, so that the absence of one does not show it to be a hidden test's.
_WITHHELD = 4


class _Unfit(BaseException):
    """Ends a trial. It is no `Exception`, so that the solution does not catch it."""


@dataclass(frozen=True)
class Trial:
    """A run of the solution on a valid input."""

    # A digest of each call's arguments.
    calls: frozenset[bytes]
    # How many lines ran: a measure of time that is the same on every host.
    lines: int
    shapes_for_callbacks: list[tuple[int, ...]]


class Trials:
    def __init__(self, program: Program, solution: str, valid: Sequence[str], seed: int) -> None:
        self._seed = seed
        self.program = program
        self._conditions = Conditions(valid)
        # Sample data that stands beside the solution's functions names none of their options.
        body = ast.parse(solution).body
        needed = (body[at] for at in slicing.positions_needed(set(program.entrypoints), body))
        constants = (node.value for each in needed for node in ast.walk(each) if isinstance(node, ast.Constant))
        self._words = frozenset(each for each in constants if isinstance(each, str))
        self._calls: list[ObservedCall] = []
        self._graded: list[set[bytes]] = []
        # How many trials there have been and how many lines they ran, whatever came of them.
        self.runs = self.lines_run = 0
        # One line of pandas, SciPy or PyTorch can make thousands.
        self.library_calls = 0

    def observe(self, inputs: Inputs) -> None:
        """Notes the calls that one of the author's cases makes."""
        log, digests, counts = CallLog(self._words), set(), Counter[str]()

        def note(function: str, passed: dict[str, object]) -> None:
            digests.add(arguments.digest(passed))
            counts[function] += 1
            if counts[function] <= _MOST_CALLS:
                self._calls.append(log.note(function, passed))

        arguments.watch(lambda: self.program.call(inputs), [arguments.call_watcher(note)])
        self._graded.append(digests)

    def is_withheld(self, trial: Trial) -> bool:
        """Whether one of the author's cases passes all the same values, or the input falls to a secret lot."""
        lot = hashlib.sha256(repr((self._seed, sorted(trial.calls))).encode()).digest()[0]
        return lot % _WITHHELD == 0 or any(trial.calls <= digests for digests in self._graded)

    def attempt(self, run: Callable[[], object], most_lines: int) -> Trial | None:
        """The trial of an input; None if it is not valid, or the solution raises, warns or goes on for too long."""
        log, digests, counts = CallLog(self._words), set(), Counter[str]()
        invariants, start, shapes = self._invariants, self.lines_run, []

        def vet(function: str, passed: dict[str, object]) -> None:
            counts[function] += 1
            if counts[function] <= _MOST_CALLS:
                with np.errstate(all="ignore"):
                    call = log.note(function, passed)
                    if not (invariants.hold_for(call) and all(self._conditions.judge(passed).values())):
                        raise _Unfit
                shapes.extend(call.shapes_for_callback)
            digests.add(arguments.digest(passed))

        is_fit = self._completes(run, vet, most_lines)
        return Trial(frozenset(digests), self.lines_run - start, shapes) if is_fit else None

    def passes_other_values(self, run: Callable[[], object], trial: Trial) -> bool:
        """Whether the run gives the program anything that the trial did not. It is stopped there."""
        is_new = False

        def compare(_function: str, passed: dict[str, object]) -> None:
            nonlocal is_new
            if is_new := arguments.digest(passed) not in trial.calls:
                raise _Unfit

        self._completes(run, compare, trial.lines)
        return is_new

    def _completes(self, run: Callable[[], object], on_call: arguments.OnCall, most_lines: int) -> bool:
        self.runs += 1
        limit = self.lines_run + most_lines

        def count(_frame: FrameType, _event: str, _argument: object) -> Any:
            self.lines_run += 1
            if self.lines_run > limit:
                raise _Unfit
            return count

        def enter(frame: FrameType, _event: str, _argument: object) -> Any:
            file = frame.f_code.co_filename
            self.library_calls += "/pandas/" in file or "/scipy/" in file or "/torch/" in file
            return count if file in (PROGRAM_FILE, "setup", "call") else None

        sys.settrace(enter)
        try:
            with warnings.catch_warnings(action="error", category=RuntimeWarning):
                arguments.watch(run, [arguments.call_watcher(on_call)])
        except (_Unfit, Exception, SystemExit):
            return False
        finally:
            sys.settrace(None)
        return True

    @cached_property
    def _invariants(self) -> Invariants:
        """What holds in the observed cases. Every case must be observed before the first attempt."""
        return Invariants(self._calls, self._words)
