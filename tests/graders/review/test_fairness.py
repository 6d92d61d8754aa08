"""Exercises that would fail a right answer or pass a wrong one, each beside its fair relatives."""

import pickle

import pytest

from graders.review.result import CodeReview
from graders.review.reviewing import review_code
from tests.support import make_exercise

NUMPY = "import numpy as np\n"
CENTRE = "def f(x):\n    return x - x.mean()\n"
CALL = "f(np.array([1.0, 4, 9]))"


@pytest.fixture
def problems(grader):
    def found(solution, tests, **fields):
        review = review_code(grader, make_exercise(solution, tests, **fields))
        return " ".join(each.message for each in review.problems if "mutants" not in each.message)

    return found


def says(found, cause):
    return cause in found if cause else found == ""


def test_a_review_is_plain_data(grader):
    review = review_code(grader, make_exercise(CENTRE, [CALL]))
    assert CodeReview.model_validate_json(review.model_dump_json()) == review == pickle.loads(pickle.dumps(review))


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ({"check": "np.allclose(result, expected)"}, "its `check` refuses nothing"),
        ({"check": "assert (np.allclose(result, expected), 'far off')"}, "its `check` refuses nothing"),
        ({"check": "assert (abs(result - expected) < 1).all"}, "its `check` refuses nothing"),
        ({"check": "assert np.allclose(result, result)"}, "its `check` refuses nothing"),
        ({"compare": {"atol": 1e6}}, "its tolerance takes a thousand times"),
        ({"setup": f"y = {CALL}", "call": "1"}, "whatever the learner's code returns"),
        ({"call": f"print({CALL})"}, "whatever the learner's code returns"),
        ({"call": f"np.allclose({CALL}, 1) or True"}, "whatever the learner's code returns"),
        ({"call": f"{CALL}[0] or True"}, ""),
        ({"check": "assert 1 / float(result[0]) < 0"}, "ZeroDivisionError"),
        ({"check": "if result[0] > 0:\n    raise ValueError('no')\nassert result[0] < 0"}, "ValueError"),
        ({"check": "assert result[0] < 0, mesage"}, "NameError"),
        ({"check": "assert result[0] != 0 and 1 / float(result[0]) < 0"}, ""),
        ({"check": "assert len(result) == 3\nnp.allclose(result, expected)"}, "nothing comes of this condition"),
        ({"setup": f"try:\n    {CALL}\n    ok = True\nexcept ValueError:\n    ok = False", "call": "ok"}, ""),
        ({"check": "np.testing.assert_allclose(result, expected)"}, ""),
        ({"check": "assert np.shape(result) == (3,)"}, ""),
        ({"check": "assert np.isfinite(result).all()"}, ""),
        ({"check": "assert result[0] != 42"}, ""),
        ({"setup": "x = np.arange(3.0)\nf(x)", "call": "x"}, ""),
        ({"setup": "x = np.arange(3.0)", "call": "f(x) is x"}, ""),
    ],
)
def test_a_case_must_judge(problems, test, cause):
    found = problems(CENTRE, [CALL, {"call": CALL, **test}])
    assert says(found, cause), found


@pytest.mark.parametrize(
    ("starter", "cause"),
    [
        ("def f(x, scale=2):\n    # your code\n", "not valid Python"),
        ("def g(x, scale=2): ...\n", "does not define `f`"),
        ("def f(x, scale=np.float64(2)): ...\n", "does not load: name 'np' is not defined"),
        ("def f(x): ...\n", "cannot take the tests' call"),
        ("def f(x, scale): ...\n", "missing a required argument: 'scale'"),
        ("def f(x, factor=2): ...\n", "`f(..., scale=...)`"),
        ("def f(x, scale=3): ...\n", "the tests rely on the solution's `scale=2`"),
        ("def f(values, scale=2): ...\n", ""),
        ("def f(x, scale=None):\n    raise NotImplementedError\n", ""),
        ("f = ...\n", ""),
        ("f = lambda x: ...\n", "cannot take the tests' call"),
        ("f = lambda x, scale=2: ...\n", ""),
        ("import pandas as pd\ndef f(x, scale=2): ...\n", "imports `pandas`, which learners cannot"),
        ("def f(x, scale=2):\n    from scipy import stats\n", "imports `scipy`, which learners cannot"),
        ("import math\ndef f(x, scale=2): ...\nprint(f(1) + 1)\n", ""),
    ],
)
def test_a_starter_must_take_the_calls(problems, starter, cause):
    found = problems("def f(x, scale=2):\n    return x * scale\n", ["f(*[3])", "f(3, scale=4)"], starter=starter)
    assert says(found, cause), found


def test_a_starter_with_its_parameters_swapped(problems):
    found = problems("def f(a, b):\n    return a - b\n", ["f(3, 1)"], starter="def f(b, a): ...\n")
    assert "takes `b, a`, but the tests pass `a, b`" in found


MODEL = """
class f:
    def __init__(self, k):
        self.k = k
    def fit(self, x):
        self.x = self.helper(x)
        return self
    def helper(self, x):
        return x
    def predict(self, x):
        return self.x + self.k * x
"""
STUB = "class f:\n    def __init__(self, k): ...\n    def fit(self, x): ...\n    def predict(self, x): ...\n"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("", "", ""),
        ("predict", "transform", "no method `predict`"),
        ("def predict(self, x): ...", "# Add predict.", ""),
        ("predict(self, x)", "predict(x)", "`f.predict(...)`"),
        ("self, k", "self", "`f.__init__(...)`"),
    ],
)
def test_a_starter_class(problems, old, new, cause):
    found = problems(MODEL, ["f(2).fit(5).predict(3)"], starter=STUB.replace(old, new))
    assert says(found, cause), found


