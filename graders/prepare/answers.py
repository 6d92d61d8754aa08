"""The expected value of each case, as the exercise's solution gives it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from graders import limits
from graders.prepare.cases import Case, plan
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Call, Outcome
from graders.spec.errors import ExerciseError
from graders.values import codec
from graders.values.comparison import compare
from graders.values.plain import Opaque, Value, count_items, walk
from graders.values.render import show
from graders.values.views import display

# Enough for a worked example to be seen whole.
SHOWN_ITEMS = 240
_SPARE_ITEMS = 50_000
# Enough for a number that is alone in a list or an array.
_BYTES_PER_ITEM = 32
_LEAST_BYTES = 128 * limits.KIB
# A `check` may accept a result that is much larger than the solution's.
_LEAST_CHECKED_BYTES = 512 * limits.KIB


@dataclass(frozen=True)
class Answer:
    case: Case
    # What the solution returns, and the same before rounding.
    value: Value
    exact: Value
    # `value` as the solution sent it.
    encoded: bytes

    @cached_property
    def most_items(self) -> int:
        """How large a result is worth decoding: room for the same data as nested lists, and to spare."""
        return _SPARE_ITEMS + 4 * count_items(self.value)

    @cached_property
    def call(self) -> Call:
        """The step that runs a submission on this case, with room for a result of about the expected size.

        The submission can read the bound, so it is rounded up to a power of two, and is the same for all small values.
        """
        needed = 2 * len(self.encoded) + _BYTES_PER_ITEM * count_items(self.value)
        least = _LEAST_CHECKED_BYTES if self.case.spec.check else _LEAST_BYTES
        return Call(self.case.inputs, most_bytes=min(max(least, 1 << needed.bit_length()), limits.VALUE_BYTES))

    @cached_property
    def shown(self) -> str:
        return display(self.value, SHOWN_ITEMS)


def solve_all(launcher: Launcher) -> list[Answer]:
    """The answers to the examples, then to the hidden tests. Raises ExerciseError at the first that has none."""
    answers = []
    for answer in solve(launcher, plan(launcher.exercise.spec)):
        if isinstance(answer, ExerciseError):
            raise answer
        answers.append(answer)
    return answers


def solve(launcher: Launcher, cases: Sequence[Case]) -> list[Answer | ExerciseError]:
    """Each case's answer, or why the solution gives none."""
    rounded = [case for case in cases if _places(case) is not None]
    steps = [Call(case.inputs) for case in cases] + [Call(case.inputs, _places(case)) for case in rounded]
    outcomes = launcher.run_solution(steps)
    unrounded = iter(outcomes[len(cases) :])
    return [
        _answer(launcher, case, outcome, outcome if _places(case) is None else next(unrounded))
        for case, outcome in zip(cases, outcomes, strict=False)
    ]


def _places(case: Case) -> int | None:
    return None if case.spec.check else case.compare.decimals


def _answer(launcher: Launcher, case: Case, outcome: Outcome, unrounded: Outcome) -> Answer | ExerciseError:
    for each in (outcome, unrounded):
        if each.failure:
            return launcher.solution_error(each, case.path, f"“{case.name}” fails with the solution")
    value = codec.decode_or_refuse(outcome.value)
    exact = value if unrounded is outcome else codec.decode_or_refuse(unrounded.value)
    if opaque := next((part for part in walk(value) if isinstance(part, Opaque)), None):
        cause = (
            f"“{case.name}” gives {opaque.description}; `call` must give numbers, text, arrays, tables or containers"
        )
        return launcher.exercise.error((*case.path, "call"), cause)
    if _places(case) is not None and (mismatch := compare(exact, value, case.compare)):
        if mismatch.kind == "unrounded":
            cause = f"the solution gives {show(mismatch.actual)}, which is not rounded to {_places(case)} decimals"
        else:
            cause = (
                f"the solution gives {show(mismatch.actual)}, but {show(mismatch.expected)} without its rounding; "
                "it must round once, at the end"
            )
        return launcher.exercise.error(("solution",), f"on “{case.name}”, {cause}")
    return Answer(case, value, exact, outcome.value)
