import pytest

from tests.support import make_exercise


@pytest.mark.parametrize(
    "result",
    [
        "[round(x, 2)]",
        "[round(x, ndigits=PLACES)]",
        "np.round([x], 2).tolist()",
        "[np.round(x, 2).item()]",
        "np.around(np.array([x]), decimals=2)",
        "np.array([x]).round(2)",
        "[round(x * round(1.04, 1), 2)]",
    ],
)
def test_both_neighbours_pass_at_a_tie_however_the_solution_rounds(grader, result):
    solution = f"import numpy as np\nPLACES = 2\ndef f(x): return {result}"
    exercise = make_exercise(solution, ["f(0.125)"], compare={"decimals": 2})
    verdicts = [grader.grade(exercise, f"def f(x): return [{answer}]").status for answer in (0.12, 0.13, 0.14, 0.125)]
    assert verdicts == ["accepted", "accepted", "wrong_answer", "rule_broken"]


@pytest.mark.parametrize(("result", "cause"), [("x", "not rounded"), ("round(round(x, 2) * 100, 2)", "round once")])
def test_a_solution_must_round_once(grader, result, cause):
    code = f"def f(x): return {result}"
    assert cause in grader.grade(make_exercise(code, ["f(1 / 3)"], compare={"decimals": 2}), code).fault
