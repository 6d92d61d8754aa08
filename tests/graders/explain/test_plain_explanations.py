"""The mistakes that get a plain explanation, as the learner reads them."""

import numpy as np
import pytest

from tests.support import make_exercise

LOSSES = "np.maximum(0, 1 - np.multiply(y, s))"


def hinge_code(*body):
    return "import numpy as np\n\ndef hinge_loss(y, s):\n" + "".join(f"    {line}\n" for line in body)


@pytest.fixture
def hinge(grader, built_in):
    return lambda code: grader.grade(built_in["hinge-loss"], code)


@pytest.mark.parametrize(
    "body",
    [
        [f"return round({LOSSES}.sum(), 4)"],
        [f"return {LOSSES}.mean() * len(y)"],
        ["return sum(max(0, 1 - a * b) for a, b in zip(y, s))"],
    ],
)
def test_a_listed_mistake_is_known_however_it_is_written(hinge, body):
    assert hinge(hinge_code(*body)).feedback[0].startswith("You summed the losses.")


def test_an_unlisted_mistake_is_described_from_its_values(hinge):
    assert "is 3 times the expected value" in hinge(hinge_code(f"return round(3 * {LOSSES}.mean(), 4)")).feedback[0]


def test_failing_only_hidden_tests_names_them_and_shows_a_small_input(hinge):
    report = hinge(hinge_code(f"return round({LOSSES}.mean(), 4) + (len(y) == 1)"))
    failed = [case for case in report.cases if not case.passed]
    feedback = "\n".join(report.feedback)
    assert failed
    assert all(case.hidden and f"“{case.name}”" in feedback for case in failed)
    shown = report.counterexample
    assert f"expected {shown.expected}, but got {shown.result}" in feedback
    scope = {"np": np, "hinge_loss": lambda y, s: (y, s)}
    exec(shown.setup, scope)
    (label,), (score,) = eval(shown.call, scope)
    assert float(shown.expected) == pytest.approx(max(0, 1 - label * score), abs=5e-5)


@pytest.mark.parametrize(
    ("test", "options"),
    [
        ({"call": "f(8675309)"}, {}),
        ({"call": "f(rng.integers(10, 99))"}, {"counterexample": False}),
    ],
    ids=["a literal call", "turned off"],
)
def test_without_a_counterexample_only_the_name_is_given(grader, test, options):
    exercise = make_exercise("def f(x):\n    return x", [{"name": "large", **test}], **options)
    report = grader.grade(exercise, "def f(x):\n    return 0")
    assert report.counterexample is None
    assert report.feedback == ["Your result is wrong on the hidden test “large”."]


def test_a_counterexample_is_never_an_input_that_breaks_the_solution(grader):
    test = {"setup": "x = rng.integers(1, 99, size=n).tolist()", "call": "f(x)", "sizes": [50]}
    exercise = make_exercise("def f(x):\n    return x[2]", [test])
    shown = grader.grade(exercise, "def f(x):\n    return -1").counterexample
    assert (shown.setup + shown.call).count(",") == 2


def test_hidden_tests_are_not_listed_when_everything_fails_alike(hinge):
    assert hinge(hinge_code("return -1.0")).feedback[-1] == "Your result is wrong on every hidden test."


@pytest.mark.parametrize(("line", "opening"), [("pass", "returned None"), ("print(0.5)", "printed something")])
def test_the_value_has_to_be_returned(hinge, line, opening):
    sentence = hinge(hinge_code(line)).feedback[0]
    assert opening in sentence
    assert "has to `return` the value" in sentence


@pytest.mark.parametrize(
    ("code", "phrase"),
    [
        ("", "Keep the name"),
        ("def hinge_los(y, s): ...", "You wrote `hinge_los`"),
        ("HingeLoss = lambda y, s: 0", "You wrote `HingeLoss`"),
        ("from math import log as hinge_log", "Keep the name"),
        ("class Solution:\n    def hinge_loss(self, y, s): ...", "On line 2 it is inside another block"),
        ("import math\nhinge_loss = math.pi", "line 2 gives that name to a value"),
        ('"""\n    def hinge_loss(y, s): ...\n"""', "Keep the name"),
        ("\ndef hinge_l\u043ess(y, s): ...", "On line 2, `hinge_l\u043ess` only looks like `hinge_loss`"),
        ("def hing\u0435_loss(y, s): ...", "its character 5 is U+0435"),
    ],
)
def test_a_missing_function_is_named(hinge, code, phrase):
    (sentence,) = hinge(code).feedback
    assert "The tests call `hinge_loss`" in sentence
    assert phrase in sentence


