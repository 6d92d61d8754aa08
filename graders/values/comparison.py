"""Compares a result with the expected value, and finds the difference that matters most."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from graders.spec.model import Compare
from graders.values import tolerance
from graders.values.align import align
from graders.values.pairing import Pairing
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
from graders.values.sparse import Sparse, where_either_is_set
from graders.values.tables import Table
from graders.values.times import Interval, Time, is_same_time

MismatchKind = Literal["type", "shape", "keys", "value", "unrounded"]
_Path = tuple[Value, ...]
_RANK = {"type": 0, "shape": 0, "keys": 0, "value": 1, "unrounded": 2}
_OF_TABLES: dict[str, MismatchKind] = {
    "kind": "type",
    "columns": "keys",
    "row_count": "shape",
    "unrounded": "unrounded",
}


@dataclass(frozen=True)
class Mismatch:
    kind: MismatchKind
    # Indices and keys from the whole value down to the part that differs.
    path: _Path
    expected: Value
    actual: Value
    # Where the part is a table and so is the result's. The two values are then its cells, if those are what differ.
    tables: Pairing | None = None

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
    parts = paired_parts(expected, actual) if is_record(expected) else {None: (expected, actual)}
    if not any(isinstance(side, Table | Sparse) for pair in (parts or {}).values() for side in pair):
        return align(expected, actual, rule, _same_under(rule))
    assert parts is not None
    pairs = {key: _with_rows_in_place(*pair, rule) for key, pair in parts.items()}
    # The cells of tables are aligned as arrays are, except for their order, which pairing them sees to.
    wanted = {key: _cells(pair[0], rule) for key, pair in pairs.items()}
    given = {key: _cells(part, rule, like=wanted[key]) for key, (_, part) in pairs.items()}
    found = align(_shaped(expected, wanted), _shaped(expected, given), rule, _same_under(rule))
    for key, (table, part) in pairs.items():
        cells = found[key] if is_record(expected) else found
        is_labelled = isinstance(table, Table) and isinstance(part, Table) and cells is not part
        given[key] = part.with_cells(cells) if is_labelled else cells
    return _shaped(expected, given)


def pair_tables(expected: Table, actual: Table, rule: Compare) -> Pairing:
    return Pairing(expected, actual, rule, _same_under(rule))


def _same_under(rule: Compare) -> Callable[[Value, Value], bool]:
    plain = rule.model_copy(update={"up_to": None, "ignore_row_order": rule.ignore_row_order or rule.up_to == "order"})
    return lambda first, second: has_value(first, second, plain)


def _with_rows_in_place(expected: Value, actual: Value, rule: Compare) -> tuple[Value, Value]:
    """Where a table's rows may come in any order, puts them in that of the expected labels."""
    if isinstance(expected, Table) and isinstance(actual, Table) and rule.ignore_row_order and rule.up_to != "order":
        labels = pair_tables(expected.take(range(len(expected)), []), actual.take(range(len(actual)), []), rule)
        return expected, actual.take(labels.rows) if len(expected) == len(actual) else actual
    return expected, actual


def _cells(value: Value, rule: Compare, like: Value = None) -> Value:
    if isinstance(value, Sparse) and value.is_small:
        return value.dense()
    is_wanted = rule.up_to != "order" or is_sequence(like)
    return value.unlabelled() if isinstance(value, Table) and is_wanted else value


def _shaped(expected: Value, parts: dict[Value, Value]) -> Value:
    if not is_record(expected):
        return parts[None]
    return parts if isinstance(expected, dict) else tuple(parts.values())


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
    if isinstance(expected, Table | Sparse):
        compound = _table_mismatches if isinstance(expected, Table) else _sparse_mismatches
        yield from compound(expected, actual, rule, path)
        return
    if isinstance(actual, Table | Sparse) and is_sequence(expected):
        yield from _mismatches_of_cells(expected, actual, rule, path)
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
    elif isinstance(expected, Time) and isinstance(actual, Time):
        if not is_same_time(expected, actual):
            yield differs("value")
    elif isinstance(expected, Interval) and isinstance(actual, Interval):
        if not has_value(expected.fields(), actual.fields(), rule):
            yield differs("value")
    elif isinstance(actual, Opaque) or type(expected) is not type(actual):
        yield differs("type")
    elif expected != actual:
        yield differs("value")


def _table_mismatches(expected: Value, actual: Value, rule: Compare, path: _Path) -> Iterator[Mismatch]:
    if not isinstance(actual, Table):
        # A Series whose labels do not count is as good as any sequence.
        if expected.kind == "Series" and rule.ignore_index and is_sequence(actual):
            is_free = rule.ignore_row_order or rule.up_to == "order"
            found = compare(
                expected.unlabelled(), actual, rule.model_copy(update={"up_to": "order" if is_free else None})
            )
            yield from [replace(found, path=(*path, *found.path))] if found else []
        else:
            yield Mismatch("type", path, expected, actual)
        return
    tables = pair_tables(expected, actual, rule)
    if difference := tables.difference:
        if difference.kind in ("cell", "unrounded"):
            expected, actual = tables.cells_at(difference.row, difference.column)
        yield Mismatch(_OF_TABLES.get(difference.kind, "value"), path, expected, actual, tables)


def _sparse_mismatches(expected: Value, actual: Value, rule: Compare, path: _Path) -> Iterator[Mismatch]:
    """Compares only where one side has an entry. Either side may be dense."""
    blocks = [side if isinstance(side, Sparse) else as_block(side) for side in (expected, actual)]
    wanted, given = (Sparse.of(block) if isinstance(block, np.ndarray) else block for block in blocks)
    if wanted is None or given is None or wanted.shape != given.shape:
        yield Mismatch("type" if wanted is None or given is None else "shape", path, expected, actual)
        return
    places, *entries = where_either_is_set(wanted, given)
    for found in _element_mismatches(entries[0], entries[1], rule, ()):
        yield replace(found, path=(*path, *map(int, np.unravel_index(places[found.path[0]], wanted.shape))))


def _mismatches_of_cells(expected: Value, actual: Table | Sparse, rule: Compare, path: _Path) -> Iterator[Mismatch]:
    """Where a list or an array is expected, a table or a sparse matrix with the same cells will do."""
    if isinstance(actual, Sparse):
        yield from _sparse_mismatches(expected, actual, rule, path)
    elif is_record(expected) and isinstance(expected, tuple):
        yield Mismatch("type", path, expected, actual)
    else:
        for found in _mismatches(expected, actual.unlabelled(), rule, path):
            yield replace(found, actual=actual) if found.path == path else found


def _element_mismatches(wanted: Array, given: Array, rule: Compare, path: _Path) -> Iterator[Mismatch]:
    kind: MismatchKind = "value"
    passing = tolerance.close(wanted, given, rule)
    if passing.all():
        if rule.decimals is None:
            return
        kind, passing = "unrounded", tolerance.is_rounded(given, rule)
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
