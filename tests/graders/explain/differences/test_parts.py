"""Parts of a result: their names, and listed mistakes that are made in only some of them."""

import pytest

from tests.support import make_exercise

RIGHT = "return x * 2, x.sum(0), x.sum()"
STARTER = 'def f(x):\n    """Return (dX, dW, db), where x has shape (n, d)."""\n'
PAIR = 'def f(x):\n    """Return (a, b)."""\n'
AVERAGED = {"You averaged.": "return x * 2, x.mean(0), x.mean()"}


@pytest.mark.parametrize(
    "fields",
    [
        {"starter": STARTER},
        {"starter": "def f(x):\n    return dX, dW, db\n"},
        {"prompt": "Write `f(x)`, which returns the tuple\n`(dX, dW, db)`."},
    ],
)
def test_a_part_is_called_what_the_task_calls_it(graded, fields):
    report = graded(RIGHT, "return x * 2, -x.sum(0), x.sum()", **fields)
    assert report.feedback[:3] == [
        "On every input tried, `dW` in your result has the opposite sign.",
        "On every input tried, `dX` and `db` in your result are right.",
        "Example 1: for `dW[0]`, expected 8.0, but got -8.0.",
    ]
    assert [(grid.part, grid.name) for grid in report.cases[0].grids] == [("[1]", "dW")]


@pytest.mark.parametrize("docstring", ["Return (a, b).", "Return the (n, m, k) array and two more.", ""])
def test_no_name_comes_from_the_solution_or_from_a_list_of_something_else(graded, docstring):
    right = "secret, other, third = x * 2, x.sum(0), x.sum()\nreturn secret, other, third"
    report = graded(right, "return x, x.sum(0), x.sum()", starter=f'def f(x):\n    """{docstring}"""\n')
    assert "part `[0]` of your result" in report.feedback[0]
    assert "secret" not in report.model_dump_json()


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("1 / 3", "2 / 7", "expected 0.333333, but got 0.285714."),
        ("1e7 / 3", "1e7 / 7", "expected 3333333.3, but got 1428571.4."),
        ("1 + 1e-8", "1 + 3e-8", "expected 1.00000001, but got 1.00000003."),
        ("1", "1 + 3e-8", "expected 1, but got 1.00000003."),
        (
            "np.arange(50) / 3",
            "np.arange(50) / 3 + (np.arange(50) == 40)",
            "at `[40]`, expected 13.3333, but got 14.3333.",
        ),
    ],
)
def test_floats_have_the_digits_that_matter(graded, right, wrong, told):
    report = graded(f"return {right}", f"return {wrong}", compare={"rtol": 0, "atol": 1e-9})
    assert f"Example 1: {told}" in report.feedback


@pytest.mark.parametrize(
    "wrong",
    ["x * 2, x.sum(0), x.mean()", "x * 2, x.mean(0), x.sum()", "x * 3, x.mean(0), x.mean()"],
    ids=["in one part", "in the other", "beside another fault"],
)
def test_a_listed_mistake_is_known_by_the_parts_that_it_spoils(graded, wrong):
    mistakes = AVERAGED | {"You forgot the 2.": "return x, x.sum(0), x.sum()"}
    report = graded(RIGHT, f"return {wrong}", mistakes=mistakes, starter=STARTER)
    assert (report.diagnosed, report.feedback[0]) == (True, "You averaged.")


@pytest.mark.parametrize(
    ("wrong", "mistakes"),
    [
        ("x * 2, x.sum(0), x.mean() if len(x) < 4 else x.sum()", AVERAGED),
        ("x * 2, x.mean(0), x.max()", AVERAGED),
        ("x * 2, x.sum(0), x.mean()", AVERAGED | {"You mixed them up.": "return x, x.sum(0), x.mean()"}),
        ("x * 2, x.sum(0), x.mean()", {"Your `dW` is a mean.": AVERAGED["You averaged."]}),
        ("x * 2, x.sum(0), 0.0", {"You never update.": "return x * 2, 0 * x[0], 0.0"}),
    ],
    ids=["on some inputs", "otherwise wrong", "two fit", "about another part", "a constant"],
)
def test_a_likeness_that_proves_no_mistake_is_not_named(graded, wrong, mistakes):
    assert not graded(RIGHT, f"return {wrong}", mistakes=mistakes, starter=STARTER).diagnosed


def test_a_part_that_is_wrong_because_another_is_gets_no_diagnosis(graded):
    body = "v = np.sum(x) / {}\nreturn v, v / {}".format
    assert not graded(body(1, 1), body(2, 1), mistakes={"You halved the second.": body(1, 2)}, starter=PAIR).diagnosed


def test_half_of_a_swap_is_not_called_a_swap(graded):
    swapped = {"You swapped them.": "return x.max(), x.min()"}
    report = graded("return x.min(), x.max()", "return x.max(), x.max()", mistakes=swapped, starter=PAIR)
    assert not report.diagnosed
    assert report.feedback[0].startswith("On every input tried, `a` in your result is too high")


def two_functions(first, second):
    return f"def f(x):\n    return x.{first}()\ndef g(x):\n    return (x * x).{second}()\n"


@pytest.mark.parametrize("calls", [["f(x)", "g(x)"], ["f(x), g(x)"], ["f(x)", "g(x)", "f(x) + g(x)"]])
def test_a_listed_mistake_is_known_in_one_of_several_functions(grader, calls):
    tests = [{"setup": "x = rng.normal(size=n)", "call": call, "sizes": [2, 6]} for call in calls]
    mistakes = [{"message": "You summed.", "code": two_functions("sum", "sum")}]
    exercise = make_exercise(two_functions("mean", "mean"), tests, entrypoint=["f", "g"], mistakes=mistakes)
    assert grader.grade(exercise, two_functions("mean", "sum")).feedback[0] == "You summed."
    assert not grader.grade(exercise, two_functions("mean", "max")).diagnosed
