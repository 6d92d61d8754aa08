import pytest

from tests.support import make_exercise

CHECKED = {
    "setup": "x = np.array([1.0, 5.0, 5.0, 0.0])",
    "call": "f(x)",
    "check": "assert list(x[result]) == [x.max(), x.min()], 'Those are not the extremes.'",
}
EXTREMES = "import numpy as np\ndef f(x): return np.array([x.argmax(), x.argmin()])"


def grade(grader, result, **case):
    exercise = make_exercise(EXTREMES, [CHECKED | case], examples=[CHECKED | case], limits={"seconds": 0.2})
    return grader.grade(exercise, f"import numpy as np\ndef f(x):\n    return {result}")


@pytest.mark.parametrize("result", ["[1, 3]", "(2, 3)", "np.array([2.0, 3.0])", "x.fill(0) or [2, 3]"])
def test_a_check_accepts_every_right_answer(grader, result):
    assert grade(grader, result).status == "accepted"


def test_a_check_words_its_refusal(grader):
    assert "Those are not the extremes." in grade(grader, "[0, 3]").feedback[0]


@pytest.mark.parametrize(
    "result",
    [
        *("None", "1", "'13'", "{}", "[]", "[[1], [3, 3]]", "[1, None]", "[np.nan, 3]", "[True, False]", "object()"),
        *("np.ones((2, 2), int)", "np.zeros(10**6, 'i1')", "np.zeros((10**7, 0))", "[1.5, 3]", "[99, 3]", "[1j, 3]"),
    ],
)
def test_a_result_that_breaks_a_check_is_a_wrong_answer(grader, result):
    assert grade(grader, result).status == "wrong_answer"


@pytest.mark.parametrize(
    ("result", "status"),
    [("2 + 0j", "accepted"), ("2 + 1e-17j", "accepted"), ("2 + 1e-7j", "wrong_answer"), ("2j", "wrong_answer")],
)
def test_a_complex_result_does_not_break_a_check_of_a_real_one(grader, result, status):
    case = {"call": "f()", "check": "assert 1.9 < result < 2.1"}
    exercise = make_exercise("def f(): return 2.0", [case], examples=[case])
    assert grader.grade(exercise, f"def f(): return {result}").status == status


def test_a_key_that_a_check_cannot_find_is_a_wrong_answer(grader):
    exercise = make_exercise("def f(): return 'a'", [{"call": "f()", "check": "assert {'a': 1, 'b': 1}[result]"}])
    assert grader.grade(exercise, "def f(): return 'c'").status == "wrong_answer"


@pytest.mark.parametrize(
    "check",
    ["assert reslut is not None", "assert False", "while True: pass", "assert result[0] == 1 or misspelt"],
)
def test_a_faulty_check_is_never_blamed_on_the_learner(grader, check):
    report = grade(grader, "[2, 3]", check=check)
    assert report.status == "grader_error"
    assert "`check`" in report.fault


@pytest.mark.parametrize(
    "solution", ["def f(): return 1 / 0", "def g(): pass", "import os\ndef f(): os._exit(0)", "def f(): return f"]
)
def test_a_faulty_solution_is_never_blamed_on_the_learner(grader, solution):
    report = grader.grade(make_exercise(solution, ["f()"]), "def f(): return 1")
    assert report.status == "grader_error"
    assert report.fault.startswith("test.yaml:")


def test_weights_are_split_among_sizes(grader):
    exercise = make_exercise("def f(n): return n", ["f(0)", {"call": "f(n)", "sizes": [1, 2, 3], "weight": 9}])
    assert grader.grade(exercise, "def f(n): return min(n, 1)").score == 0.4


def test_classes_and_several_entrypoints(grader):
    code = (
        "class Centre:\n    def fit(self, x):\n        self.mean = mean(x)\n        return self\n"
        "def mean(x):\n    return sum(x) / len(x)\n"
    )
    tests = ["mean([1, 3])", {"setup": "model = Centre().fit([2, 4])", "call": "model.mean"}]
    exercise = make_exercise(code, tests, entrypoint=["Centre", "mean"])
    assert grader.grade(exercise, code).status == "accepted"
    assert [case.passed for case in grader.grade(exercise, code.replace("return self", "")).cases] == [True, False]
    assert "`Centre`" in grader.grade(exercise, code.replace("Centre", "Center")).feedback[0]


@pytest.mark.parametrize(
    "check",
    [
        "assert abs(2 / result - 1) < 1e-6",
        "import math\nassert abs(math.log(result) - math.log(2)) < 1e-6",
        "assert np.linalg.inv([[result]])[0, 0] == 0.5",
        "assert result == 2, f'not {reslut}'",
        "while result < 1: result *= 2",
    ],
)
def test_an_ordinary_wrong_value_that_breaks_a_check_is_no_free_attempt(grader, check):
    exercise = make_exercise("def f(): return 2.0", [{"call": "f()", "check": check}], limits={"seconds": 0.1})
    assert grader.grade(exercise, "def f(): return 0.0").status == "wrong_answer"
    assert grader.grade(exercise, "def f(): return 2.0").status == "accepted"


def test_a_check_that_breaks_on_the_solutions_value_in_another_form_is_at_fault(grader):
    exercise = make_exercise("def f(): return 2.0", [{"call": "f()", "check": "assert 1 / (result == 2)"}])
    assert grader.grade(exercise, "def f(): return 2 + 1e-12").status == "grader_error"
