import pytest

from tests.support import make_exercise

STARTER = "def f(x, rate=0.1, verbose=False):\n    ...\n"
SOLUTION = STARTER.replace("...", "return x * rate")


@pytest.mark.parametrize(
    ("code", "remarks"),
    [
        (
            'def f(x, rate=0.1):\n    """Scales by rate."""\n    return x * 0.1',
            ["`f` never uses `rate`."],
        ),
        (
            "def f(x, rate: float = 1):\n    return x * rate",
            ["Your default for `rate` is 1, but in the starter code it is 0.1."],
        ),
        (
            "def f(x, rate=0.1, verbose=True):\n    return x + rate",
            ["Your default for `verbose` is True, but in the starter code it is False."],
        ),
        ("def f(x, rate=1e-1, verbose=False):\n    return x + rate", []),
        ("def f(x, rate=5):\n    ...\ndef f(x, rate=0.1):\n    return x + rate", []),
    ],
    ids=["ignored", "another default", "a bool", "the solution ignores it too", "defined twice"],
)
def test_parameters_are_compared_with_the_starter_code(grader, code, remarks):
    report = grader.grade(make_exercise(SOLUTION, ["f(2)", "f(2, 3)"], starter=STARTER), code)
    assert report.status == "wrong_answer"
    assert [each for each in report.feedback[:-1] if "is defined on line" not in each] == remarks
