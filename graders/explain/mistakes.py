"""Recognises a listed mistake by how a submission behaves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from graders.explain.parts import ABSENT, Origin, Piece, pieces_of
from graders.judge.results import CaseResult
from graders.runner.protocol import FATAL
from graders.spec.model import Compare, Spec
from graders.values.compare import has_value
from graders.values.plain import has_non_finite
from graders.values.render import show

# A match on only some inputs needs this many different wrong values in common.
_FEWEST_SHARED_VALUES = 6
# And a match on only some parts of the result, this many.
_FEWEST_SHARED_IN_PART = 3


@dataclass(frozen=True)
class KnownMistake:
    """A listed mistake, and what its code gives."""

    message: str
    # On the graded cases, and then on the counterexample candidates.
    results: list[CaseResult]


def recognise_mistake(spec: Spec, results: Sequence[CaseResult], mistakes: Sequence[KnownMistake]) -> str | None:
    """The message of the one mistake that behaves as the submission does on every input.

    Failing that, on every input where the submission stays finite: an overflow is often a second, separate fault.
    Failing that, in some part of the result, or in one of several functions.
    """
    for matches in (behave_alike, _alike_where_finite):
        if messages := {mistake.message for mistake in mistakes if matches(mistake.results, results)}:
            return messages.pop().strip() if len(messages) == 1 else None
    return _recognise_by_part(spec, results, mistakes) if mistakes else None


def behave_alike(mistake: Sequence[CaseResult], submission: Sequence[CaseResult]) -> bool:
    if all(result.passed for result in mistake) or len(mistake) != len(submission):
        return False
    # Where no case gives a value, the exception's type alone is too little to go by.
    needs_message = not any(result.returned for result in mistake)
    only_unrounded = all(result.is_right for result in mistake)
    return all(
        _alike(known, seen, needs_message) and (not only_unrounded or known.passed == seen.passed)
        for known, seen in zip(mistake, submission, strict=True)
    )


def _alike_where_finite(mistake: Sequence[CaseResult], submission: Sequence[CaseResult]) -> bool:
    if len(mistake) != len(submission):
        return False
    finite = [index for index, seen in enumerate(submission) if seen.is_right or not has_non_finite(seen.value)]
    if len(finite) == len(submission):
        return False
    known, seen = [mistake[index] for index in finite], [submission[index] for index in finite]
    shared = {show(result.value) for result in known if result.returned and not result.is_right}
    return len(shared) >= _FEWEST_SHARED_VALUES and behave_alike(known, seen)


def _alike(known: CaseResult, seen: CaseResult, needs_message: bool) -> bool:
    if known.returned and seen.returned:
        if (known.is_right and seen.is_right) or _sent(known) == _sent(seen):
            return True
        return known.is_right == seen.is_right and has_value(known.value, seen.value, _loose(known.case.compare))
    first, second = known.failure, seen.failure
    if first is None or second is None or first.kind in FATAL:
        return False
    same_kind = (first.kind, first.exception) == (second.kind, second.exception)
    return same_kind and (not needs_message or first.message == second.message)


def _sent(result: CaseResult) -> bytes:
    return result.outcome.value if result.outcome else b""


def _loose(rule: Compare) -> Compare:
    """Two programs with the same mistake may still round a tie differently, or not round at all."""
    if rule.decimals is None:
        return rule
    return rule.model_copy(update={"decimals": None, "rtol": 1e-9, "atol": 1.01 * 10.0**-rule.decimals})


def _recognise_by_part(spec: Spec, results: Sequence[CaseResult], mistakes: Sequence[KnownMistake]) -> str | None:
    """The first mistake that accounts for some of the wrong parts, if no other accounts for them as well."""
    seen = _by_origin(spec, results)
    if len(seen) < 2:
        return None
    matched: dict[str, set[Origin]] = {}
    for mistake in mistakes:
        if len(mistake.results) == len(results):
            origins = _parts_alike(_by_origin(spec, mistake.results), seen)
            if origins and _is_about(mistake.message, origins, seen):
                matched.setdefault(mistake.message, set()).update(origins)
    for message, origins in matched.items():
        if all(other < origins or not other & origins for rival, other in matched.items() if rival != message):
            return message.strip()
    return None


def _by_origin(spec: Spec, results: Sequence[CaseResult]) -> dict[Origin, list[Piece]]:
    """Each part of each function's result, over all the inputs. Values that mix several of them are left out."""
    found: dict[Origin, list[Piece]] = {}
    for result in results:
        for piece in pieces_of(spec, result):
            if not piece.is_split:
                found.setdefault(piece.origin, []).append(piece)

    def is_mixture(origin: Origin) -> bool:
        smaller = [other.functions for other in found if other.functions < origin.functions]
        has_parts = any(other.functions == origin.functions and other.key is not None for other in found)
        return frozenset().union(*smaller) == origin.functions or (origin.key is None and has_parts)

    return {origin: pieces for origin, pieces in found.items() if not is_mixture(origin)}


def _parts_alike(known: dict[Origin, list[Piece]], seen: dict[Origin, list[Piece]]) -> set[Origin]:
    """The parts that the mistake spoils just as the submission does. None if it spoils one in another way."""
    alike, shared = set(), set()
    for origin, pieces in seen.items():
        if all(piece.is_right for piece in pieces) or all(piece.is_right for piece in known[origin]):
            continue
        if not all(map(_pieces_alike, known[origin], pieces)):
            return set()
        alike.add(origin)
        shared |= {show(piece.actual) for piece in pieces if piece.result.returned and not piece.is_right}
    return alike if len(shared) >= _FEWEST_SHARED_IN_PART else set()


def _pieces_alike(known: Piece, seen: Piece) -> bool:
    if not (known.result.returned and seen.result.returned) or ABSENT is known.actual or ABSENT is seen.actual:
        return _alike(known.result, seen.result, needs_message=True)
    if known.is_right or seen.is_right:
        return known.is_right and seen.is_right
    return has_value(known.actual, seen.actual, _loose(known.result.case.compare))


def _is_about(message: str, origins: set[Origin], seen: dict[Origin, list[Piece]]) -> bool:
    """False for a message that names only parts and functions other than those that match."""
    quoted = set(re.findall(r"`(\w+)`", message))
    named = {
        origin for origin, pieces in seen.items() if any(quoted & {each.name, each.returned_by} for each in pieces)
    }
    return not named or bool(named & origins)
