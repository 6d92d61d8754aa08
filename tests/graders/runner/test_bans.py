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
        ("statistics", "import statistics; statistics.NormalDist(0, 1)"),
        ("np.polynomial", "np.polynomial.polynomial.polyval(1, x)"),
        ("np.polynomial", "from numpy.polynomial.chebyshev import chebval; chebval(1, x)"),
        ("np.polynomial", "np.polynomial.Polynomial(x)"),
        ("np.polynomial", "np.polynomial.Polynomial.fit(x, x, 1)"),
        ("np.polynomial.Polynomial", "np.polynomial.polynomial.Polynomial.fit(x, x, 1)"),
        ("np.lib", "from numpy.lib.recfunctions import unstructured_to_structured as u; u(x)"),
        ("np.random", "np.random.RandomState(0)"),
        ("collections", "import collections; collections.deque(x)"),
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
        ("np.linalg", "np.polyfit(x, x, 1); np.outer(x, x); x @ x"),
        (
            "np.linalg",
            "np.dot(x, x); np.sum(x); np.zeros(2); np.asarray(x); issubclass(KeyError, np.linalg.LinAlgError)",
        ),
        ("np.polynomial", "np.polyval(x, 1); np.roots(x); isinstance(x, np.polynomial.Polynomial)"),
        ("np.random", "assert not isinstance(x, np.random.Generator | None)"),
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


@pytest.mark.parametrize(
    ("code", "status"),
    [
        (
            "from sklearn.linear_model import LinearRegression as L\ndef f(x): L().fit([[0], [1]], x); return 1",
            "rule_broken",
        ),
        ("import sklearn.linear_model as m\nclass Mine(m.Ridge): pass\ndef f(x): Mine(); return 1", "rule_broken"),
        ("from sklearn.svm import LinearSVC\ndef f(x): LinearSVC().fit([[0], [1]], x); return 1", "accepted"),
    ],
)
def test_a_ban_on_a_packages_module_covers_its_classes(grader, code, status):
    rules = {"packages": ["sklearn"], "banned": ["sklearn.linear_model"]}
    assert grader.grade(make_exercise("def f(x): return 1", ["f([0, 1])"], rules=rules), code).status == status
