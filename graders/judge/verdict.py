"""The status and score of a submission."""

from graders.judge.blame import is_unusable_result
from graders.judge.judgement import Judgement
from graders.judge.portions import uses_all_of
from graders.judge.results import CaseResult
from graders.judge.reuse import reuses_an_argument
from graders.prepare.cases import Portion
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
    return 1.0 if _is_accepted(judgement) else short_of_full(share_earned(judgement, judgement.results))


def short_of_full(share: float) -> float:
    return min(round(share, 4), 0.9999)


def share_earned(judgement: Judgement, results: list[CaseResult]) -> float:
    """The share of these cases' weight that they earn. A broken rule costs only the portions that break it."""
    credit = _credit_by_portion(judgement)
    earned = sum(
        result.case.weight * (1 if result.passed else 0.5) * credit[result.case.portion]
        for result in results
        if result.is_right
    )
    return earned / (sum(result.case.weight for result in results) or 1)


def broken_rules(judgement: Judgement) -> set[str]:
    violations = [*judgement.violations(hidden=False), *judgement.violations(hidden=True)]
    return {violation.rule for violation in violations} | ({"vectorised"} if judgement.loop_line else set())


def _credit_by_portion(judgement: Judgement) -> dict[Portion, float]:
    broken: dict[Portion, set[str]] = {}
    for result in judgement.results:
        run = judgement.apart.get(result.case.portion) or judgement
        violations = [*run.loaded.violations, *(result.outcome.violations if result.outcome else ())]
        rules = broken.setdefault(result.case.portion, set())
        rules.update(violation.rule for violation in violations)
        # A loop that was found in running one portion apart is no other's.
        if run.loop_line and (run is not judgement or not judgement.apart):
            rules.add("vectorised")
    return {
        portion: min(
            (_CREDIT[rule] for each in broken if uses_all_of(portion, each) for rule in broken[each]), default=1
        )
        for portion in broken
    }


def _is_accepted(judgement: Judgement) -> bool:
    has_passed = not judgement.loaded.failure and all(result.passed for result in judgement.results)
    return has_passed and not broken_rules(judgement)


def _is_spoilt_by_change(result: CaseResult) -> bool:
    violations = result.outcome.violations if result.outcome and result.returned else ()
    has_changed = any(violation.rule == "keep_arguments" for violation in violations)
    return has_changed and reuses_an_argument(result.case.setup, result.case.call)


def _failure_kind(failure: Failure) -> CaseFailure:
    return "time_limit" if failure.kind == "timeout" else "memory_limit" if failure.kind == "memory" else "error"