@pytest.mark.parametrize(
    ("result", "prompt", "decimals", "cause"),
    [
        ("round(x / 7, 3)", "Divide.", None, "learners are not told"),
        ("float(f'{x / 7:.3f}')", "Divide.", None, "learners are not told"),
        ("np.array([x / 7]).round(PLACES)", "Divide. Do not round.", None, "learners are not told"),
        ("int(round(x / 7))", "Divide.", None, "learners are not told"),
        ("round(x / 7, 3)", "Round to 2 decimals.", None, "learners are not told"),
        ("x / 7", "Return it rounded to four decimal places.", None, "asks for rounding to 4"),
        ("x / 7", "Give the answer to 2 d.p.", None, "asks for rounding to 2"),
        ("x / 7", "Round it to the nearest integer.", None, "asks for rounding to 0"),
        ("round(x / 7, 3)", "Round to 2 decimals.", 3, "asks for rounding to 2"),
        ("np.floor(x / 7 * 100 + 0.5) / 100", "Divide.", None, "learners are not told"),
        ("int(round(x / 7))", "Average the nearest neighbours.", None, "learners are not told"),
        ("x / 7", "The input is a number that may be 0, and you return x/7 rounded to 4.", None, "rounding to 4"),
        ("x / 7", "Round it to 3 significant figures.", None, "asks for rounding to 3"),
        ("np.ceil(x / 7), x / 7", "Return it rounded up to the nearest integer, and whole.", None, ""),
        ("x / 7", "Return it shifted by two places, for the 3 digits.", None, ""),
        ("round(x / 7, 3)", "Divide.", 3, ""),
        ("round(x / 7, 3)", "Divide. Do not round.", 3, "says not to round"),
        ("round(x / 7, 3)", "Divide, and don't round your answer.", 3, "says not to round"),
        ("round(x / 7, 3)", "Do not round until the end. Never round the divisor.", 3, ""),
        ("round(x / 7, 3)", "Round the result to\nthree decimal places.", None, ""),
        ("round(x / 7, PLACES)", "Round the result to 3 decimals.", None, ""),
        ("int(round(x * 0.1 * 10))", "Multiply.", None, ""),
        ("x / 7", "Do not round to 2 decimals. Examples are shown rounded to 4 decimals.", None, ""),
        ("x / 7", "The inputs are rounded to 2 decimals. In each round, divide.", None, ""),
    ],
)
def test_the_solution_rounds_as_the_prompt_says(problems, result, prompt, decimals, cause):
    solution = f"{NUMPY}PLACES = 3\ndef f(x):\n    return {result}\n"
    found = problems(solution, ["f(3)"], prompt=prompt, compare={"decimals": decimals})
    assert says(found, cause), found


@pytest.mark.parametrize(
    ("result", "call", "cause"),
    [
        ("list(set(x))", "f([3, 1, 2, 1])", "a set's order"),
        ("[each for each in x]", "f({1, 2})", "a set's order"),
        ("[*{*x}]", "f([1, 2])", "a set's order"),
        ("set(x).pop()", "f([1, 2])", "a set's order"),
        ("max(set(x), key=x.count)", "f([1, 1, 2, 2])", "a set's order"),
        ("set(x)", "list(f([1, 2]))", "a set's order"),
        ("max(set(x), key=x.count)", "f([1, 1, 2])", ""),
        ("sorted(set(x)), set(x), x.pop()", "f([3, 1, 2, 1])", ""),
        ("np.argsort(x)", "f([2, 1, 2])", "`argsort` leaves ties in any order"),
        ("np.array(x).argsort(axis=0)[::-1]", "f([[2, 1], [2, 0]])", "`argsort` leaves ties"),
        ("np.argpartition(x, 2)[:2]", "f([4, 1, 2, 3])", "`argpartition` leaves each side"),
        ("np.argsort(x, kind='stable')", "f([2, 1, 2])", ""),
        ("np.argsort(x)", "f([2, 1, 3])", ""),
        ("np.array(x)[np.argsort(x)]", "f([2, 1, 2])", ""),
        ("np.partition(x, -2)[-2], 'a b'.partition(' ')", "f([4, 1, 2, 3])", ""),
    ],
)
def test_an_answer_rests_on_no_unpromised_order(problems, result, call, cause):
    found = problems(f"{NUMPY}def f(x):\n    return {result}\n", [call])
    assert says(found, cause), found


@pytest.mark.parametrize(("given", "cause"), [("y[:4]", "can read from `seen.base`"), ("np.zeros(4)", "")])
def test_held_out_values_must_not_share_an_array_with_the_arguments(problems, given, cause):
    test = {"setup": f"y = np.zeros(6)\nseen, held = {given}, y[4:]", "call": "f(seen)"}
    found = problems("def f(y):\n    return y[:2]\n", [test | {"check": "assert np.array_equal(result, held)"}])
    assert says(found, cause), found


def test_no_mutants_is_no_measurement(grader):
    review = review_code(grader, make_exercise("def f(x):\n    return x.upper()\n", ["f('a')"]))
    assert (review.strength.share, review.problems) == (None, [])
    assert "%" not in review.strength.summary
    assert "under `mistakes`" in review.notes[0].message
