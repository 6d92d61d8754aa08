"""The status and score of a submission."""

from graders.judge.blame import is_unusable_result
from graders.judge.judgement import Judgement
from graders.judge.results import CaseResult
from graders.judge.reuse import reuses_an_argument
from graders.report import CaseFailure, Status
from graders.runner.protocol import Failure

_STATUS: dict[CaseFailure, Status] = {
    "error": "error",
    "time_limit": "time_limit",
    "memory_limit": "memory_limit",
}
_BY_MISMATCH: dict[str, CaseFailure] = {
    "type": "wrong_type",
    "keys": "wrong_shape",
    "shape": "wrong_shape",
    "value": "wrong_value",
    "unrounded": "not_rounded",
}
# What it says of a result that the case's own code raised this on it.
_BY_EXCEPTION: dict[str, CaseFailure] = {
    **dict.fromkeys(("TypeError", "AttributeError"), "wrong_type"),
    **dict.fromkeys(("IndexError", "KeyError", "ValueError", "AxisError"), "wrong_shape"),
}
# What is left of the score. A banned call does the exercise's work, so it earns nothing.
_CREDIT = {"banned": 0.0, "keep_arguments": 0.5, "vectorised": 0.5}


def case_failure(result: CaseResult) -> CaseFailure | None:
    if result.outcome is None:
        return "not_run"
    if result.failure and is_unusable_result(result.failure):
        return _BY_EXCEPTION.get(result.failure.exception, "wrong_value")
    if result.failure:
        return _failure_kind(result.failure)
    if result.mismatch:
        return _BY_MISMATCH[result.mismatch.kind]
    return None if result.passed else "wrong_value"


def status(judgement: Judgement) -> Status:
    """The first case with a wrong value decides; rules count only once every value is right.

    Values that are wrong only where a case goes on to use an argument that the code changed are that rule's doing.
    """
    if judgement.loaded.failure:
        return _STATUS[_failure_kind(judgement.loaded.failure)]
    if _is_accepted(judgement):
        return "accepted"
    wrong = [result for result in judgement.results if not result.is_right]
    if wrong and not (len(wrong) < len(judgement.results) and all(map(_is_spoilt_by_change, wrong))):
        return _STATUS.get(case_failure(wrong[0]) or "wrong_value", "wrong_answer")
    return "rule_broken"


def score(judgement: Judgement) -> float:
    if _is_accepted(judgement):
        return 1.0
    total = sum(result.case.weight for result in judgement.results) or 1
    earned = sum(result.case.weight * (1 if result.passed else 0.5) for result in judgement.results if result.is_right)
    credit = min((_CREDIT[rule] for rule in broken_rules(judgement)), default=1)
    return min(round(credit * earned / total, 4), 0.9999)


def broken_rules(judgement: Judgement) -> set[str]:
    violations = [*judgement.violations(hidden=False), *judgement.violations(hidden=True)]
    return {violation.rule for violation in violations} | ({"vectorised"} if judgement.loop_line else set())


def _is_accepted(judgement: Judgement) -> bool:
    has_passed = not judgement.loaded.failure and all(result.passed for result in judgement.results)
    return has_passed and not broken_rules(judgement)


def _is_spoilt_by_change(result: CaseResult) -> bool:
    violations = result.outcome.violations if result.outcome and result.returned else ()
    has_changed = any(violation.rule == "keep_arguments" for violation in violations)
    return has_changed and reuses_an_argument(result.case.setup, result.case.call)


def _failure_kind(failure: Failure) -> CaseFailure:
    return "time_limit" if failure.kind == "timeout" else "memory_limit" if failure.kind == "memory" else "error"
