import numpy as np
import pytest

from graders.values.conform import conform


@pytest.mark.parametrize(
    ("expected", "actual", "conformed"),
    [
        ((np.ones(2), 0.5), [[1, 2], 3], (np.array([1.0, 2.0]), 3)),
        ([[0], [1]], np.array([[1], [2], [3]]), [[1], [2], [3]]),
        ({"w": np.ones(1)}, {"w": (2.5,), "b": 1}, {"w": np.array([2.5]), "b": 1}),
        (np.array([0, 1]), [2.0, 1.0], np.array([2, 1])),
        (np.array([0, 1]), [2.5, 1.0], np.array([2.5, 1.0])),
        (np.array([0, 1]), [], np.array([], int)),
        (3, 2.0, 2),
        (np.ones(2), None, None),
    ],
)
def test_a_result_takes_the_form_of_the_expected_value(expected, actual, conformed):
    assert repr(conform(expected, actual)) == repr(conformed)
