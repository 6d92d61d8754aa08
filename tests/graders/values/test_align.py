import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.spec.model import Compare
from graders.values.comparison import compare

VALUES = np.array([3.0, 2.0, 1.0])
VECTORS = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3))).Q
SIGNS = np.array([1, -1, 1])
CENTROIDS = np.array([[0.0, 0.5], [1.0, 1.5], [2.0, 2.5]])


def matches(expected, actual, **rule):
    return compare(expected, actual, Compare(**rule)) is None


@pytest.mark.parametrize(
    ("expected", "actual", "axis", "verdict"),
    [
        ([0.0, 0.6, -0.8], [1e-17, -0.6, 0.8], None, True),
        ([0.6, -0.8], [0.6, 0.8], None, False),
        (np.array([12], "i1"), np.array([-12], "i1"), None, True),
        (VECTORS, VECTORS * SIGNS, None, True),
        (VECTORS, VECTORS * SIGNS, 1, True),
        (VECTORS, VECTORS * SIGNS, 0, False),
        ((VALUES, VECTORS), [VALUES.tolist(), (VECTORS * SIGNS).tolist()], 1, True),
        ((VALUES, VECTORS), (-VALUES, VECTORS), 1, False),
        ((2.0, [0.6, 0.8]), (-2.0, [0.6, 0.8]), None, False),
        ({"value": 2.0, "vector": [0.6, 0.8]}, {"vector": [-0.6, -0.8], "value": 2}, None, True),
        ([[1.0], [1.0, 2.0]], [[1.0], [-1.0, -2.0]], None, True),
    ],
)
def test_sign(expected, actual, axis, verdict):
    assert matches(expected, actual, up_to="sign", axis=axis) == verdict


@pytest.mark.parametrize(
    ("expected", "actual", "axis", "verdict"),
    [
        ([1, 2, 2], [2, 1, 2], None, True),
        ([1, 2, 2], [2, 1, 1], None, False),
        ([1, 2], frozenset({2, 1}), None, True),
        (frozenset({1, 2}), np.array([2, 1]), None, True),
        (["b", "a"], ("a", "b"), None, True),
        ([[1, 2], [3, 4]], [[2, 1], [4, 3]], None, False),
        ([[1, 2], [3, 4]], [[2, 1], [4, 3]], 1, True),
        ([[0, 1], [2], []], [[], np.array([2.0]), (0, 1)], None, True),
        ([[1.0, 5.0], [1.0 + 1e-9, 2.0]], [[1.0, 2.0], [1.0 + 1e-9, 5.0]], None, True),
        ([(1.0, "a"), (1.0 + 1e-9, "b")], [(1.0, "b"), (1.0 + 1e-9, "a")], None, True),
        ([np.nan, 1.0], [1.0, np.nan], None, True),
        ((VALUES, VECTORS), (VALUES[::-1], VECTORS[:, ::-1]), 1, True),
        ((VALUES, VECTORS), (VALUES[::-1], VECTORS), 1, False),
        ((["a", "b"], [1, 2]), (["b", "a"], [1, 2]), None, False),
    ],
)
def test_order(expected, actual, axis, verdict):
    assert matches(expected, actual, up_to="order", axis=axis) == verdict


@given(st.integers(0, 10**6), st.integers(1, 12))
def test_rows_that_nearly_tie_match_in_any_order(seed, count):
    rng = np.random.default_rng(seed)
    rows = rng.integers(0, 3, (count, 3)) * 0.15
    shuffled = rng.permutation(rows + rng.uniform(-0.099, 0.099, rows.shape))
    assert matches(rows, shuffled, up_to="order", atol=0.1)
    shuffled[0, 0] = 1
    assert not matches(rows, shuffled, up_to="order", atol=0.1)


@pytest.mark.parametrize(
    ("expected", "actual", "verdict"),
    [
        ([0, 0, 1, 2], np.array([7.0, 7.0, 0.0, 1.0]), True),
        (["x", "y", "x"], ["y", "x", "y"], True),
        ([0, 0, 1, 2], [0, 0, 1, 1], False),
        ([0, 0, 1, 1], [0, 1, 2, 2], False),
        ([0, 1], [[1], [0]], False),
        ([0, 1], [0.5, np.nan], False),
        (([0, 1, 2, 0], CENTROIDS), ([1, 2, 0, 1], CENTROIDS[[2, 0, 1]]), True),
        (([0, 1, 2, 0], CENTROIDS), ([1, 2, 0, 1], CENTROIDS), False),
        ((CENTROIDS, [0, 2, 2, 0]), (CENTROIDS[[2, 0, 1]], [1, 0, 0, 1]), True),
        (([0, 1, 0], [0.1, 0.2, 0.3], 4.5), ([1, 0, 1], [0.1, 0.2, 0.3], 4.5), True),
        (([0, 1, 0], 4.5), ([1, 0, 1], 4.6), False),
    ],
)
def test_labels(expected, actual, verdict):
    assert matches(expected, actual, up_to="labels") == verdict
