"""The status and score of an attempt."""

from graders.execute.execution import Execution
from graders.judge.results import CaseResult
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
# What is left of the score. A banned call does the exercise's work, so it earns nothing.
_CREDIT = {"banned": 0.0, "keep_arguments": 0.5, "vectorised": 0.5}


def case_failure(result: CaseResult) -> CaseFailure | None:
    if result.outcome is None:
        return "not_run"
    if result.failure:
        return _failure_kind(result.failure)
    if result.mismatch:
        return _BY_MISMATCH[result.mismatch.kind]
    return None if result.passed else "wrong_value"


def status(attempt: Execution) -> Status:
    """The first case with a wrong value decides; rules count only once every value is right."""
    if attempt.loaded.failure:
        return _STATUS[_failure_kind(attempt.loaded.failure)]
    for result in attempt.results:
        if not result.is_right:
            return _STATUS.get(case_failure(result) or "wrong_value", "wrong_answer")
    is_clean = all(result.passed for result in attempt.results) and not broken_rules(attempt)
    return "accepted" if is_clean else "rule_broken"


def score(attempt: Execution) -> float:
    if status(attempt) == "accepted":
        return 1.0
    total = sum(result.case.weight for result in attempt.results) or 1
    earned = sum(result.case.weight * (1 if result.passed else 0.5) for result in attempt.results if result.is_right)
    credit = min((_CREDIT[rule] for rule in broken_rules(attempt)), default=1)
    return min(round(credit * earned / total, 4), 0.9999)


def broken_rules(attempt: Execution) -> set[str]:
    violations = [*attempt.violations(hidden=False), *attempt.violations(hidden=True)]
    return {violation.rule for violation in violations} | ({"vectorised"} if attempt.loop_line else set())


def _failure_kind(failure: Failure) -> CaseFailure:
    return "time_limit" if failure.kind == "timeout" else "memory_limit" if failure.kind == "memory" else "error"
