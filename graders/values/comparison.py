"""Compares a result with the expected value, and finds the difference that matters most."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from graders.spec.model import Compare
from graders.values import tolerance
from graders.values.align import align
from graders.values.plain import (
    Array,
    Opaque,
    Value,
    as_block,
    is_bool,
    is_record,
    is_sequence,
    paired_parts,
)

MismatchKind = Literal["type", "shape", "keys", "value", "unrounded"]
_Path = tuple[Value, ...]
_RANK = {"type": 0, "shape": 0, "keys": 0, "value": 1, "unrounded": 2}


@dataclass(frozen=True)
class Mismatch:
    kind: MismatchKind
    # Indices and keys from the whole value down to the part that differs.
    path: _Path
    expected: Value
    actual: Value

    @property
    def is_structural(self) -> bool:
        return _RANK[self.kind] == 0


def compare(expected: Value, actual: Value, rule: Compare) -> Mismatch | None:
    """The difference that matters most: structure counts before values, and values before rounding."""
    if rule.up_to == "order":
        expected, actual = (list(side) if isinstance(side, frozenset) else side for side in (expected, actual))
    if rule.up_to is not None:
        actual = aligned(expected, actual, rule)
    return min(_mismatches(expected, actual, rule, ()), key=lambda found: _RANK[found.kind], default=None)


def aligned(expected: Value, actual: Value, rule: Compare) -> Value:
    """Of the forms of the result that the rule's `up_to` allows, the nearest to the expected value."""
    plain = rule.model_copy(update={"up_to": None})
    return align(expected, actual, rule, lambda first, second: has_value(first, second, plain))


def has_value(expected: Value, actual: Value, rule: Compare) -> bool:
    """Whether the result is right, leaving aside whether it is rounded."""
    mismatch = compare(expected, actual, rule)
    return mismatch is None or mismatch.kind == "unrounded"


def _mismatches(expected: Value, actual: Value, rule: Compare, path: _Path) -> Iterator[Mismatch]:
    def differs(kind: MismatchKind) -> Mismatch:
        return Mismatch(kind, path, expected, actual)

    if isinstance(actual, Opaque) and actual.oversized:
        yield differs("shape")
        return
    wanted = None if is_record(expected) else as_block(expected)
    given = None if wanted is None else as_block(actual)
    if wanted is not None and given is not None:
        if wanted.shape != given.shape and not _are_both_empty(expected, actual, wanted, given):
            yield differs("shape")
        elif wanted.size and is_bool(wanted) != is_bool(given):
            yield differs("type")
        elif wanted.size:
            yield from _element_mismatches(wanted, given, rule, path)
    elif is_sequence(expected) or isinstance(expected, dict):
        parts = paired_parts(expected, actual)
        if parts is not None:
            for key, (wanted_part, given_part) in parts.items():
                yield from _mismatches(wanted_part, given_part, rule, (*path, key))
        elif isinstance(expected, dict):
            yield differs("keys" if isinstance(actual, dict) else "type")
        else:
            yield differs("shape" if is_sequence(actual) else "type")
    elif isinstance(expected, frozenset) and isinstance(actual, frozenset):
        if found := compare(expected, actual, rule.model_copy(update={"up_to": "order", "axis": None})):
            yield differs("unrounded" if found.kind == "unrounded" else "value")
    elif _is_number(expected) and _is_number(actual):  # One is an int too large for NumPy.
        if expected != actual and not _is_near_float(expected, actual, rule):
            yield differs("value")
    elif isinstance(actual, Opaque) or type(expected) is not type(actual):
        yield differs("type")
    elif expected != actual:
        yield differs("value")


def _element_mismatches(wanted: Array, given: Array, rule: Compare, path: _Path) -> Iterator[Mismatch]:
    kind: MismatchKind = "value"
    passing = tolerance.close(wanted, given, rule)
    if passing.all():
        if rule.decimals is None:
            return
        kind, passing = "unrounded", tolerance.is_rounded(given, rule.decimals)
        if passing.all():
            return
    index = tuple(map(int, np.unravel_index(passing.argmin(), passing.shape)))
    yield Mismatch(kind, (*path, *index), wanted[index].item(), given[index].item())


def _are_both_empty(expected: Value, actual: Value, wanted: Array, given: Array) -> bool:
    """Whether neither holds anything. An empty list has no way to say that its shape is (0, 3)."""
    nested, other = (wanted, given) if isinstance(actual, np.ndarray) else (given, wanted)
    are_arrays = isinstance(expected, np.ndarray) and isinstance(actual, np.ndarray)
    return not are_arrays and nested.size == 0 and other.shape[: nested.ndim] == nested.shape


def _is_number(value: Value) -> bool:
    return type(value) in (int, float)


def _is_near_float(expected: float, actual: float, rule: Compare) -> bool:
    if isinstance(expected, int) and isinstance(actual, int):
        return False
    try:
        return bool(tolerance.close(np.array(float(expected)), np.array(float(actual)), rule))
    except OverflowError:
        return False
