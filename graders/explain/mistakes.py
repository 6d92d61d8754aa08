"""Whether a submission behaves as a listed mistake's code does."""

from collections.abc import Sequence

from graders.judge.results import CaseResult
from graders.runner.protocol import FATAL
from graders.spec.model import Compare
from graders.values.comparison import has_value
from graders.values.plain import has_non_finite
from graders.values.render import show

# A match on only some inputs needs this many different wrong values in common.
_FEWEST_SHARED_VALUES = 6


def behave_alike(mistake: Sequence[CaseResult], submission: Sequence[CaseResult]) -> bool:
    if all(result.passed for result in mistake) or len(mistake) != len(submission):
        return False
    # Where no case gives a value, the exception's type alone is too little to go by.
    needs_message = not any(result.returned for result in mistake)
    only_unrounded = all(result.is_right for result in mistake)
    return all(
        results_alike(known, seen, needs_message) and (not only_unrounded or known.passed == seen.passed)
        for known, seen in zip(mistake, submission, strict=True)
    )


def alike_where_finite(mistake: Sequence[CaseResult], submission: Sequence[CaseResult]) -> bool:
    if len(mistake) != len(submission):
        return False
    finite = [index for index, seen in enumerate(submission) if seen.is_right or not has_non_finite(seen.value)]
    if len(finite) == len(submission):
        return False
    known, seen = [mistake[index] for index in finite], [submission[index] for index in finite]
    shared = {show(result.value) for result in known if result.returned and not result.is_right}
    return len(shared) >= _FEWEST_SHARED_VALUES and behave_alike(known, seen)


def results_alike(known: CaseResult, seen: CaseResult, needs_message: bool) -> bool:
    if known.returned and seen.returned:
        if (known.is_right and seen.is_right) or _sent(known) == _sent(seen):
            return True
        return known.is_right == seen.is_right and has_value(known.value, seen.value, loose_rule(known.case.compare))
    first, second = known.failure, seen.failure
    if first is None or second is None or first.kind in FATAL:
        return False
    same_kind = (first.kind, first.exception) == (second.kind, second.exception)
    return same_kind and (not needs_message or first.message == second.message)


def _sent(result: CaseResult) -> bytes:
    return result.outcome.value if result.outcome else b""


def loose_rule(rule: Compare) -> Compare:
    """The rule for comparing two programs with one mistake, which may round a tie differently or not at all."""
    if rule.decimals is None:
        return rule
    return rule.model_copy(update={"decimals": None, "rtol": 1e-9, "atol": 1.01 * 10.0**-rule.decimals})
