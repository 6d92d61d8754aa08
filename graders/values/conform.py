"""Gives a result the containers of the expected value, so that a `check` need not care which a learner chose."""

from dataclasses import replace

import numpy as np

from graders.values.plain import Array, Tensor, Value, as_block, has_complex, is_sequence, items_of
from graders.values.sparse import Sparse
from graders.values.tables import Labels, Table

_IMAGINARY_NOISE = 1e-9


def conform(expected: Value, actual: Value) -> Value:
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: conform(expected.get(key), item) for key, item in actual.items()}
    if isinstance(expected, Sparse | Tensor):
        return _like_library(expected, actual)
    if isinstance(expected, Labels) and isinstance(actual, Labels):
        return actual
    if is_sequence(expected) and isinstance(actual, Table | Sparse):
        actual = _cells(actual)
    elif isinstance(actual, Tensor):
        actual = np.asarray(actual) if actual.ndim else actual.item()
    # np.linalg.eig and np.fft give real values a complex type, which a check cannot order.
    if isinstance(actual, complex | np.ndarray) and has_complex(actual) and not has_complex(expected):
        actual = actual.real if np.all(np.abs(actual.imag) <= _IMAGINARY_NOISE) else actual
    if type(expected) is int and type(actual) is float and actual.is_integer():
        return int(actual)
    if not (is_sequence(expected) and is_sequence(actual)):
        return actual
    if isinstance(expected, np.ndarray):
        block = as_block(actual)
        return actual if block is None else _like(expected, block)
    # Where the lengths differ, any expected item serves as the pattern.
    patterns = expected if len(expected) == len(actual) else [expected[0] if expected else None] * len(actual)
    return type(expected)(map(conform, patterns, items_of(actual)))


def _cells(value: Value) -> Value:
    if isinstance(value, Sparse) and value.is_small:
        return value.dense()
    return value.unlabelled() if isinstance(value, Table) else value


def _like_library(expected: Sparse | Tensor, actual: Value) -> Value:
    """The numbers as a matrix of the expected format, or as a tensor of the expected dtype."""
    if isinstance(expected, Sparse) and isinstance(actual, Sparse):
        return replace(actual, format=expected.format) if len(actual.shape) == len(expected.shape) else actual
    block = as_block(_cells(actual))
    if block is None:
        return actual
    if isinstance(expected, Sparse):
        return Sparse.of(block, expected.format) if block.ndim == len(expected.shape) else actual
    if expected.dtype.kind == "f" and block.dtype.kind in "iuf":
        with np.errstate(all="ignore"):
            return block.astype(expected.dtype).view(Tensor)
    return (_like(expected, block) if expected.ndim else block).view(Tensor)


def _like(expected: Array, block: Array) -> Array:
    """The numbers in the expected dtype where no value changes, so that a check can index with whole floats."""
    if block.shape == (0,):
        return expected[:0]
    if {expected.dtype.kind, block.dtype.kind} <= set("iuf"):
        with np.errstate(all="ignore"):
            cast = block.astype(expected.dtype)
            return cast if np.array_equal(cast, block) else block
    return block