def test_one_entrypoint_is_not_taken_for_a_misspelling_of_another(grader):
    both = "def loss(): return 1\ndef loss_grad(): return 2\n"
    exercise = make_exercise(both, ["loss() + loss_grad()"], entrypoint=["loss", "loss_grad"])
    assert "rename" not in grader.grade(exercise, "def loss(): return 1").feedback[0]


def test_a_syntax_error_has_its_line_and_column(hinge):
    report = hinge(hinge_code("return (1 +"))
    assert report.feedback[0].startswith("Line 4, column 12: syntax error")
    assert "return (1 +" in report.traceback


def test_a_traceback_has_only_the_learners_frames(hinge):
    report = hinge(hinge_code("return helper()") + "def helper():\n    return np.linalg.inv(np.zeros((2, 2)))\n")
    assert "line 6, column 12, raised LinAlgError" in report.feedback[0]
    frames = [line for line in report.cases[0].traceback.splitlines() if not line.startswith(" ")]
    assert frames == ["Line 4, in hinge_loss", "Line 6, in helper", "LinAlgError: Singular matrix"]


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("    return\u00a00", "non-breaking space"),
        ("    return “0”", "curly quote"),
        ("    return −1", "`−`"),
        ("\treturn 0", "mixes tabs and spaces"),
        ("    lambda = 0.1", "reserved word"),
    ],
)
def test_what_python_cannot_read_is_named_with_its_line(hinge, line, phrase):
    (sentence,) = hinge(hinge_code("pass") + line).feedback
    assert sentence.startswith("Line 5")
    assert phrase in sentence


def test_a_real_lambda_is_not_blamed_for_another_syntax_error(hinge):
    assert "reserved" not in hinge(hinge_code("g = (lambda *x: x")).feedback[0]


@pytest.mark.parametrize("code", [hinge_code("return input()"), "y = input('labels? ')"])
def test_input_is_refused_at_once(hinge, code):
    report = hinge(code)
    assert report.status == "error"
    assert "values arrive as your function's arguments" in report.feedback[0]


@pytest.mark.parametrize("line", ["import torch", "from sklearn import metrics", "import matplotlib.pyplot as plt"])
def test_an_import_is_answered_with_what_is_allowed(hinge, line):
    assert "allows only NumPy and Python's standard library" in hinge(line).feedback[0]


def test_an_endless_case_is_named_and_earlier_results_are_kept(grader):
    tests = [{"name": "quick", "call": "f(0)"}, {"name": "endless", "call": "f(1)"}]
    exercise = make_exercise("def f(x):\n    return x", tests, limits={"seconds": 0.2})
    stubborn = "def f(x):\n  while x:\n    try:\n      while x: pass\n    except BaseException: pass\n  return x"
    report = grader.grade(exercise, stubborn)
    assert report.status == "time_limit"
    assert [case.passed for case in report.cases] == [True, False]
    assert report.feedback == ["Your code ran out of time (0.2 s) on the hidden test “endless”."]


@pytest.mark.parametrize(
    ("line", "status", "phrase"),
    [
        ("return [np.empty(10**7) for _ in range(20)]", "memory_limit", "ran out of memory"),
        ("return hinge_loss(y, s)", "error", "recurses without end"),
    ],
)
def test_running_out_of_room_is_called_by_name(hinge, line, status, phrase):
    report = hinge(hinge_code(line))
    assert report.status == status
    assert phrase in report.feedback[0]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("return y.mean()", "plain list, not an array"),
        ("return y[np.array(s) > 0]", "indexing a plain list"),
        ("return np.zeros(3, 1)", "its own parentheses"),
        ("return len(y)(1 - s[0])", "A product needs a `*`"),
        ("losses = 0; return loses", "Did you mean `losses`?"),
    ],
)
def test_a_common_exception_gets_advice(hinge, line, advice):
    assert advice in hinge(hinge_code(line)).feedback[0]


@pytest.mark.parametrize(
    ("line", "untrue"),
    [
        ("return y.push(1)", "np.asarray"),
        ("return margins  # the margin", "Did you mean"),
        ("return max(0, np.array(s))", "a.any()"),
    ],
)
def test_advice_that_would_not_help_is_left_out(hinge, line, untrue):
    report = hinge(hinge_code(line))
    assert report.status == "error"
    assert untrue not in report.feedback[0]
