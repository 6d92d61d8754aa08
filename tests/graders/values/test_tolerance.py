from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graders.spec.model import Compare
from graders.values.comparison import compare


def kind(expected, actual, **rule):
    mismatch = compare(expected, actual, Compare(**rule))
    return mismatch and mismatch.kind


@settings(max_examples=300)
@given(st.integers(0, 8), st.integers(-(10**9), 10**9), st.just(0.5) | st.floats(0, 1), st.integers(-1, 2))
def test_the_rounding_rule_agrees_with_exact_arithmetic(decimals, units, part, step):
    unit = Fraction(1, 10**decimals)
    exact = float((units + Fraction(part)) * unit)
    answer = (units + step) * unit
    noise = Fraction(1, 10**9) + abs(Fraction(exact)) / 10**12
    excess = abs(answer - Fraction(exact)) - unit / 2 - noise
    is_too_close_to_call = abs(excess) < noise / 1000
    assert is_too_close_to_call or (kind(exact, float(answer), decimals=decimals) is None) == (excess < 0)


@given(st.floats(allow_nan=False), st.integers(0, 8))
def test_either_way_of_rounding_is_accepted(value, decimals):
    assert kind(value, round(value, decimals), decimals=decimals) is None
    if abs(value) < 1e290:
        assert kind(value, float(np.round(value, decimals)), decimals=decimals) is None


@pytest.mark.parametrize(
    ("exact", "answer", "verdict"),
    [
        (1.34125, 1.3412, None),
        (1.34125, 1.3413, None),
        (1.34125, 1.3414, "value"),
        (0.03125, 0.03, "value"),
        (2 / 3, 0.6667, None),
        (2 / 3, 0.6666, "value"),
        (2 / 3, 2 / 3, "unrounded"),
        ([2 / 3, 100 / 3], np.array([2 / 3, 100 / 3], "f4").round(4), None),
        (1 / 3 + 2j / 3, 0.3333 + 0.6667j, None),
    ],
)
def test_four_decimals(exact, answer, verdict):
    assert kind(exact, answer, decimals=4) == verdict


@pytest.mark.parametrize(
    ("expected", "actual", "rule", "verdict"),
    [
        (1.0, 1 + 9e-7, {}, None),
        (1.0, 1 + 2e-6, {}, "value"),
        (0.0, 9e-10, {}, None),
        (0.0, 2e-9, {}, "value"),
        (100.0, 100.9, {"rtol": 0.01}, None),
        (0.0, 0.2, {"atol": 0.1}, "value"),
        (10**7, 10**7 + 1, {}, "value"),
        (2**60, 2**60 + 1, {}, "value"),
        (10**30, 1.0000001e30, {}, None),
        (10**30, 10**30 + 1, {}, "value"),
        (1.0, 10**400, {}, "value"),
        (np.nan, np.nan, {}, None),
        (1.0, np.nan, {}, "value"),
        (np.inf, -np.inf, {}, "value"),
        (np.inf, 1e308, {}, "value"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_tolerances(expected, actual, rule, verdict):
    assert kind(expected, actual, **rule) == verdict
