"""A pandas DataFrame, Series or Index as plain data, so that the process which judges needs no pandas."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from graders.values.plain import Array, Compound, Opaque, Value, as_block, is_vector, require
from graders.values.times import Interval, Period, Time, in_zone

_DAY_SECONDS = 86_400
# The years 1 to 9999, in microseconds from 1970.
FIRST_TIME, LAST_TIME = -62_135_596_800 * 10**6, 253_402_300_800 * 10**6 - 1
_MOST_LEVELS = 32


@dataclass(frozen=True, eq=False)
class Column(Compound):
    """One column of a table, or one level of its row or column labels."""

    # What pandas calls it. It plays no part in a comparison.
    dtype: str
    # `objects` are a list of values. The rest are an array: `times` (as a local clock shows them) and `durations`
    # in microseconds, and `codes` as positions in `categories`.
    form: Literal["numbers", "objects", "times", "durations", "codes"]
    cells: Any
    # NaN, None, NA and NaT alike. The cell there is 0 or None.
    missing: Array
    # For times in a zone, each one's seconds ahead of UTC.
    offsets: Array | None = None
    categories: "Column | None" = None
    # A level's name.
    name: Value = None

    def __len__(self) -> int:
        return len(self.missing)

    def validate(self) -> None:
        require(isinstance(self.dtype, str) and isinstance(self.form, str) and is_vector(self.missing, "b"))
        kinds = {"numbers": "biufc", "times": "i", "durations": "i", "codes": "i"}
        require(type(self.cells) is list if self.form == "objects" else is_vector(self.cells, kinds[self.form]))
        require(len(self.cells) == len(self))
        if self.form in ("times", "durations"):
            require(self.cells.dtype == np.int64)
            require(self.form == "durations" or _all_within(self.cells, FIRST_TIME, LAST_TIME))
        if self.offsets is not None:
            require(self.form == "times" and is_vector(self.offsets, "i") and len(self.offsets) == len(self))
            require(_all_within(self.offsets, 1 - _DAY_SECONDS, _DAY_SECONDS - 1))
        require((self.form == "codes") == (self.categories is not None))
        if self.categories is not None:
            require(type(self.categories) is Column and self.categories.can_be_categories)
            require(_all_within(self.cells, 0, len(self.categories) - 1))

    @property
    def can_be_categories(self) -> bool:
        """Whether each cell is small, so that repeating it in every row costs little."""
        small = str | int | float | Time | Period | Interval | Opaque
        return self.form != "codes" and (self.form != "objects" or all(isinstance(each, small) for each in self.cells))

    def contents(self) -> list[Value]:
        return [self.cells, self.categories]

    def take(self, rows: Array) -> "Column":
        cells = [self.cells[row] for row in rows.tolist()] if self.form == "objects" else self.cells[rows]
        offsets = None if self.offsets is None else self.offsets[rows]
        return replace(self, cells=cells, missing=self.missing[rows], offsets=offsets)

    @cached_property
    def plain(self) -> "Column":
        """The same values however pandas stored them: categories spelt out, and boxed numbers as an array."""
        if self.categories is not None:
            return replace(self.categories.plain.take(self.cells), missing=self.missing)
        if self.form == "objects" and set(map(type, self.cells)) <= {int, float, type(None)}:
            block = as_block([cell or 0 for cell in self.cells])
            return self if block is None else replace(self, form="numbers", cells=block)
        return self

    @cached_property
    def items(self) -> list[Value]:
        """Each cell as a value of its own, with NaN for a missing one."""
        if self.categories is not None:
            return self.plain.items
        unit = {"times": "M8[us]", "durations": "m8[us]"}.get(self.form)
        items = list(self.cells) if self.form == "objects" else self.cells.view(unit or self.cells.dtype).tolist()
        if self.offsets is not None:
            items = list(map(in_zone, items, self.offsets.tolist()))
        for row in np.flatnonzero(self.missing).tolist():
            items[row] = math.nan
        return items

    @property
    def numbers(self) -> Array | None:
        """The cells as an array with NaN for missing ones, if they are numbers or bools."""
        if self.plain.form != "numbers":
            return None
        cells: Array = self.plain.cells
        return np.where(self.missing, np.nan, cells) if self.missing.any() else cells


@dataclass(frozen=True, eq=False)
class Table(Compound):
    """A DataFrame, or a Series as one column under its name."""

    kind: Literal["DataFrame", "Series"]
    # The levels of the row labels, and of the column labels.
    index: list[Column]
    header: list[Column]
    columns: list[Column]

    def __len__(self) -> int:
        return len(self.index[0])

    def validate(self) -> None:
        require(isinstance(self.kind, str) and self.kind in ("DataFrame", "Series") and type(self.columns) is list)
        _validate_levels(self.index)
        _validate_levels(self.header)
        require(all(type(column) is Column and len(column) == len(self) for column in self.columns))
        require(len(self.header[0]) == len(self.columns) and (self.kind == "DataFrame" or len(self.columns) == 1))

    def contents(self) -> list[Value]:
        return [*self.index, *self.header, *self.columns]

    @property
    def shape(self) -> tuple[int, ...]:
        return (len(self),) if self.kind == "Series" else (len(self), len(self.columns))

    @cached_property
    def column_labels(self) -> list[Value]:
        return labels_of(self.header)

    def row_label(self, row: int) -> Value:
        return labels_of([level.take(np.array([row])) for level in self.index])[0]

    @property
    def is_indexed_by_position(self) -> bool:
        """Whether the row labels are 0, 1, 2 and so on, as after `reset_index`."""
        numbers = self.index[0].numbers if len(self.index) == 1 else None
        return numbers is not None and np.array_equal(numbers, np.arange(len(self)))

    def take(self, rows: Sequence[int] | Array, columns: Sequence[int] | None = None) -> "Table":
        """The table with only these rows and columns, by position."""
        down, across = np.array(rows, int), np.array(range(len(self.columns)) if columns is None else columns, int)
        return Table(
            self.kind,
            [level.take(down) for level in self.index],
            [level.take(across) for level in self.header],
            [self.columns[at].take(down) for at in across],
        )

    def unlabelled(self) -> Value:
        """The cells alone: an array if they are numbers, and otherwise lists."""
        blocks = [block for column in self.columns if (block := column.numbers) is not None]
        if self.kind == "Series":
            return blocks[0] if blocks else self.columns[0].items
        if blocks and len(blocks) == len(self.columns):
            return np.column_stack(blocks)
        return list(map(list, zip(*(column.items for column in self.columns), strict=True)))

    def with_cells(self, cells: Value) -> "Table":
        """The table with other cells of the same shape, given as `unlabelled` gives them."""
        if self.kind == "Series":
            return replace(self, columns=[column_of(cells)])
        columns = cells.T if isinstance(cells, np.ndarray) else map(list, zip(*cells, strict=True))
        return replace(self, columns=list(map(column_of, columns))) if len(self) else self


class Labels(list[Value], Compound):
    """A pandas Index or array. It is compared as the list that it is, and keeps what is needed to make it again."""

    is_index = True
    levels: Sequence[Column] = ()

    @classmethod
    def from_fields(cls, *fields: Value) -> "Labels":
        is_index, levels = fields
        _validate_levels(levels)
        labels = cls(labels_of(levels))
        labels.is_index, labels.levels = is_index is True, levels
        return labels

    def fields(self) -> list[Value]:
        return [self.is_index, list(self.levels) or [column_of(list(self))]]


def labels_of(levels: Sequence[Column]) -> list[Value]:
    """One label for each row: a tuple, where there are several levels."""
    return levels[0].items if len(levels) == 1 else list(zip(*(level.items for level in levels), strict=True))


def column_of(cells: Array | list[Value]) -> Column:
    """A column of an array of numbers, or of a list of any values."""
    if isinstance(cells, np.ndarray):
        missing = np.isnan(cells)
        return Column(cells.dtype.name, "numbers", np.where(missing, cells.dtype.type(0), cells), missing)
    gaps = [cell is None or (isinstance(cell, float) and math.isnan(cell)) for cell in cells]
    kept = [None if gap else cell for cell, gap in zip(cells, gaps, strict=True)]
    return Column("object", "objects", kept, np.array(gaps, bool))


def _validate_levels(levels: Value) -> None:
    require(type(levels) is list and 0 < len(levels) <= _MOST_LEVELS)
    require(all(type(level) is Column and len(level) == len(levels[0]) for level in levels))


def _all_within(numbers: Array, least: int, most: int) -> bool:
    return not numbers.size or least <= int(numbers.min()) <= int(numbers.max()) <= most
