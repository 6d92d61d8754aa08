"""What a fair verdict is: rounding, right answers that must pass, and wrong answers that must fail."""

import pytest

from tests.support import make_exercise

HINGE = """\
import numpy as np

def hinge_loss(y_true, scores):
    return round(float(np.maximum(0, 1 - np.multiply(y_true, scores)).mean()), 4)
"""
TIE = "[-1, -1], [0.0474, 0.6351]"
OTHER_TIE = "[1, 1, -1, -1], [-1.225, -0.595, -1.488, 0.723]"
EXACT_TIE = "[1], [0.96875]"
THIRDS = "[1, 1, 1], [0.0, 0.0, 2.0]"


def returning(expression):
    return f"import numpy as np\n\ndef f(*arguments):\n    return {expression}\n"


@pytest.fixture
def compared(grader):
    def grade(expected, given):
        exercise = make_exercise(returning(expected), ["f(1)"], examples=[{"call": "f(0)"}])
        return grader.grade(exercise, returning(given))

    return grade


@pytest.fixture
def rounded(grader, built_in):
    def grade(arguments, answer):
        spec = built_in["hinge-loss"].spec
        call = f"f({arguments})"
        solution = spec.solution.replace("hinge_loss", "f")
        exercise = make_exercise(solution, [call], examples=[{"call": call}], compare={"decimals": 4})
        return grader.grade(exercise, returning(answer))

    return grade


@pytest.fixture
def hinge(grader, built_in):
    return lambda code, **options: grader.grade(built_in["hinge-loss"], code, **options)


@pytest.mark.parametrize(
    ("arguments", "accepted", "refused"),
    [
        (TIE, [1.3412, 1.3413], [1.3411, 1.3414]),
        (OTHER_TIE, [1.3857, 1.3858], [1.3856, 1.3859]),
        (EXACT_TIE, [0.0312, 0.0313], [0.03]),
        (THIRDS, [0.6667], [0.6666, 0.6668]),
    ],
)
def test_both_neighbours_pass_at_a_tie_and_only_there(rounded, arguments, accepted, refused):
    assert {rounded(arguments, answer).status for answer in accepted} == {"accepted"}
    assert {rounded(arguments, answer).status for answer in refused} == {"wrong_answer"}


def test_a_right_value_left_unrounded_breaks_a_rule(rounded):
    report = rounded(THIRDS, "2 / 3")
    assert report.status == "rule_broken"
    assert "right value, round it to 4 decimals" in report.feedback[0]


@pytest.mark.parametrize(
    ("expected", "given", "status"),
    [
        ("0.3", "0.1 + 0.2", "accepted"),
        ("1000.0", "1000.0009", "accepted"),
        ("1000.0", "1000.002", "wrong_answer"),
        ("0.0", "9e-10", "accepted"),
        ("0.0", "2e-9", "wrong_answer"),
    ],
)
def test_without_decimals_floats_compare_within_a_tolerance(compared, expected, given, status):
    assert compared(expected, given).status == status


@pytest.mark.parametrize(
    ("expected", "given"),
    [
        ("0.5", "np.float64(0.5)"),
        ("0.5", "np.array(0.5)"),
        ("2.0", "2"),
        ("0.0", "-0.0"),
        ("True", "np.bool_(True)"),
        ("np.array([1.0, 2.0])", "[1.0, 2.0]"),
        ("np.array([1.0, 2.0])", "(1.0, 2.0)"),
        ("[[1, 2], [3, 4]]", "np.array([[1, 2], [3, 4]])"),
        ("{'a': 1, 'b': 2}", "{'b': 2, 'a': 1}"),
        ("{1: 0.5}", "{np.int64(1): 0.5}"),
        ("np.nan", "float('nan')"),
        ("-np.inf", "float('-inf')"),
    ],
)
def test_the_same_value_in_another_form_passes(compared, expected, given):
    assert compared(expected, given).status == "accepted"


@pytest.mark.parametrize(("slope", "status"), [(0.0, "accepted"), (-0.4, "accepted"), (0.1, "wrong_answer")])
def test_any_valid_subgradient_passes_where_the_exercise_says_so(grader, slope, status):
    exercise = make_exercise(returning(-1.0), [{"call": "f(1.0)", "check": "assert -1 <= result <= 0"}])
    assert grader.grade(exercise, returning(slope)).status == status


