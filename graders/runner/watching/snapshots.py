"""Copies the first few items of a value, to be described later. Most copies are dropped again, so they are cheap."""

import math
import re
from collections import deque
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from graders.runner.watching.records import CORNER, GLIMPSE_CHARS, MOST_AXES, NAME_CHARS, TABLE_CHARS, Value
from graders.values import codec
from graders.values.codec import valid_text
from graders.values.from_libraries import as_plain, is_sparse, is_table, is_tensor, tensor_numbers
from graders.values.plain import Compound, Opaque, as_block
from graders.values.render import show, show_float
from graders.values.sparse import Sparse
from graders.values.tables import Table
from graders.values.times import Time
from graders.values.views import view

_UNCHANGING = frozenset({bool, int, float, complex, range, type(None)})
_CONTAINERS = (list, tuple, dict, set, frozenset, deque)
# One more than is shown, by which `show` knows to add an ellipsis.
_ITEMS = CORNER + 1
_STACKED_MATRICES = 4
_DEPTH = 3
_CELLS_PER_VALUE = 16
_MOST_LABELS = 1000


class Snapshot(NamedTuple):
    # A dtype or a type.
    kind: Any
    shape: tuple[int, ...] | None
    head: Any


def take(value: Any) -> Snapshot:
    kind = type(value)
    if kind in _UNCHANGING:
        return Snapshot(kind, None, value)
    try:
        if (array := _as_array(value)) is not None:
            return Snapshot(array.dtype, array.shape, _corner(array))
        if is_table(value) or is_sparse(value) or is_tensor(value):
            return Snapshot(kind, tuple(value.shape), _head(value, _DEPTH))
        if kind.__module__ == "submission" and not isinstance(value, _CONTAINERS):
            return Snapshot(kind, None, _head(vars(value), _DEPTH - 1))
        return Snapshot(kind, (len(value),) if isinstance(value, _CONTAINERS) else None, _head(value, _DEPTH))
    except (RecursionError, MemoryError):
        raise
    except Exception:  # A program's own class can fail at anything.
        return Snapshot(kind, None, Opaque(kind.__name__))


def weight(snapshot: Snapshot) -> int:
    """Roughly how much room its description takes, where a number takes 1."""
    head = snapshot.head
    if is_table(head):
        return 2 + int(head.size) // _CELLS_PER_VALUE * 2
    if isinstance(head, np.ndarray) and head.ndim > 1:
        return 1 + math.prod(head.shape[-2:]) // _CELLS_PER_VALUE
    is_nested = isinstance(head, list | tuple) and head and isinstance(head[0], list | tuple | np.ndarray)
    return 1 + len(head) * _ITEMS // _CELLS_PER_VALUE if is_nested else 1


def describe(snapshot: Snapshot, line: int, name: str) -> Value:
    kind, shape, head = snapshot
    has_dtype = isinstance(kind, np.dtype)
    is_matrix = is_table(head) or is_sparse(head)
    head = _plain(head)
    return Value(
        line=line,
        name=_cut(name, NAME_CHARS),
        dtype=_cut(str(kind) if has_dtype else kind.__name__, NAME_CHARS),
        shape=None if shape is None or len(shape) > MOST_AXES else list(shape),
        is_array=has_dtype or is_matrix,
        glimpse=glimpse(Snapshot(kind, shape, head)),
        cells=_cells(head),
        table=_cut(view(head).text().partition("\n")[2], TABLE_CHARS) if isinstance(head, Table) else "",
    )


def glimpse(snapshot: Snapshot) -> str:
    try:
        text = show(_plain(snapshot.head), CORNER, lambda number: show_float(number, 4, 0))
    except ValueError:  # Python refuses to write out an integer of thousands of digits.
        text = "…"
    return _cut(re.sub(r"^(?:array|DataFrame|Series)\((.*)\)$", r"\1", text), GLIMPSE_CHARS)


def shape_of(value: Any) -> tuple[int, ...] | None:
    """The shape with which the value would enter an array's arithmetic, if it is an array or a list."""
    if is_array(value):
        return tuple(value.shape)
    shape: list[int] = []
    while type(value) in (list, tuple) and value and len(shape) < MOST_AXES:
        shape.append(len(value))
        value = value[0]
    return (*shape, *(value.shape if isinstance(value, np.ndarray) else ())) if shape else None


def is_array(value: object) -> bool:
    return isinstance(value, np.ndarray) or is_tensor(value)


def _as_array(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value
    return tensor_numbers(value) if is_tensor(value) and not value.is_sparse else None


def _plain(head: Any) -> Any:
    """The head with its tables and sparse matrices as plain values, which takes longer than copying them did."""
    if is_table(head) or is_sparse(head):
        plain = codec.decode_or_refuse(codec.encode(head))
        return plain.dense() if isinstance(plain, Sparse) else plain
    if isinstance(head, dict):
        return {key: _plain(item) for key, item in head.items()}
    return type(head)(map(_plain, head)) if type(head) in (list, tuple) else head


def _corner(array: Any) -> Any:
    if array.dtype.kind not in "biufc":
        return _head(_corner_view(array).tolist(), _DEPTH)
    corner = _corner_view(array)
    return corner.tolist() if isinstance(corner, np.ma.MaskedArray) else np.array(corner)


def _corner_view(array: Any) -> Any:
    lengths = [*[_STACKED_MATRICES] * (array.ndim - 2), *[_ITEMS] * min(array.ndim, 2)]
    return array[(*map(slice, lengths), ...)]


def _head(value: Any, depth: int) -> Any:
    if type(value) in _UNCHANGING or isinstance(value, np.number | np.bool_):
        return value
    if isinstance(value, str):
        return str(value[:GLIMPSE_CHARS])
    if (array := _as_array(value)) is not None:
        return _corner(array)
    if is_table(value):
        return value.iloc[(slice(_ITEMS),) * value.ndim].copy()
    if is_sparse(value):
        return value.tocsr()[(slice(_ITEMS),) * value.ndim]
    if isinstance(plain := as_plain(value, _MOST_LABELS), Compound | Time):
        return codec.decode_or_refuse(codec.encode(plain))
    if not depth or not isinstance(value, _CONTAINERS):
        return Opaque(type(value).__name__)
    if isinstance(value, dict):
        return {_head(key, 1): _head(item, depth - 1) for key, item in islice(value.items(), _ITEMS)}
    items = [_head(item, depth - 1) for item in islice(value, _ITEMS)]
    if isinstance(value, set | frozenset):
        return frozenset(items)
    return tuple(items) if isinstance(value, tuple) else items


def _cells(head: Any) -> list[list[str]]:
    block = None
    with suppress(ValueError, OverflowError):
        block = None if isinstance(head, tuple) else as_block(head)
    if block is None or block.ndim < 2 or not block.size or block.dtype.kind not in "biuf":
        return []
    rows = block[(0,) * (block.ndim - 2)][:CORNER, :CORNER].astype(float).tolist()
    return [[f"{number:.4g}" for number in row] for row in rows]


def _cut(text: str, most: int) -> str:
    text = valid_text(text)
    return text if len(text) <= most else f"{text[: most - 1]}…"
