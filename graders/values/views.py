"""A few rows and columns of a table as text, for the page and the terminal to lay out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, time
from unicodedata import combining, east_asian_width

import numpy as np

from graders.values.plain import Value, is_record
from graders.values.render import describe, show, show_float
from graders.values.tables import Column, Table

ROWS, COLUMNS = 10, 12
_CELL_CHARS = 40
# Text that could be taken for another kind of value, or whose edges would not show, is put in quotes.
_NEEDS_QUOTES = re.compile(r"|\s.*|.*\s|[-+.\d][-+.\de:/ T]*|nan|NaN|None|True|False|inf", re.DOTALL)
_MOST_TABLES = 4


@dataclass
class TableView:
    """A window onto a table. Each line starts with its row's labels, one for each level of the index."""

    # Such as "a DataFrame of 40 rows and 3 columns".
    summary: str
    # The names of the index's levels, then the columns' labels.
    heading: list[str]
    index_levels: int
    lines: list[list[str]]
    # Which part of the table this is, if it is not all.
    window: str = ""
    # The cells that differ, as (line, position in it), the first difference first. Line -1 is the heading.
    marks: list[tuple[int, int]] = field(default_factory=list)

    def text(self) -> str:
        """The table in fixed-width text, with carets under the marked cells."""
        widths = [max(map(text_width, cells)) for cells in zip(self.heading, *self.lines, strict=True)]
        laid_out = [", ".join(filter(None, [self.summary, self.window]))]
        for number, cells in enumerate([self.heading, *self.lines], -1):
            carets = ["^" * max(text_width(cell), 1) * ((number, at) in self.marks) for at, cell in enumerate(cells)]
            laid_out += filter(None, (self._line(each, widths) for each in (cells, carets)))
        return "\n".join(laid_out)

    def _line(self, cells: list[str], widths: list[int]) -> str:
        gaps = [" " * (width - text_width(cell)) for cell, width in zip(cells, widths, strict=True)]
        padded = [cell + gaps[at] if at < self.index_levels else gaps[at] + cell for at, cell in enumerate(cells)]
        return "  ".join(padded).rstrip()


@dataclass
class ShownPart:
    """One part of an expected value beside the result's. What is not a table is text."""

    # Empty for the whole value.
    name: str
    expected: TableView | str
    # None where the call gave no value.
    actual: TableView | str | None


def view(
    table: Table,
    rows: Sequence[int] | None = None,
    columns: Sequence[int] | None = None,
    floats: Callable[[float], str] = lambda number: show_float(number, 6, 1),
) -> TableView:
    """These rows and columns of the table, by position; by default the first few."""
    rows = range(min(len(table), ROWS)) if rows is None else rows
    columns = range(min(len(table.columns), COLUMNS)) if columns is None else columns
    part = table.take(rows, columns)
    labels = [
        ", ".join(filter(None, each)) for each in zip(*(_cells(level, floats) for level in part.header), strict=True)
    ]
    if table.kind == "Series" and table.header[0].missing[0]:
        labels = [""]
    names = ["" if level.name is None else _cell(level.name, floats) for level in part.index]
    lines = zip(*(_cells(column, floats) for column in (*part.index, *part.columns)), strict=True)
    cut = [
        f"{len(shown)} {noun}"
        for shown, length, noun in ((rows, len(table), "rows"), (columns, len(table.columns), "columns"))
        if len(shown) < length
    ]
    window = f"of which {' and '.join(cut)} are shown" if cut else ""
    return TableView(describe(table), [*names, *labels], len(names), list(map(list, lines)), window)


def display(value: Value, items: int) -> str:
    """The value as `show` gives it, except that tables are laid out over several lines."""
    if isinstance(value, Table):
        return view(value).text()
    parts = parts_with_tables(value)
    return "\n\n".join(f"[{show(key)}]: {display(part, items)}" for key, part in parts.items()) or show(value, items)


def parts_with_tables(value: Value) -> dict[Value, Value]:
    """The parts of a short tuple, list or dict, by index or key, if some of them are tables."""
    if not (is_record(value) or isinstance(value, list)) or len(value) > 2 * _MOST_TABLES:
        return {}
    parts = value if isinstance(value, dict) else dict(enumerate(value))
    return parts if 0 < sum(isinstance(part, Table) for part in parts.values()) <= _MOST_TABLES else {}


def text_width(text: str) -> int:
    """How many columns of a terminal the text takes."""
    return sum(0 if combining(each) else 2 if east_asian_width(each) in "WF" else 1 for each in text)


def _cells(column: Column, floats: Callable[[float], str]) -> list[str]:
    items = column.items
    if all(each.time() == time() and not each.tzinfo for each in items if isinstance(each, datetime)):
        items = [each.date() if isinstance(each, datetime) else each for each in items]
    return [_cell(item, floats) for item in items]


def _cell(value: Value, floats: Callable[[float], str]) -> str:
    if isinstance(value, float) and np.isnan(value):
        return "NaN"
    head = value[: _CELL_CHARS + 1] if isinstance(value, str) else ""
    text = head if head.isprintable() and not _NEEDS_QUOTES.fullmatch(head) else show(value, 8, floats)
    return text if len(text) <= _CELL_CHARS else f"{text[: _CELL_CHARS - 1]}…"
