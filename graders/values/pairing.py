"""Pairs the rows and columns of two tables by their labels, and finds the cells that differ."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal

import numpy as np

from graders.spec.model import Compare
from graders.values import tolerance
from graders.values.ordering import Same, repair_order
from graders.values.plain import Array, Value, as_block
from graders.values.render import show
from graders.values.tables import Column, Table
from graders.values.times import Interval, as_datetime

UNPAIRED = -1
_Pairs = list[tuple[Column, Column]]


@dataclass(frozen=True)
class TableDifference:
    kind: Literal["kind", "columns", "row_count", "column_order", "index", "cell", "unrounded"]
    # Positions in the expected table.
    row: int = 0
    column: int = 0


@dataclass(frozen=True, eq=False)
class Pairing:
    """A result's table beside the expected one, as a rule sees them."""

    expected: Table
    actual: Table
    rule: Compare
    # Compares two cells that are neither numbers nor text.
    same: Same

    @cached_property
    def difference(self) -> TableDifference | None:
        """The difference that matters most."""
        expected, actual = self.expected, self.actual
        if expected.kind != actual.kind:
            return TableDifference("kind")
        if UNPAIRED in self.columns or len(expected.columns) != len(actual.columns):
            return TableDifference("columns")
        if len(expected) != len(actual):
            return TableDifference("row_count")
        if self.wrong_labels.any() and (self.wrong_labels.argmax() <= self._first_wrong_cell[0]):
            return TableDifference("index", int(self.wrong_labels.argmax()))
        if self.wrong_cells.any():
            return TableDifference("cell", *self._first_wrong_cell)
        if self.columns != sorted(self.columns) and not self.rule.ignore_column_order:
            return TableDifference("column_order")
        return self._unrounded()

    @cached_property
    def columns(self) -> list[int]:
        """For each expected column, the position of the result's. Repeated labels are paired in their order."""
        if "Series" in (self.expected.kind, self.actual.kind):
            return [0 if self.expected.kind == self.actual.kind else UNPAIRED] * len(self.expected.columns)
        return _pair_equal(map(label_key, self.expected.column_labels), map(label_key, self.actual.column_labels))

    @cached_property
    def rows(self) -> Array:
        """For each expected row, the position of the result's. If their numbers differ, only like rows are paired."""
        is_as_long = len(self.expected) == len(self.actual)
        if is_as_long and not (self.rule.ignore_row_order or self.rule.up_to == "order"):
            return np.arange(len(self.expected))
        pairs = [*self._index_pairs, *self._column_pairs]
        rows, spare = _pair_like_rows(pairs, len(self.expected), len(self.actual), self.rule)
        if not is_as_long:
            return rows
        rows[list(spare)] = list(spare.values())

        def fits(row: int) -> list[int]:
            repeated = np.full(len(rows), row)
            found: list[int] = np.flatnonzero(self._alike([(a.take(repeated), b) for a, b in pairs])).tolist()
            return found

        unpaired = np.flatnonzero(~self._alike([(wanted, given.take(rows)) for wanted, given in pairs]))
        return np.array(repair_order(rows.tolist(), unpaired.tolist(), fits), int)

    @cached_property
    def compares_index(self) -> bool:
        """Whether the row labels count. Those that only number a DataFrame's rows do not, where any order will do."""
        is_free = self.rule.ignore_row_order or self.rule.up_to == "order"
        are_numbered = (
            is_free and len(self.expected.columns) > 1 and all(map(_is_numbered, (self.expected, self.actual)))
        )
        return not (self.rule.ignore_index or are_numbered)

    @cached_property
    def wrong_labels(self) -> Array:
        """For each expected row that is paired, whether the result's has another label."""
        if self.compares_index and len(self.expected.index) != len(self.actual.index):
            return np.asarray(self.rows != UNPAIRED)
        return np.asarray(self._differing(self._index_pairs).any(axis=1))

    @cached_property
    def wrong_cells(self) -> Array:
        """For each expected cell that is paired, whether the result's differs."""
        wrong = np.zeros((len(self.expected), len(self.columns)), bool)
        wrong[:, np.array(self.columns, int) != UNPAIRED] = self._differing(self._column_pairs)
        return wrong

    def cells_at(self, row: int, column: int) -> tuple[Value, Value]:
        """An expected cell, and the one that is paired with it."""
        wanted, given = self.expected.columns[column], self.actual.columns[self.columns[column]]
        return wanted.take(np.array([row])).items[0], given.take(self.rows[[row]]).items[0]

    def equal_cells(self, wanted: Column, given: Column) -> Array:
        """Which cells of two columns of one length hold the same value, whatever their dtypes."""
        wanted, given = wanted.plain, given.plain
        if wanted.form == given.form == "numbers":
            equal = tolerance.close(wanted.cells, given.cells, self.rule)
        elif wanted.form == given.form != "objects" and (wanted.offsets is None) == (given.offsets is None):
            equal = (abs(wanted.cells - given.cells) <= 1) & (wanted.offsets == given.offsets)
        else:
            equal = np.array(list(map(self._same_cell, wanted.items, given.items)), bool)
        return np.where(wanted.missing | given.missing, wanted.missing & given.missing, equal)

    def _same_cell(self, wanted: Value, given: Value) -> bool:
        if type(wanted) is str or type(given) is str:
            return type(wanted) is type(given) and bool(wanted == given)
        return self.same(*(int(cell) if type(cell) is bool else cell for cell in (wanted, given)))

    @cached_property
    def _first_wrong_cell(self) -> tuple[int, int]:
        if not self.wrong_cells.any():
            return len(self.expected), 0
        return divmod(int(self.wrong_cells.argmax()), len(self.columns))

    @property
    def _index_pairs(self) -> _Pairs:
        wanted, given = self.expected.index, self.actual.index
        return list(zip(wanted, given, strict=True)) if self.compares_index and len(wanted) == len(given) else []

    @property
    def _column_pairs(self) -> _Pairs:
        paired = zip(self.expected.columns, self.columns, strict=True)
        return [(column, self.actual.columns[at]) for column, at in paired if at != UNPAIRED]

    def _differing(self, pairs: _Pairs) -> Array:
        paired = np.flatnonzero(self.rows != UNPAIRED)
        wrong = np.zeros((len(self.expected), len(pairs)), bool)
        for at, (wanted, given) in enumerate(pairs):
            wrong[paired, at] = ~self.equal_cells(wanted.take(paired), given.take(self.rows[paired]))
        return wrong

    def _alike(self, pairs: _Pairs) -> Array:
        alike = np.ones(len(self.expected), bool)
        for pair in pairs:
            alike &= self.equal_cells(*pair)
        return alike

    def _unrounded(self) -> TableDifference | None:
        for column, (_, given) in enumerate(self._column_pairs):
            if self.rule.decimals is not None and given.plain.form == "numbers":
                is_rounded = tolerance.is_rounded(given.plain.cells, self.rule)[self.rows]
                if not is_rounded.all():
                    return TableDifference("unrounded", int(is_rounded.argmin()), column)
        return None


