"""Gives a result the containers of the expected value, so that a `check` need not care which a learner chose."""

import numpy as np

from graders.values.plain import Array, Value, as_block, has_complex, is_sequence, items_of

_IMAGINARY_NOISE = 1e-9


def conform(expected: Value, actual: Value) -> Value:
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: conform(expected.get(key), item) for key, item in actual.items()}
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


def _like(expected: Array, block: Array) -> Array:
    """The numbers in the expected dtype where no value changes, so that a check can index with whole floats."""
    if block.shape == (0,):
        return expected[:0]
    if {expected.dtype.kind, block.dtype.kind} <= set("iuf"):
        with np.errstate(all="ignore"):
            cast = block.astype(expected.dtype)
            return cast if np.array_equal(cast, block) else block
    return block
