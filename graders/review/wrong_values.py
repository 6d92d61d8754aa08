"""Wrong results made from the right one, to see how a case judges them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from graders.values.plain import Value, is_record, is_sequence
from graders.values.sparse import Sparse
from graders.values.tables import Column, Table, column_of


def ordinary(right: Value) -> list[Value]:
    """What a learner's slip gives: the right shape and types, with zeros, ones, another sign, scale or order."""
    changes: list[Callable[[Any], Any]] = [np.zeros_like, np.ones_like, np.negative, lambda x: x + 1, lambda x: 2 * x]
    found = [_mapped(right, change) for change in changes]
    if is_sequence(right) and not is_record(right):
        found.append(right[::-1])
    elif isinstance(right, Table):
        found.append(right.take(range(len(right))[::-1]))
    # A check may reach its second part only when the first is right.
    if isinstance(right, dict):
        found += [right | {key: _mapped(right[key], np.zeros_like)} for key in list(right)[:8]]
    elif isinstance(right, tuple):
        found += [(*right[:at], _mapped(part, np.zeros_like), *right[at + 1 :]) for at, part in enumerate(right[:8])]
    return found


def far_off(right: Value, factor: float, numbers: Iterable[float] = ()) -> list[Value]:
    """The right shape, filled with values `factor` times the right ones, or with each of `numbers`."""
    return [
        _mapped(right, lambda x: (abs(x) + 1.0) * factor),
        _mapped(right, lambda x: (abs(x) + 1.0) * -factor),
        _mapped(right, lambda x: x + np.arange(1, x.size + 1).reshape(x.shape) / math.e),
        *(_filled(right, number) for number in numbers),
    ]


def malformed(right: Value) -> list[Value]:
    """Results of another type or length."""
    return [None, 0, "wrong", [], [right], *([right[1:]] if is_sequence(right) else [])]


def rounded(right: Value, places: int) -> Value:
    return _mapped(right, lambda x: x.round(places), numbers_only=True)


def _filled(right: Value, number: float) -> Value:
    return _mapped(right, lambda x: np.full(x.shape, number))


def _mapped(value: Value, change: Callable[[Any], Any], *, numbers_only: bool = False) -> Value:
    """The value with its numbers changed. A bool changes as 0 or 1 would, and a text becomes another."""
    if isinstance(value, Table):
        columns = (each.plain for each in value.columns)
        return replace(value, columns=[_mapped_column(each, change, numbers_only) for each in columns])
    if isinstance(value, Sparse):
        return replace(value, entries=_mapped(value.entries, change))
    if isinstance(value, dict):
        return {key: _mapped(item, change, numbers_only=numbers_only) for key, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return type(value)(_mapped(item, change, numbers_only=numbers_only) for item in value)
    if isinstance(value, str) and not numbers_only:
        return {0: "", 1: "a"}.get(change(np.array(1)).item(), value + "x")
    if not isinstance(value, np.ndarray | int | float | complex) or (block := np.asarray(value)).dtype.kind == "O":
        return value
    with np.errstate(all="ignore"):
        changed = np.asarray(change(block.astype(int)) % 2 == 1 if block.dtype.kind == "b" else change(block))
    return changed if isinstance(value, np.ndarray) else changed.item()


def _mapped_column(column: Column, change: Callable[[Any], Any], numbers_only: bool) -> Column:
    if column.form not in ("numbers", "objects"):
        return column
    return column_of(
        _mapped(column.items if column.numbers is None else column.numbers, change, numbers_only=numbers_only)
    )
