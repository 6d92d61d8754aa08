"""Takes a call's arguments apart into the numbers, sequences and columns of which something can hold."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from graders.values import codec
from graders.values.from_libraries import is_sparse, is_table, is_tensor
from graders.values.plain import Array, as_block
from graders.values.render import show
from graders.values.sparse import Sparse
from graders.values.tables import Column, Table, labels_of

# A parameter's name, then the keys or positions that lead into its value. "*" stands for every item.
Path = tuple[str | int, ...]
_MOST_DEPTH = 5
_MOST_ITEMS = 50
_WIDEST_RECORD = 12


class Part:
    """An argument, or something inside one."""

    def __init__(self, value: Any) -> None:
        kind = type(value).__name__
        if is_foreign := is_table(value) or is_tensor(value) or is_sparse(value):
            value = _plain(value)
        self.value = value
        block = as_block(value.item() if isinstance(value, np.generic) else value)
        # The value as real numbers. A copy, since the program may go on to change its argument.
        self.numbers: Array | None = block.astype(float) if block is not None and block.dtype.kind in "biuf" else None
        self.shape: tuple[int, ...] = block.shape if block is not None else _length(value)
        self.holds_ints = block is not None and block.dtype.kind in "iu"
        self.is_text = isinstance(value, str)
        # Its items in order, if it is one row of numbers, strings or characters.
        self.items: list[Any] | None = None
        if block is not None and block.ndim == 1 and block.dtype.kind != "c":
            self.items = block.tolist()
        elif isinstance(value, str | list | tuple) and all(isinstance(item, str) for item in value):
            self.items = list(value)
        # A NumPy scalar counts as Python's.
        self.kind = type(block.item() if block is not None and not block.ndim else value).__name__
        if isinstance(value, Table):
            self.kind, self.shape = (
                f"{kind} {value.column_labels} {[each.dtype for each in value.columns]}",
                (len(value),),
            )
        elif is_foreign:
            self.kind = kind
        # What it is made of. An empty list does not say.
        self.content = (block.dtype.kind, block.ndim) if block is not None and block.size else None

    @cached_property
    def members(self) -> frozenset[Any]:
        """The different numbers, strings or characters in it."""
        if self.numbers is not None:
            return frozenset(self.numbers.ravel().tolist())
        return frozenset(self.items or ())

    @cached_property
    def span(self) -> tuple[float, float] | None:
        """Its least and greatest finite number."""
        finite = self.numbers[np.isfinite(self.numbers)] if self.numbers is not None else np.empty(0)
        return (float(finite.min()), float(finite.max())) if finite.size else None


Parts = dict[Path, list[Part]]


def take_apart(arguments: Mapping[str, object], words: frozenset[str]) -> Parts:
    """Every part of every argument. A dict's key names a part of its own if it is among the solution's `words`."""
    found: Parts = defaultdict(list)
    pending: list[tuple[Path, object]] = [((name,), value) for name, value in arguments.items()]
    for path, value in pending:
        part = Part(value)
        found[path].append(part)
        if len(path) < _MOST_DEPTH:
            pending += [((*path, step), inner) for step, inner in _inside(part, words)]
    return dict(found)


def _inside(part: Part, words: frozenset[str]) -> Iterator[tuple[str | int, object]]:
    value = part.value
    if isinstance(value, Table):
        yield from ((f"level {at}", _present(level)) for at, level in enumerate(value.index) if level.name is not None)
        for at, column in enumerate(value.columns[:_MOST_ITEMS]):
            yield f"column {at}", _present(column)
            yield f"gaps in column {at}", bool(column.missing.any())
        yield (
            "index is unique",
            len(set(map(show, labels_of(value.index)[:_MOST_ITEMS]))) == min(len(value), _MOST_ITEMS),
        )
    elif isinstance(value, dict):
        yield "keys()", list(value)
        yield "values()", [item for key, item in value.items() if key not in words]
        yield from ((key, item) for key, item in value.items() if key in words)
    elif isinstance(value, set | frozenset):
        yield "sorted()", sorted(value, key=repr)
    elif isinstance(value, list | tuple) and value:
        if all(isinstance(row, tuple) and len(row) == len(value[0]) <= _WIDEST_RECORD for row in value):
            yield from ((f"column {at}", list(column)) for at, column in enumerate(zip(*value, strict=True)))
        is_record = isinstance(value, tuple) and len(set(map(_family, value))) > 1
        if is_record or part.numbers is None:
            yield from ((at if is_record else "*", item) for at, item in enumerate(value[:_MOST_ITEMS]))


def _plain(value: object) -> Any:
    plain = codec.decode_or_refuse(codec.encode(value))
    return plain.dense() if isinstance(plain, Sparse) and plain.is_small else plain


def _present(column: Column) -> Any:
    """A column's cells without the missing ones. Times count as numbers, so that their range and order are kept."""
    return column.plain.take(np.flatnonzero(~column.missing)).cells


def _family(value: object) -> object:
    """Items of one family are a sequence's; those of several, or arrays, are the fields of a record."""
    return id(value) if isinstance(value, np.ndarray) else type(value)


def _length(value: object) -> tuple[int, ...]:
    return (len(value),) if isinstance(value, str | bytes | list | tuple | dict | set | frozenset) else ()