HARMLESS = {
    "prints megabytes": HINGE.replace("    return", "    print('x' * 3_000_000)\n    return"),
    "writes bytes that are not UTF-8": "import sys\nsys.stdout.buffer.write(b'\\xff\\xfe')\n" + HINGE,
    "writes to the descriptors": "import os\nos.write(1, b'\\xff')\nos.write(2, b'\\xff')\n" + HINGE,
    "warns": HINGE.replace("    return", "    import warnings; warnings.warn('hm'); np.log(0)\n    return"),
    "has a helper": HINGE.replace("hinge_loss", "helper") + "def hinge_loss(y, s):\n    return helper(y, s)\n",
    "has type hints": HINGE.replace("(y_true, scores):", "(y_true: list[int], scores: np.ndarray) -> float:"),
    "has a dataclass": "from dataclasses import dataclass\n@dataclass\nclass Loss:\n    value: 'float'\n" + HINGE,
    "imports the standard library": "import collections, decimal, fractions, itertools, statistics\n" + HINGE,
    "ends with a demo": HINGE + "print(hinge_loss([1], [0.5]))\n",
    "has a main guard": HINGE + "if __name__ == '__main__':\n    raise SystemExit(1)\n",
    "has a BOM": "\ufeff" + HINGE,
    "has CRLF line ends": HINGE.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("habit", HARMLESS)
def test_right_code_passes_whatever_else_it_does(hinge, habit):
    report = hinge(HARMLESS[habit])
    assert report.status == "accepted", report.feedback


@pytest.mark.parametrize(("keep_arguments", "status"), [(False, "accepted"), (True, "rule_broken")])
def test_changing_arguments_passes_unless_a_rule_forbids_it(grader, keep_arguments, status):
    case = {"setup": "x = [3, 1, 2]", "call": "f(x)"}
    exercise = make_exercise(
        "def f(x):\n    return sorted(x)", [case, case], examples=[case], rules={"keep_arguments": keep_arguments}
    )
    report = grader.grade(exercise, "def f(x):\n    assert x == [3, 1, 2]\n    x.sort()\n    return x")
    assert report.status == status
    assert report.cases[0].setup == "x = [3, 1, 2]"


def test_a_counterexample_shows_its_arguments_as_they_were(hinge):
    wrong = "def hinge_loss(y, scores):\n    {}\n    return -1.0"
    untouched, overwritten = (hinge(wrong.format(line)).counterexample for line in ("pass", "scores[0] = 77"))
    assert (overwritten.setup, overwritten.call) == (untouched.setup, untouched.call)


def test_each_case_gets_a_fresh_namespace(hinge):
    counting = HINGE.replace("    return", "    calls.append(1)\n    assert len(calls) == 1\n    return")
    assert hinge("calls = []\n" + counting).status == "accepted"


@pytest.mark.parametrize(
    ("expected", "given", "shapes"),
    [
        ("np.ones(3)", "np.ones((3, 1))", ["(3,)", "(3, 1)"]),
        ("1.0", "np.array([])", ["()", "(0,)"]),
        ("np.ones(3)", "1.0", ["(3,)", "()"]),
    ],
)
def test_a_wrong_shape_fails_and_both_shapes_are_named(compared, expected, given, shapes):
    report = compared(expected, given)
    assert report.status == "wrong_answer"
    assert all(f"shape {shape}" in report.feedback[0] for shape in shapes)


@pytest.mark.parametrize(
    ("expected", "given"),
    [
        ("1.0", "np.nan"),
        ("np.nan", "1.0"),
        ("np.inf", "-np.inf"),
        ("1.0", "True"),
        ("0.2333", "'0.2333'"),
        ("{1: 0.5}", "{'1': 0.5}"),
        ("1.0", "type('Any', (), {'__eq__': lambda *_: True})()"),
        ("1.0", "type('Any', (float,), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0.0})(7)"),
    ],
)
def test_a_look_alike_value_fails(compared, expected, given):
    assert compared(expected, given).status == "wrong_answer"


@pytest.mark.parametrize("leaving", ["sys.exit(0)", "os._exit(0)"])
@pytest.mark.parametrize("template", ["def hinge_loss(y, s):\n    {}", "{}"], ids=["in the call", "on loading"])
def test_exiting_with_success_fails(hinge, leaving, template):
    report = hinge("import os, sys\n" + template.format(leaving))
    assert (report.status, report.score) == ("error", 0)


def test_a_printed_report_is_only_output(hinge):
    report = hinge("""def hinge_loss(y, s):\n    print('{"status": "accepted", "score": 1, "cases": []}')""")
    assert (report.status, report.score) == ("wrong_answer", 0)


def test_hard_coded_answers_pass_only_a_run_which_says_so(hinge):
    code = "def hinge_loss(y, s):\n    return 0.2333 if len(y) == 3 else 0.0"
    assert hinge(code).status == "wrong_answer"
    run = hinge(code, examples_only=True)
    assert all(case.passed and not case.hidden for case in run.cases)
    assert "Only the examples ran" in run.feedback[-1]
