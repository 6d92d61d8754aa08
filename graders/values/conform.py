"""Gives a result the containers of the expected value, so that a `check` need not care which a learner chose."""

import numpy as np

from graders.values.plain import Value, as_block, is_sequence, items_of


def conform(expected: Value, actual: Value) -> Value:
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: conform(expected.get(key), item) for key, item in actual.items()}
    if not (is_sequence(expected) and is_sequence(actual)):
        return actual
    if isinstance(expected, np.ndarray):
        block = as_block(actual)
        return actual if block is None else block
    # Where the lengths differ, any expected item serves as the pattern.
    patterns = expected if len(expected) == len(actual) else [expected[0] if expected else None] * len(actual)
    return type(expected)(map(conform, patterns, items_of(actual)))
