"""Names how a wrong submission behaves. Those with one signature are one group, and get that group's message.

A signature comes from hidden cases, so it is for instructors only.
"""

import hashlib
import re
from functools import lru_cache
from typing import Any

from graders.judge import verdict
from graders.judge.judgement import Judgement
from graders.judge.results import CaseResult
from graders.report import PartResult
from graders.spec.exercise import Exercise
from graders.values.plain import Value, as_block, is_sequence
from graders.values.render import describe, show
from graders.values.sparse import Sparse
from graders.values.tables import Table

_SAMPLED_ITEMS = 20
# Raise it when a change to the grader gives the same code another signature; stored ones are then worked out again.
_SCHEME = 2
_WITHOUT_EFFECT = {
    *("title", "difficulty", "track", "order", "prompt", "starter", "hints"),
    *("alternatives", "equivalent", "plots", "follow_up", "related", "valid", "show_lines", "points", "parts"),
    "challenge",
}
_PART_WORDING: dict[str, Any] = {
    **dict.fromkeys(("title", "prompt", "points", "explain", "wrong_numbers", "challenge"), True),
    "examples": {"__all__": {"explain"}},
    "options": {"__all__": {"text", "why"}},
}


@lru_cache(maxsize=512)
def signature_basis(exercise: Exercise) -> str:
    """How every signature on this exercise begins. It changes with the cases, and not with the wording."""
    spec = exercise.spec.model_dump(exclude=_WITHOUT_EFFECT)
    if parts := [part.model_dump(exclude=_PART_WORDING) for part in exercise.spec.parts if not part.is_practice]:
        spec["parts"] = parts
    spec["examples"] = [example | {"explain": ""} for example in spec["examples"]]
    return f"{_digest([_SCHEME, spec])[:8]}-"


def signature(exercise: Exercise, judgement: Judgement, mistake: str | None) -> str:
    return signature_basis(exercise) + _ending(judgement, mistake)


def question_signature(exercise: Exercise, result: PartResult) -> str:
    """For a submission whose code is right: its answer to the first question that it does not get right."""
    answer = [each[0] if result.kind == "choice" else each for each in result.answer]
    return signature_basis(exercise) + _digest([result.variable, result.state, answer * (result.state == "wrong")])


def mistake_signature(message: str) -> str:
    """How the signature ends for all who are told this listed mistake."""
    return _digest([message.strip()])


def _ending(judgement: Judgement, mistake: str | None) -> str:
    if mistake:
        return mistake_signature(mistake)
    results = judgement.results
    if failure := judgement.loaded.failure:
        return _digest([failure.kind, failure.subject if failure.kind == "import" else failure.exception])
    if all(result.is_right for result in results):
        return _digest([*sorted(verdict.broken_rules(judgement)), all(result.passed for result in results)])
    return _digest([*map(_trait, results), _first_error(results)])


def _digest(traits: object) -> str:
    return hashlib.sha256(repr(traits).encode()).hexdigest()[:16]


def _first_error(results: list[CaseResult]) -> str:
    """The words of the first error, since one type of exception has many causes."""
    message = next((result.failure.message for result in results if result.failure), "")
    return re.sub(r"0x[0-9a-f]+", "", message)


def _trait(result: CaseResult) -> str:
    if result.failure:
        return f"{result.failure.kind} {result.failure.exception}"
    return "right" if result.is_right else _coarse(result.value, 2)


def _coarse(value: Value, depth: int) -> str:
    """The value in few digits, so that the same mistake falls in one group whether or not it rounds."""
    block = as_block(value)
    if block is not None:
        numbers = block.ravel()[:_SAMPLED_ITEMS].real.astype(float).tolist()
        return f"{block.shape} {[f'{round(number, 2) + 0.0:.3g}' for number in numbers]}"
    if isinstance(value, Table):
        head = value.take(range(min(len(value), _SAMPLED_ITEMS)), range(min(len(value.columns), _SAMPLED_ITEMS)))
        cells = [_coarse(column.items, 1) for column in (*head.index, *head.columns)]
        return f"{describe(value)} {show(head.column_labels) if value.kind == 'DataFrame' else ''} {cells}"
    if isinstance(value, Sparse):
        return f"{value.shape} {value.places[:_SAMPLED_ITEMS].tolist()} {_coarse(value.entries, 0)}"
    if depth and (is_sequence(value) or isinstance(value, dict)):
        parts = list(value.values() if isinstance(value, dict) else value)[:_SAMPLED_ITEMS]
        return str([_coarse(part, depth - 1) for part in parts])
    return describe(value)
