import pytest

from tests.support import make_exercise


def grade(grader, banned, code):
    case = {"setup": "x = np.sort(np.array([4.0, 2.0]))", "call": "f(x)"}
    exercise = make_exercise("def f(x): return 1", [case], examples=[case], rules={"banned": [banned]})
    return grader.grade(exercise, f"import numpy as np\ndef f(x):\n    {code}\n    return 1")


@pytest.mark.parametrize(
    ("banned", "code"),
    [
        ("np.linalg.solve", "np.linalg.solve(np.eye(2), x)"),
        ("np.linalg.solve", "from numpy.linalg import solve as s; s(np.eye(2), x)"),
        ("numpy.linalg.solve", "import numpy.linalg as la; getattr(la, 'sol' + 've')(np.eye(2), x)"),
        ("np.linalg.solve", "import functools; functools.partial(np.linalg.solve, np.eye(2))(x)"),
        ("np.linalg", "np.linalg.inv(np.eye(2))"),
        ("np.sort", "x.sort()"),
        ("np.sort", "np.apply_along_axis(np.sort, 0, x)"),
        ("np.abs", "np.absolute(x)"),
        ("np.max", "np.amax(x)"),
        ("np.amin", "x.min()"),
        ("np.add", "np.add.reduce(x)"),
        ("np.matmul", "x @ x"),
        ("np.ndarray.mean", "x.mean()"),
        ("sorted", "sorted(x)"),
        ("list.sort", "[2, 1].sort()"),
        ("math.exp", "import math; list(map(math.exp, x))"),
        ("statistics", "from statistics import median; median(x)"),
    ],
)
def test_a_banned_call_is_found_under_any_name(grader, banned, code):
    report = grade(grader, banned, code)
    assert (report.status, report.score, [mark.line for mark in report.marks]) == ("rule_broken", 0, [3])
    assert banned in report.feedback[0]


@pytest.mark.parametrize(
    ("banned", "code"),
    [
        ("np.linalg.solve", "solve = lambda: 'np.linalg.solve'; solve()"),
        ("np.sort", "np.unique(x); np.argsort(x); [2, 1].sort()"),
        ("np.add", "np.sum(x); x + x"),
        ("np.mean", "np.var(x); np.median(x)"),
        ("np.linalg", "np.polyfit(x, x, 1); np.outer(x, x)"),
        ("sum", "np.sum(x); x.sum()"),
        ("statistics", "import math; math.sqrt(2)"),
    ],
)
def test_what_numpy_or_the_case_calls_is_not_held_against_the_learner(grader, banned, code):
    assert grade(grader, banned, code).status == "accepted"


def test_the_entrypoint_cannot_be_the_banned_function(grader):
    exercise = make_exercise("def f(x): return x", ["f([1, 2])"], rules={"banned": ["np.sort"]})
    assert grader.grade(exercise, "from numpy import sort as f").status == "rule_broken"


def test_a_misspelt_ban_is_the_exercises_fault(grader):
    assert "does not exist" in grade(grader, "np.linalg.slove", "pass").fault