def label_key(label: Value) -> Hashable:
    """Equal for labels that are the same but for their type or float noise."""
    if isinstance(label, float):
        return None if np.isnan(label) else label if label.is_integer() else float(f"{label:.6g}")
    if isinstance(label, date):
        return as_datetime(label), as_datetime(label).utcoffset()
    if isinstance(label, Interval):
        return Interval(label_key(label.left), label_key(label.right), label.closed)
    if isinstance(label, list | tuple):
        return tuple(map(label_key, label))
    if isinstance(label, np.ndarray) and (block := as_block(label)) is not None:
        return label_key(block.tolist())
    return label if isinstance(label, Hashable) else show(label)


def _is_numbered(table: Table) -> bool:
    numbers = table.index[0].numbers if len(table.index) == 1 and table.index[0].name is None else None
    return numbers is not None and np.array_equal(np.sort(numbers), np.arange(len(table)))


def _pair_equal(wanted: Iterable[Hashable], given: Iterable[Hashable]) -> list[int]:
    """For each wanted key, the position of the first equal one that is not yet taken."""
    places: dict[Hashable, deque[int]] = defaultdict(deque)
    for at, key in enumerate(given):
        places[key].append(at)
    return [places[key].popleft() if places.get(key) else UNPAIRED for key in wanted]


def _pair_like_rows(pairs: _Pairs, count: int, other_count: int, rule: Compare) -> tuple[Array, dict[int, int]]:
    """For each expected row, a like one of the result's; and a guess for those left over, by sorting both."""
    ranks = [_ranks(wanted.plain, given.plain, rule) for wanted, given in pairs]
    # Text and whole numbers tell which row is which better than measurements do.
    is_measured = [wanted.plain.form == "numbers" and wanted.plain.cells.dtype.kind == "f" for wanted, _ in pairs]
    keys = [ranks[at] for at in np.argsort(is_measured, kind="stable")] or [np.zeros(count + other_count, int)]
    table = np.column_stack(keys)
    wanted, given = table[:count], table[count:]
    rows = np.array(_pair_equal(map(tuple, wanted.tolist()), map(tuple, given.tolist())), int)
    in_order, given_in_order = np.lexsort(wanted.T[::-1]), np.lexsort(given.T[::-1])
    left, free = in_order[rows[in_order] == UNPAIRED], given_in_order[~np.isin(given_in_order, rows)]
    return rows, dict(zip(left.tolist(), free.tolist(), strict=False))


def _ranks(wanted: Column, given: Column, rule: Compare) -> Array:
    """A number for each cell of both columns, which is the same for cells that are equal within the tolerance."""
    if wanted.form == given.form == "numbers":
        cells = np.concatenate([wanted.cells, given.cells]).real
        order = np.argsort(cells, kind="stable")
        rising = cells[order].astype(wanted.cells.dtype if wanted.cells.dtype == np.float32 else cells.dtype)
        ranks = np.zeros(len(cells), int)
        ranks[order[1:]] = np.cumsum(~tolerance.close(rising[:-1], rising[1:], rule))
        return np.where(np.concatenate([wanted.missing, given.missing]), -1, ranks)
    seen: dict[Hashable, int] = {}
    keys = (each if type(each) is str else label_key(each) for each in (*wanted.items, *given.items))
    return np.array([seen.setdefault(key, len(seen)) for key in keys], int)
