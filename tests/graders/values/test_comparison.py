import numpy as np
import pytest
from hypothesis import given, settings

from graders.spec.model import Compare
from graders.values import codec
from graders.values.comparison import compare, has_value
from graders.values.conform import conform
from graders.values.plain import Opaque
from graders.values.render import describe, show
from tests.graders.values.strategies import RULES, plain_values, rules

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("expected", "actual", "kind"),
    [
        (2.0, 2, None),
        (0.0, -0.0, None),
        (np.eye(2), [(1, 0), np.array([0, 1])], None),
        ((np.ones(2), 0.5), [[1, 1], 0.5], None),
        ({"a": 1, 2: 3}, {2: 3, "a": 1}, None),
        (np.zeros((0, 3)), [], None),
        (frozenset({0.3, 1.0}), frozenset({0.1 + 0.2, 1}), None),
        (frozenset({1, 2}), frozenset({1}), "value"),
        (frozenset({1}), frozenset({True}), "value"),
        ({1: 0}, {"1": 0}, "keys"),
        (np.ones(3), np.ones((3, 1)), "shape"),
        (1.0, np.zeros(0), "shape"),
        (np.ones(3), 1.0, "shape"),
        (np.zeros((0, 3)), np.zeros((0, 2)), "shape"),
        (1.0, True, "type"),
        ([1.0, 2.0], [True, 2.0], "type"),
        (0.2333, "0.2333", "type"),
        (0.0, None, "type"),
        (1.0, Opaque("an object"), "type"),
        ((1.0, [1, 2]), (9.0, [1]), "shape"),
    ],
)
def test_kind_of_mismatch(expected, actual, kind):
    mismatch = compare(expected, actual, Compare())
    assert (mismatch and mismatch.kind) == kind


def test_the_first_differing_element_is_named():
    mismatch = compare({"w": np.eye(2)}, {"w": [[1, 0], [5, 6]]}, Compare())
    assert (mismatch.path, mismatch.expected, mismatch.actual) == (("w", 1, 0), 0, 5)


@settings(max_examples=150)
@given(plain_values, rules)
def test_a_value_matches_itself(value, rule):
    assert has_value(value, codec.decode(codec.encode(value)), rule)


ODD_VALUES = [
    *(None, True, 1, 10**400, np.nan, 1j, "ab", b"ab", Opaque("an object"), [], (), {}, frozenset()),
    *([0, 1], [1, None], ["a", "b"], [[], []], [[0], [0, 1]], [10**400, 0.5], [{}, {0: 1}], frozenset({0, "a"})),
    *(np.array([True, False]), np.array([-128, 1], "i1"), np.array([np.inf, 6e4], "f2"), np.array([1j, np.nan])),
    *(np.zeros((2, 0)), np.zeros((0, 2)), np.eye(2), np.ones((2, 2, 2), "u8"), {0: [0, 1], 1: np.eye(2)}),
    *(([0, 1], np.eye(2)), ([1, 0], 2), (["b", "a"], [0, 1]), ([1, 0], np.zeros((2, 0))), (np.eye(2), {})),
]


@pytest.mark.parametrize("rule", RULES[1::3], ids=lambda rule: f"{rule.up_to}-{rule.axis}")
def test_any_result_can_be_judged_against_any_expected_value(rule):
    for expected in ODD_VALUES:
        for actual in ODD_VALUES:
            mismatch = compare(expected, actual, rule)
            assert mismatch is None or (show(mismatch.actual) and describe(mismatch.actual))


def test_conforming_never_changes_a_verdict():
    for expected in ODD_VALUES:
        for actual in ODD_VALUES:
            conformed = conform(expected, actual)
            assert has_value(expected, conformed, Compare()) == has_value(expected, actual, Compare())
