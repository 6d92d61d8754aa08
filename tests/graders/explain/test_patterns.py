"""What is said of wrong values on exercises that list no mistakes, and what must not be said."""

import pytest

from tests.support import make_exercise

GENERATORS = [
    {"setup": "x = rng.normal(size=n).round(3)", "call": "f(x)", "sizes": [1, 7]},
    {"setup": "x = rng.uniform(1000, 9000, size=n).round(3)", "call": "f(x)", "sizes": [1, 7]},
]
SIZE = "abs(x).mean()"


def program(expression):
    return f"import numpy as np\n\ndef f(x):\n    x = np.asarray(x)\n    return {expression}\n"


@pytest.fixture
def told(grader):
    def feedback(right, wrong, *, examples_only=False, **fields):
        examples = [{"call": "f([0.5, -2.0])"}, {"call": "f([3.0, 1.0, 0.25])"}]
        exercise = make_exercise(program(right), GENERATORS, examples=examples, **fields)
        report = grader.grade(exercise, program(wrong), examples_only=examples_only)
        assert report.status == "wrong_answer"
        return "\n".join(report.feedback)

    return feedback


@pytest.mark.parametrize(
    ("right", "wrong", "phrase"),
    [
        (SIZE, f"2 * {SIZE}", "is 2 times the expected value"),
        (SIZE, f"{SIZE} / np.log(2)", "base-2"),
        (SIZE, f"-{SIZE}", "has the opposite sign"),
        (SIZE, f"{SIZE} + 1", "is 1 too high"),
        (SIZE, f"{SIZE} ** 2", "is the square of"),
        (SIZE, f"{SIZE} ** 0.5", "is the square root of"),
        (SIZE, f"1 - {SIZE}", "is 1 minus"),
        (SIZE, f"1 / {SIZE}", "is 1 divided by"),
        ("x", "abs(x)", "absolute value"),
        (SIZE, "abs(x).sum()", "as a sum is where a mean is wanted"),
        ("abs(x).sum()", SIZE, "divided by n"),
        ("x.var()", "x.var(ddof=1)", "dividing by n - 1 in place of n"),
        ("x.std()", "x.std(ddof=1)", "n - 1 in place of n under a root"),
        (SIZE, "0.0", "is always 0"),
        (SIZE, "1.25 if len(x) == 2 else 4.25 / 3", "one of the examples' answers"),
        (SIZE, f"round({SIZE}, 1)", "rounded to 1 decimal; no rounding is asked for"),
        (SIZE, "abs(x).clip(0, 50).mean()", "something that caps it"),
        (SIZE, "x.mean()", "sometimes negative"),
        (SIZE, f"{SIZE} + abs(np.sin(x[0]))", "too high wherever it is wrong"),
        (SIZE, "np.log(np.exp(abs(x))).mean()", "is infinite on some inputs"),
        (SIZE, "np.sqrt(x).mean() ** 2", "is NaN on some inputs"),
        ("x.cumsum()", "x.cumsum()[::-1]", "in reverse order"),
        ("x", "np.sort(x)", "in another order"),
        ("np.outer(x, x**2)", "np.outer(x**2, x)", "is the transpose"),
        ("np.stack([x, x, x**2, x**3])", "np.stack([x, x, x**2, x**3]).T", "is the transpose"),
        ("x, x.sum()", "x, -x.sum()", "part `[1]` of your result has the opposite sign"),
        ("x, x.sum()", "x, -x.sum()", "part `[0]` of your result is right."),
        ("x, x.sum()", "-x, -x.sum()", "each of the parts `[0]` and `[1]` of your result has the opposite sign"),
        ("x, x.sum()", "x", "That is part `[0]` alone"),
        ("x, x.sum()", "x.sum(), x", "in the opposite order"),
        (SIZE, f"{SIZE}, 4", "A comma in a `return` makes a tuple"),
    ],
)
def test_what_the_values_show_is_said(told, right, wrong, phrase):
    assert phrase in told(right, wrong)


def test_an_overflow_does_not_hide_another_fault(told):
    feedback = told(SIZE, "np.log10(np.exp(abs(x))).mean()")
    assert feedback.startswith("Where it is finite, your result is 0.4343 times")
    assert "is infinite on some inputs" in feedback


@pytest.mark.parametrize(
    ("wrong", "untrue"),
    [
        ("abs(x[0])", "combined"),
        (f"{SIZE} * (2 if len(x) < 4 else 3)", "times"),
        (f"{SIZE} * (-1 if x[0] > 0 else 1)", "opposite sign"),
        (f"{SIZE} * (2 if x[0] > 100 else 1)", "caps it"),
    ],
)
def test_a_pattern_that_holds_only_sometimes_is_not_claimed(told, wrong, untrue):
    assert untrue not in told(SIZE, wrong)


def test_a_run_claims_no_more_than_the_examples_show(told):
    assert told(SIZE, f"-{SIZE}", examples_only=True).startswith("On every example, your result has the opposite")


def test_inputs_that_raised_are_left_out_of_the_claim(told):
    assert told(SIZE, f"-{SIZE} + 0 * x[1]").startswith("On every input tried that gave a value, ")


SUMMED = {"message": "You summed.", "code": program("abs(x).sum()")}


def test_a_listed_mistake_is_known_beside_an_overflow(told):
    assert told(SIZE, "np.log(np.exp(abs(x))).sum()", mistakes=[SUMMED]).startswith("You summed.")


@pytest.mark.parametrize(
    "wrong",
    ["abs(x).sum() if len(x) < 4 else 0.0", "abs(x).sum() if len(x) == 1 or x[0] == 0.5 else np.nan"],
    ids=["differs on some inputs", "is finite on too few"],
)
def test_a_listed_mistake_is_not_named_on_a_partial_likeness(told, wrong):
    assert "You summed." not in told(SIZE, wrong, mistakes=[SUMMED])


def test_neither_of_two_mistakes_that_behave_alike_is_named(told):
    twin = {"message": "You multiplied by n.", "code": program(f"{SIZE} * len(x)")}
    assert "You " not in told(SIZE, "abs(x).sum()", mistakes=[SUMMED, twin])
