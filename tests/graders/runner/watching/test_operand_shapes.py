"""Shapes that do not fit at an operator, or that broadcast by accident."""

import pytest

from graders import WatchCall
from graders.explain import shapes
from tests.support import make_exercise

MARK = 73519
HEAD = "import numpy as np\ndef f(X, y):\n    "
RIGHT = f"{HEAD}return np.mean((X.sum(axis=1) - y) ** 2)"
EXERCISE = make_exercise(
    RIGHT,
    [f"f(np.ones(({MARK}, 2)), np.arange({MARK}))"],
    examples=[{"setup": "X = np.arange(6.0).reshape(3, 2)", "call": "f(X, np.array([1.0, 2, 4]))"}],
)
CALL = "f(np.ones((3, 2)), np.ones(3))"


def notes(grader, body):
    return grader.ask(WatchCall(EXERCISE, HEAD + body, CALL)).shapes


@pytest.mark.parametrize(
    ("body", "left", "right", "operator"),
    [
        ("return 2 * X - y", "`2 * X` has shape (3, 2)", "`y` has shape (3,)", "-"),
        ("return ('é' and X) @ (y)", "`'é' and X` has shape (3, 2)", "`y` has shape (3,)", "@"),
        ("return (X  # a + b\n        ** y)", "`X` has shape (3, 2)", "`y` has shape (3,)", "**"),
        ("return X.dot(X)", "`X` has shape (3, 2)", "`X` has shape (3, 2)", "dot"),
        ("return np.maximum(X, [1, 2, 3])", "`X` has shape (3, 2)", "`[1, 2, 3]` has shape (3,)", "maximum"),
        ("X[0] += y", "`X[0]` has shape (2,)", "`y` has shape (3,)", "+="),
        ("y -=-X[:, :1]", "`y` has shape (3,)", "`-X[:, :1]` has shape (3, 1)", "-="),
        ("if (X <= y).all(): pass", "`X` has shape (3, 2)", "`y` has shape (3,)", "<="),
        ("return [row * y for row in X]", "`row` has shape (2,)", "`y` has shape (3,)", "*"),
        ("return X[0] + f(X.T, y) if len(X) == 3 else y", "`X[0]` has shape (2,)", "`f(X.T, y)` has shape (3,)", "+"),
    ],
)
def test_a_shape_error_shows_both_operands_at_the_operator(grader, body, left, right, operator):
    (note,) = notes(grader, body)
    assert note.message.endswith(f", {left} and {right}, which do not fit at `{operator}`.")


@pytest.mark.parametrize(
    "body",
    [
        "return X.sum(axis=1, keepdims=True) - y",
        "return y * (X @ np.ones((2, 1)))",
        "return y - X @ X[0].reshape(-1, 1)",
        "return np.dot(X, X[0][:, None]) - y",
        "w = X[0][:, None]; return X @ w == y",
        "y = y.reshape(-1, 1); return np.subtract(X[:, 0], y)",
        "return [X[:, :1] + y for _ in range(9)]",
    ],
)
def test_a_column_that_meets_a_vector_is_pointed_out_once(grader, body):
    (note,) = notes(grader, body)
    assert "gives shape (3, 3). If you meant 3 results" in note.message


@pytest.mark.parametrize(
    "body",
    [
        "return y[:, None] - y",
        "return y - 2 * np.exp(y[:, np.newaxis])",
        "return y.reshape(-1, 1) * y",
        "return np.expand_dims(y, 1) < y",
        "column = y[:, None]; return column - y",
        "return X[:, :1] * X[0]",
        "return X[:1, :1] + y[:1]",
        "return X[:, :1] - X",
        "return [[1], [2]] + [1, 2]",
        "return X[:, :1].T @ y",
        "try: X + y\n    except ValueError: pass",
        "if y < y: pass",
    ],
)
def test_what_is_deliberate_or_harmless_is_left_alone(grader, body):
    assert notes(grader, body) == []


@pytest.mark.parametrize("examples_only", [True, False])
def test_a_failed_run_gives_the_shapes_and_marks_the_operator(grader, examples_only):
    report = grader.grade(EXERCISE, f"{HEAD}return X @ y", examples_only=examples_only)
    sentence = "On line 3, `X` has shape (3, 2) and `y` has shape (3,), which do not fit at `@`."
    assert report.feedback[1] == sentence
    assert (report.marks[1].line, report.marks[1].column, report.marks[1].end_column) == (3, 14, 15)


@pytest.mark.parametrize(
    ("body", "is_blamed"),
    [
        ("return np.mean((X.sum(axis=1, keepdims=True) - y) ** 2)", True),
        ("p = X @ np.ones((2, 1)); return np.mean((p - y) * (p - y))", True),
        ("return np.diag(X.sum(axis=1, keepdims=True) - y).mean()", False),
    ],
)
def test_a_report_blames_a_broadcast_only_if_the_case_passes_without_it(grader, body, is_blamed):
    report = grader.grade(EXERCISE, HEAD + body, examples_only=True)
    assert report.status == "wrong_answer"
    assert ("pairs every element" in report.feedback[0]) == is_blamed


def test_a_hidden_tests_shapes_are_never_told(grader):
    report = grader.grade(EXERCISE, RIGHT.replace("return", "if len(y) > 3: X[:, :2] @ y\n    return"))
    assert report.status == "error"
    assert str(MARK) not in report.model_dump_json()


def test_nothing_is_traced_for_a_right_answer(grader, monkeypatch):
    monkeypatch.setattr(shapes, "take_trace", None)
    assert grader.grade(EXERCISE, RIGHT.replace("axis=1)", "axis=1, keepdims=True).ravel()")).status == "accepted"
