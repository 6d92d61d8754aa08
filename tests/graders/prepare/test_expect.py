import pytest

from app.authoring.review import review
from graders.spec.exercise import parse
from tests.graders.spec.sample import SAMPLE
from tests.support import make_exercise


@pytest.mark.parametrize(
    ("result", "expect", "agrees"),
    [
        ("(np.array([0.1, 0.2]), 0.0)", "([0.1, 0.2], 0.0)", True),
        ("[np.nan, -np.inf]", ["nan", "-inf"], True),
        ("{1: 'no'}", {1: "no"}, True),
        ("'1'", "1", True),
        ("None", "None", True),
        ("1.0", True, False),
        ("[1.0]", 1.0, False),
    ],
)
def test_expect_is_a_yaml_value_or_a_python_literal(grader, result, expect, agrees):
    code = f"import numpy as np\ndef f(): return {result}"
    report = grader.grade(make_exercise(code, [{"call": "f()", "expect": expect}]), code)
    assert report.status == ("accepted" if agrees else "grader_error")


def test_an_example_that_disagrees_gets_one_message(grader):
    exercise = parse(SAMPLE.replace("expect: 2.5", "expect: 2"), "mse", file="mse.yaml", folder="losses")
    (problem,) = review(grader, exercise, []).problems
    assert (problem.line, problem.message) == (23, "`expect` is 2, but the solution gives 2.5")
