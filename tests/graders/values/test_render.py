import numpy as np
import pytest
from hypothesis import given

from graders.spec.model import Compare
from graders.values.comparison import has_value
from graders.values.render import describe, show
from graders.values.source import as_source
from tests.graders.values.strategies import plain_values


@pytest.mark.parametrize(
    ("value", "shown", "described"),
    [
        (np.ones((2, 1)), "array([[1.0], [1.0]])", "an array of shape (2, 1)"),
        ([True], "[True]", "a list of bools of shape (1,)"),
        ((0.5,), "(0.5,)", "a tuple of 1 item"),
        ({1: "a"}, "{1: 'a'}", "a dict of 1 item"),
        (frozenset(), "set()", "a set of 0 items"),
        ("0.5", "'0.5'", "the string '0.5'"),
    ],
)
def test_small_values(value, shown, described):
    assert (show(value), describe(value)) == (shown, described)


def test_large_values_are_cut_short():
    for value in (np.zeros(10**6), np.zeros((2,) * 16), np.zeros((10**6, 0)), "x" * 10**6, [[[0] * 99] * 99] * 99):
        assert "…" in show(value)
        assert len(show(value)) < 1000


@given(plain_values)
def test_source_rebuilds_the_value(value):
    assert has_value(value, eval(as_source(value), {"np": np}), Compare(rtol=0, atol=0))
