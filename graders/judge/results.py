"""Decides whether each result is right."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from graders.prepare.answers import Answer
from graders.prepare.cases import Case, compile_code
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Check, Failure, Outcome
from graders.spec.errors import ExerciseError
from graders.syntax.parsing import parse_module
from graders.values import codec
from graders.values.comparison import Mismatch, compare
from graders.values.conform import conform
from graders.values.plain import Opaque, Value, count_items, has_complex, has_non_finite, walk


@dataclass(frozen=True)
class CaseResult:
    answer: Answer
    # None where the process ended before this case.
    outcome: Outcome | None
    value: Value = None
    mismatch: Mismatch | None = None
    # Why the case's `check` refused the value.
    refusal: str | None = None
    # The `check` broke on a value that may be right, which is the exercise's fault.
    fault: ExerciseError | None = None
    # The `check` raised on a wrong value of the right form. The learner is just wrong, but its author should know.
    check_failure: Failure | None = None

    # These follow from the above. They are worked out once, since a grading reads them hundreds of times.
    case: Case = field(init=False)
    failure: Failure | None = field(init=False)
    returned: bool = field(init=False)
    # Right, though perhaps not rounded.
    is_right: bool = field(init=False)
    passed: bool = field(init=False)

    def __post_init__(self) -> None:
        failure = self.outcome.failure if self.outcome else None
        returned = self.outcome is not None and failure is None
        judged = returned and self.refusal is None and self.fault is None
        is_right = judged and (self.mismatch is None or self.mismatch.kind == "unrounded")
        passed = is_right and self.mismatch is None
        vars(self).update(case=self.answer.case, failure=failure, returned=returned, is_right=is_right, passed=passed)


def judge(launcher: Launcher, answers: Sequence[Answer], outcomes: Sequence[Outcome]) -> list[CaseResult]:
    """Judges each outcome against its answer.

    Visible cases must come first, so that a `check` words its message before it has seen a hidden one.
    """
    results = [compared(answer, outcome) for answer, outcome in zip_longest(answers, outcomes)]
    to_check = [
        index
        for index, result in enumerate(results)
        if result.case.spec.check and result.returned and result.mismatch is None
    ]
    verdicts = launcher.run_solution(
        [_check_step(results[index], results[index].case.spec.check) for index in to_check]
    )
    for index, verdict in zip(to_check, verdicts, strict=True):
        results[index] = _checked(launcher, results[index], verdict)
    return results


def compared(answer: Answer, outcome: Outcome | None) -> CaseResult:
    """The result as far as it can be known without running a `check`."""
    if outcome is None or outcome.failure:
        return CaseResult(answer, outcome)
    if outcome.value == answer.encoded:  # As most right answers are.
        return CaseResult(answer, outcome, answer.value)
    value = codec.decode_or_refuse(outcome.value, answer.most_items)
    # A result far larger than the solution's would use up a check's time, and pass for the check's fault.
    if not answer.case.spec.check or count_items(value) > answer.most_items:
        return CaseResult(answer, outcome, value, compare(answer.exact, value, answer.case.compare))
    opaque = next((part for part in walk(value) if isinstance(part, Opaque)), None)
    return CaseResult(answer, outcome, value, Mismatch("type", (), answer.value, opaque) if opaque else None)


def _check_step(result: CaseResult, check: str) -> Check:
    expected = result.answer.value
    given = codec.encode(result.value if result.case.spec.strict else conform(expected, result.value))
    return Check(result.case.check_inputs, compile_code(check, "check"), given, codec.encode(expected))


def _checked(launcher: Launcher, result: CaseResult, verdict: Outcome) -> CaseResult:
    """Applies a check's verdict. A value that breaks the check is wrong, unless it is the solution's own."""
    failure = verdict.failure
    expected, case = result.answer.value, result.case
    if failure is None:
        refusal = codec.decode(verdict.value)
        # A bare assertion gives no reason, so an example is explained by how it differs.
        if refusal == "" and case.spec.strict and not case.hidden:
            mismatch = compare(expected, result.value, case.compare)
            if mismatch and mismatch.kind != "unrounded":
                return replace(result, mismatch=mismatch)
        return replace(result, refusal=refusal)
    if case.spec.strict:
        return replace(result, refusal=": ".join(filter(None, (failure.exception, failure.message))))
    mismatch = compare(expected, result.value, case.compare)
    if has_complex(conform(expected, result.value)) and not has_complex(expected):
        return replace(result, mismatch=mismatch or Mismatch("type", (), expected, result.value))
    if mismatch and mismatch.kind != "unrounded":
        # A check cannot be expected to cope with None, NaN, the wrong shape or a bad index.
        is_bad_index = failure.exception in ("IndexError", "KeyError")
        if mismatch.is_structural or is_bad_index or (has_non_finite(result.value) and not has_non_finite(expected)):
            return replace(result, mismatch=mismatch)
        if not _is_slip_in_check(failure) or _refuses_without_messages(launcher, result):
            return replace(result, mismatch=mismatch, check_failure=failure)
    fault = launcher.solution_error(verdict, (*case.path, "check"), f"the `check` of “{case.name}” is at fault")
    return replace(result, fault=fault)


def _is_slip_in_check(failure: Failure) -> bool:
    """Whether the failure says nothing of the value, which may then be another right answer."""
    return failure.exception == "NameError" or failure.kind in ("import", "crash")


def _refuses_without_messages(launcher: Launcher, result: CaseResult) -> bool:
    """Whether the check had refused the value, and broke only in wording its refusal."""
    tree = parse_module(result.case.spec.check)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            node.msg = None
    (verdict,) = launcher.run_solution([_check_step(result, ast.unparse(tree))])
    return verdict.failure is None and codec.decode(verdict.value) is not None
