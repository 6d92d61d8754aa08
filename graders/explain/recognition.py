"""Recognises a listed mistake by how a submission behaves, in all of its result or in some parts."""

import re
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

import numpy as np

from graders.explain.differences.parts import ABSENT, PartOrigin, Piece, pieces_of
from graders.explain.mistakes import alike_where_finite, behave_alike, loose_rule, results_alike
from graders.judge.feedback_data import KnownMistake
from graders.judge.results import CaseResult
from graders.spec.model import Compare, Spec
from graders.values.comparison import has_value
from graders.values.plain import Value, walk
from graders.values.render import show

# A match on only some parts needs this many different wrong values in common.
_FEWEST_SHARED_IN_PART = 3

_Parts = dict[PartOrigin, list[Piece]]
_PARTS_OF_MISTAKES: WeakKeyDictionary[KnownMistake, _Parts] = WeakKeyDictionary()


def recognise_mistake(spec: Spec, results: Sequence[CaseResult], mistakes: Sequence[KnownMistake]) -> str | None:
    """The message of the one mistake that behaves as the submission does on every input.

    Failing that, on every input where the submission stays finite: an overflow is often a second, separate fault.
    Failing that, in some part of the result, or in one of several functions.
    """
    for matches in (behave_alike, alike_where_finite):
        if messages := {mistake.message for mistake in mistakes if matches(mistake.results, results)}:
            return messages.pop().strip() if len(messages) == 1 else None
    return _recognise_by_part(spec, results, mistakes) if mistakes else None


def _recognise_by_part(spec: Spec, results: Sequence[CaseResult], mistakes: Sequence[KnownMistake]) -> str | None:
    """The first mistake that accounts for some of the wrong parts, if no other accounts for them as well."""
    known = {mistake: _parts_of(spec, mistake) for mistake in mistakes if len(mistake.results) == len(results)}
    if not any(len(parts) > 1 for parts in known.values()):
        return None
    seen = _by_origin(spec, results)
    matched: dict[str, set[PartOrigin]] = {}
    for mistake, parts in known.items():
        origins = _parts_alike(parts, seen)
        if origins and _is_about(mistake.message, origins, seen) and _is_own_fault(origins, seen, known.values()):
            matched.setdefault(mistake.message, set()).update(origins)
    for message, origins in matched.items():
        if all(other < origins or not other & origins for rival, other in matched.items() if rival != message):
            return message.strip()
    return None


def _parts_of(spec: Spec, mistake: KnownMistake) -> _Parts:
    if mistake not in _PARTS_OF_MISTAKES:
        _PARTS_OF_MISTAKES[mistake] = _by_origin(spec, mistake.results)
    return _PARTS_OF_MISTAKES[mistake]


def _wrong(parts: _Parts) -> set[PartOrigin]:
    return {origin for origin, pieces in parts.items() if not all(piece.is_right for piece in pieces)}


def _is_own_fault(origins: set[PartOrigin], seen: _Parts, mistakes: Iterable[_Parts]) -> bool:
    """Whether the parts are wrong in their own right, and not for being worked out from another wrong part.

    The evidence is a listed mistake that spoils that other part and leaves these alone.
    """
    functions = {origin.functions for origin in origins}
    others = [origin for origin in _wrong(seen) - origins if origin.functions in functions]
    spoilt = list(map(_wrong, mistakes))
    return all(any(other in each and not each & origins for each in spoilt) for other in others)


def _by_origin(spec: Spec, results: Sequence[CaseResult]) -> _Parts:
    """Each part of each function's result, over all the inputs. Values that mix several of them are left out."""
    found: _Parts = {}
    for result in results:
        for piece in pieces_of(spec, result):
            if not piece.is_split:
                found.setdefault(piece.origin, []).append(piece)

    def is_mixture(origin: PartOrigin) -> bool:
        smaller = [other.functions for other in found if other.functions < origin.functions]
        has_parts = any(other.functions == origin.functions and other.key is not None for other in found)
        return frozenset().union(*smaller) == origin.functions or (origin.key is None and has_parts)

    return {origin: pieces for origin, pieces in found.items() if not is_mixture(origin)}


def _parts_alike(known: _Parts, seen: _Parts) -> set[PartOrigin]:
    """The parts that the mistake spoils just as the submission does. None if it spoils one in another way."""
    spoilt = _wrong(known)
    alike = spoilt & _wrong(seen)
    if not all(all(map(_pieces_alike, known[origin], seen[origin])) for origin in alike):
        return set()
    wrong = [piece for origin in alike for piece in seen[origin] if piece.result.returned and not piece.is_right]
    if len({show(piece.actual) for piece in wrong}) < _FEWEST_SHARED_IN_PART:
        return set()
    # Half of a swap is no swap.
    return set() if alike != spoilt and _moves_numbers_between_parts(known, spoilt) else alike


def _moves_numbers_between_parts(known: _Parts, spoilt: set[PartOrigin]) -> bool:
    piece = next(each for origin in known if origin in spoilt for each in known[origin] if not each.is_right)
    result = piece.result
    is_same_in_part = _same_numbers(piece.expected, piece.actual, piece.rule)
    return not is_same_in_part and _same_numbers(result.answer.exact, result.value, piece.rule)


def _same_numbers(first: Value, second: Value, rule: Compare) -> bool:
    def numbers(value: Value) -> Value:
        leaves = [np.ravel(part) for part in walk(value) if isinstance(part, int | float | np.ndarray)]
        return np.sort(np.concatenate([[], *leaves]))

    return has_value(numbers(first), numbers(second), loose_rule(rule))


def _pieces_alike(known: Piece, seen: Piece) -> bool:
    if not (known.result.returned and seen.result.returned) or ABSENT is known.actual or ABSENT is seen.actual:
        return results_alike(known.result, seen.result, needs_message=True)
    if known.is_right or seen.is_right:
        return known.is_right and seen.is_right
    return has_value(known.actual, seen.actual, loose_rule(known.rule))


def _is_about(message: str, origins: set[PartOrigin], seen: _Parts) -> bool:
    """Whether the message bears on the matching parts: not if it names only other parts and functions."""
    quoted = set(re.findall(r"`(\w+)`", message))
    named = {
        origin for origin, pieces in seen.items() if any(quoted & {each.name, each.returned_by} for each in pieces)
    }
    return not named or bool(named & origins)
