"""What counts as a plain value, and the view of one as a block of numbers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

# None, bool, int, float, complex, str, bytes, a date or time, a numeric array, a Compound, Opaque, or a list, tuple,
# set or dict of these.
Value: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

NUMBER_TYPES = frozenset({int, float, complex})


@dataclass(frozen=True)
class Opaque:
    """Stands for something that is not plain data. It matches no expected value."""

    description: str
    # Plain data, but far larger than what was expected, so only its shape was kept.
    oversized: bool = False


class Tensor(np.ndarray[Any, Any]):
    """An array that was a PyTorch tensor. It is compared as any array is, and shown and made again as a tensor."""


class Compound:
    """A value that is sent as its fields, such as a table or a sparse matrix."""

    @classmethod
    def from_fields(cls, *fields: Value) -> Self:
        """The value with these untrusted fields. Raises ValueError, TypeError or KeyError if they make none."""
        value = cls(*fields)
        value.validate()
        return value

    def validate(self) -> None:
        raise NotImplementedError

    def fields(self) -> list[Value]:
        return [getattr(self, field.name) for field in fields(self)]  # type: ignore[arg-type]

    def contents(self) -> list[Value]:
        """The fields that hold its data."""
        return []


def require(condition: object) -> None:
    if not condition:
        raise ValueError("the fields do not fit together")


def is_vector(value: Value, kinds: str) -> bool:
    """Whether the value is an array with one axis, and one of these kinds of dtype."""
    return type(value) is np.ndarray and value.ndim == 1 and value.dtype.kind in kinds


def is_sequence(value: Value) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def is_record(value: Value) -> bool:
    """Whether the value bundles separate results, as `(w, b)` does, rather than being one of them."""
    if isinstance(value, tuple):
        return any(is_sequence(item) or isinstance(item, dict) or _has_data(item) for item in value)
    return isinstance(value, dict)


def items_of(sequence: Value) -> list[Value]:
    if isinstance(sequence, np.ndarray) and sequence.ndim == 1:
        return list(sequence.tolist())
    return list(sequence)


def paired_parts(record: Value, other: Value) -> dict[Value, tuple[Value, Value]] | None:
    """The parts of two records by index or key, or None if `other` has different ones."""
    if isinstance(record, dict):
        if isinstance(other, dict) and record.keys() == other.keys():
            return {key: (record[key], other[key]) for key in record}
    elif is_sequence(other) and len(other) == len(record):
        return dict(enumerate(zip(items_of(record), items_of(other), strict=True)))
    return None


def as_block(value: Value) -> Array | None:
    """The value as one rectangular array of numbers or of bools; None if it is ragged or mixes the two."""
    if isinstance(value, np.ndarray):
        return np.asarray(value) if type(value) is Tensor else value
    if not isinstance(value, list | tuple):
        return _numeric(value) if isinstance(value, int | float | complex) else None
    types = set(map(type, value))
    if types <= NUMBER_TYPES or types == {bool}:
        return _numeric(value)
    rows: list[Array] = []
    for item in value:
        row = as_block(item)
        if row is None or (rows and (row.shape != rows[0].shape or is_bool(row) != is_bool(rows[0]))):
            return None
        rows.append(row)
    return np.stack(rows)


def is_bool(block: Array) -> bool:
    return block.dtype.kind == "b"


def walk(value: Value) -> list[Value]:
    """The value and everything inside it, with arrays left whole."""
    found = [value]
    for item in found:
        if isinstance(item, dict):
            found += [*item, *item.values()]
        elif isinstance(item, list | tuple | set | frozenset):
            found += item
        elif isinstance(item, Compound):
            found += item.contents()
    return found


def extent(shape: Iterable[int]) -> int:
    """The size with empty axes counted as 1: shape (10**12, 0) holds nothing, yet takes forever to walk."""
    return math.prod(max(length, 1) for length in shape)


def count_items(value: Value) -> int:
    return sum(extent(part.shape) if isinstance(part, np.ndarray) else 1 for part in walk(value))


def has_non_finite(value: Value) -> bool:
    block = as_block(value)
    parts = walk(value) if block is None else [block]
    return any(isinstance(part, float | complex | np.ndarray) and not np.isfinite(part).all() for part in parts)


def has_complex(value: Value) -> bool:
    return any(isinstance(part, complex | np.ndarray) and np.iscomplexobj(part) for part in walk(value))


def _has_data(value: Value) -> bool:
    return isinstance(value, Compound) and bool(value.contents())


def _numeric(value: Value) -> Array | None:
    block = np.array(value)
    return None if block.dtype.kind == "O" else block
