"""A short name for how a wrong submission behaves, so that a class's submissions can be grouped by it."""

import hashlib

from graders.execute.execution import Execution
from graders.judge import verdict
from graders.judge.results import CaseResult
from graders.values.plain import Value, as_block, is_sequence
from graders.values.render import describe

_SAMPLED_ITEMS = 20


def behaviour(attempt: Execution, mistake: str | None) -> str:
    """It depends on hidden cases, so it is for instructors only."""
    if mistake:
        traits = [mistake]
    elif failure := attempt.loaded.failure:
        traits = [failure.kind, failure.subject if failure.kind == "import" else failure.exception]
    elif all(result.is_right for result in attempt.results):
        traits = [*sorted(verdict.broken_rules(attempt)), str(all(result.passed for result in attempt.results))]
    else:
        traits = list(map(_trait, attempt.results))
    return hashlib.sha256(repr(traits).encode()).hexdigest()[:16]


def _trait(result: CaseResult) -> str:
    if result.failure:
        return f"{result.failure.kind} {result.failure.exception}"
    return "right" if result.is_right else _coarse(result.value, 2)


def _coarse(value: Value, depth: int) -> str:
    """Few digits, so that the same mistake falls in one group whether or not it rounds."""
    block = as_block(value)
    if block is not None:
        numbers = block.ravel()[:_SAMPLED_ITEMS].real.astype(float).tolist()
        return f"{block.shape} {[f'{round(number, 2) + 0.0:.3g}' for number in numbers]}"
    if depth and (is_sequence(value) or isinstance(value, dict)):
        parts = list(value.values() if isinstance(value, dict) else value)[:_SAMPLED_ITEMS]
        return str([_coarse(part, depth - 1) for part in parts])
    return describe(value)
