"""Where the search points, and what it says, on programs with known faults."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graders import Grade, Locate
from tests.support import make_exercise

SOFTMAX = """\
import numpy as np

def f(scores, labels):
    shifted = scores - scores.max(axis=1, keepdims=True)
    exps = np.exp(shifted)
    probs = exps / exps.sum(axis=1, keepdims=True)
    picked = probs[np.arange(len(labels)), labels]
    return float(-np.log(picked).mean())
"""
RANDOM = {"setup": "s, y = rng.normal(size=(n, 3)).round(2), rng.integers(3, size=n)", "call": "f(s, y)"}
ENTROPY = make_exercise(
    SOFTMAX,
    [RANDOM | {"sizes": [2, 5, 40]}],
    examples=[{"call": "f(np.array([[1.0, 2, 4], [0, 3, 1]]), np.array([0, 2]))"}],
)
SEARCH = """\
def f(x, seq):
    i = 0
    while i < len(seq) and seq[i] < x:
        i += 1
    return i
"""
POSITION = make_exercise(
    SEARCH,
    ["f(5, [1, 5, 10])", "f(42, [1, 5, 10])", "f(3, [])"],
    examples=[{"call": "f(7, [1, 5, 10])"}, {"call": "f(0, [2, 3])"}, {"call": "f(4, [1, 2, 3, 9])"}],
    counterexample=False,
)


def changed(code, *replacements):
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert code.count(old) == 1
        code = code.replace(old, new)
    return code


def marked(code, mark):
    assert mark.line == mark.end_line
    return code.split("\n")[mark.line - 1][mark.column - 1 : mark.end_column - 1]


@pytest.fixture
def locate(grader):
    return lambda code, exercise=ENTROPY, show_lines=True: grader.ask(Locate(exercise, code, show_lines))


@pytest.mark.parametrize(
    ("old", "new", "line", "text", "slip"),
    [
        ("exps.sum(axis=1", "exps.sum(axis=0", 6, "0", "axis"),
        ("-np.log", "np.log", 8, None, "sign"),
        ("exps / ", "shifted / ", 6, "shifted", "another variable"),
        ("exps.sum(axis=1, keepdims=True)", "exps.sum(axis=1)", 6, "exps.sum(axis=1)", "shape"),
        (").mean()", ").sum()", 8, "np.log(picked).sum", "another function"),
        ("np.exp(shifted)", "np.exp(shifted).T", 5, "np.exp(shifted).T", "transpose"),
        ("-np.log(picked)", "-picked", 8, "picked", "missing step"),
        ("    return float", "    float", 8, "float(-np.log(picked).mean())", "`return`"),
    ],
)
def test_one_slip_is_marked_named_and_mended(grader, locate, old, new, line, text, slip):
    code = changed(SOFTMAX, old, new)
    fault = locate(code)
    (mark,) = fault.marks
    assert (mark.line, slip in fault.slip) == (line, True)
    assert text in (None, marked(code, mark))
    assert mark.message.endswith(f"A change to line {line} alone passes every test.")
    assert grader.ask(Grade(ENTROPY, fault.repaired)).status == "accepted"


def test_a_value_that_no_small_edit_mends_is_found_by_a_transplant(locate):
    code = changed(SOFTMAX, "exps / exps.sum(axis=1, keepdims=True)", "np.tanh(exps / 3) * np.cos(0.2) + 0.01")
    fault = locate(code)
    assert fault.marks[0].message.startswith("`shifted` and `exps` are right. `probs` on line 6 is the first value")
    assert (fault.slip, fault.repaired) == (None, None)


def test_of_two_faults_the_first_comes_first(grader, locate):
    fault = locate(changed(SOFTMAX, "exps.sum(axis=1", "exps.sum(axis=0", ").mean()", ").sum()"))
    assert [mark.line for mark in fault.marks] == [6, 8]
    assert grader.ask(Grade(ENTROPY, fault.repaired)).status == "accepted"


def test_what_surrounds_the_function_moves_no_mark(locate):
    before = "%matplotlib inline\nimport torch  # é\n"
    code = before + changed(SOFTMAX, "exps / exps.sum(axis=1", "(π := exps) / exps.sum(axis=0") + "print(f(1))\n"
    (mark,) = locate(code).marks
    assert (mark.line, marked(code, mark)) == (8, "0")


def test_an_endless_loop_is_mended(locate):
    assert locate(changed(SEARCH, "i += 1", "i += 0"), POSITION).marks[0].line == 4


def test_a_hidden_case_has_a_say_only_where_it_may(locate):
    code = changed(SEARCH, "seq[i] < x", "seq[i] <= x")
    assert marked(code, locate(code, POSITION).marks[0]) == "seq[i] <= x"
    assert locate(code, POSITION, show_lines=False) is None
    message = locate(changed(SEARCH, "i = 0", "i = 1"), POSITION, show_lines=False).marks[0].message
    assert message.endswith("gives the right result on the examples and on every small input tried.")


def test_a_repair_that_still_breaks_a_rule_is_not_said_to_pass(locate):
    exercise = make_exercise(
        "def f(x): return round(x / 3, 2)", ["f(7)"], examples=[{"call": "f(1)"}], compare={"decimals": 2}
    )
    assert locate("def f(x): return x * 3", exercise).marks[0].message.endswith("gives the right values in every test.")


@pytest.mark.parametrize(
    "code", [SOFTMAX, "def f(:", "def f(scores, labels):\n    ...", "x = 1", "(" * 150 + ")" * 150]
)
def test_nothing_is_said_without_evidence(locate, code):
    assert locate(code) is None


def test_the_same_code_gets_the_same_marks_whatever_was_searched_before(grader, locate):
    code = changed(SOFTMAX, "scores - scores", "scores * scores", "-np.log", "np.log")
    fresh = make_exercise(
        SOFTMAX + "\n",
        [RANDOM | {"sizes": [2, 5, 40]}],
        examples=[dict(ENTROPY.spec.examples[0].model_dump(include={"call"}))],
        title="Again",
    )
    assert locate(code) == locate(code) == locate(code, fresh) is not None


@settings(max_examples=8)
@given(
    st.sampled_from(["0", "1", "<", "+=", "and", "len(seq)", "x:"]), st.sampled_from(["2", "-", "or", ">=", "i", "x"])
)
def test_whatever_is_said_to_pass_does(grader, old, new):
    code = SEARCH.replace(old, new + ":" * old.endswith(":"), 1)
    fault = grader.ask(Locate(POSITION, code, show_lines=True))
    says_it_passes = fault is not None and "passes every test" in fault.marks[0].message
    assert says_it_passes == bool(fault and fault.repaired and grader.ask(Grade(POSITION, fault.repaired)).score == 1)


def test_a_missing_last_step_is_marked_where_its_variable_is_made(locate):
    solution = "import numpy as np\ndef f(x):\n    sigmoid = 1 / (1 + np.exp(-x))\n    return sigmoid * x\n"
    exercise = make_exercise(solution, [{"call": "f(rng.normal(size=n).round(2))", "sizes": [2, 9]}])
    (mark,) = locate(changed(solution, "1 / (1 + np.exp(-x))", "1 + np.exp(-x)"), exercise).marks
    assert (mark.line, "is right" in mark.message) == (3, False)


def test_a_call_over_several_lines_is_marked_whole(locate):
    (mark,) = locate(
        changed(SOFTMAX, "exps.sum(axis=1, keepdims=True)", "np.sum(\n        exps,\n        axis=1,\n    )")
    ).marks
    assert (mark.line, mark.end_line) == (6, 9)


def test_a_very_long_program_is_not_searched(locate):
    assert locate(changed(SEARCH, "    return i\n", "    i = i + 0\n" * 200 + "    return i + 1\n"), POSITION) is None


def test_a_forged_recording_is_ignored(locate):
    forging = "    getattr(getattr(globals().get('__observe__'), '__self__', 0), '_counts', {})[9999] = -10**4\n"
    assert locate(changed(SEARCH, "    return i\n", f"{forging}    return i + 1\n"), POSITION).marks[0].line in (2, 6)


@pytest.mark.parametrize(
    ("body", "old", "new", "inputs"),
    [
        ("return [x for x in a] + b", "[x for x in a] + b", "b + [x for x in a]", "[3, 1, 4], [2, 7]"),
        ("return a[b] if b is not None else a", "b is not None", "b", "[3, 1, 4], 0"),
        ("return a[np.argsort(b)]", "a[np.argsort(b)]", "np.argsort(b)", "np.array([7, 5, 9]), np.array([3, 1, 2])"),
        ("return a[:b]", "[:b]", "[1:b + 1]", "[3, 1, 4, 7], 2"),
        ("return np.abs(a) / np.where(b == 0, 1, b)", "np.where(b == 0, 1, b)", "b", "[4, 3], np.array([2., 0])"),
        ("return a[~np.isnan(a)] * b", "~np.isnan(a)", "a != np.nan", "np.array([4, np.nan, 1]), 2"),
        ("return unit(a) @ unit(b).T", "unit(b)", "b", "np.array([[3., 4]]), np.array([[1., 2], [5, 1]])"),
    ],
)
def test_a_misunderstanding_that_one_edit_mends(grader, locate, body, old, new, inputs):
    right = f"import numpy as np\ndef unit(x): return x / abs(x).max()\ndef f(a, b):\n    {body}\n"
    call = f"f({inputs})"
    exercise = make_exercise(right, [call.replace("3", "6")], examples=[{"call": call}])
    fault = locate(changed(right, old, new), exercise)
    assert [mark.line for mark in fault.marks] == [4]
    assert grader.ask(Grade(exercise, fault.repaired)).status == "accepted"


def test_a_missing_term_deep_in_a_long_program_is_reached(grader, locate):
    padding = "".join(f"    s{at} = s{at - 1} * {at} + a.sum() / (1 + k)\n" for at in range(1, 12))
    right = f"import numpy as np\ndef f(a, k):\n    s0 = a.mean()\n{padding}    return (a * s11)[:k]\n"
    exercise = make_exercise(right, [{"call": "f(rng.normal(size=n).round(2), 2)", "sizes": [3, 9]}])
    fault = locate(changed(right, "[:k]", ""), exercise)
    assert [mark.line for mark in fault.marks] == [15]
    assert grader.ask(Grade(exercise, fault.repaired)).status == "accepted"


def test_an_expression_with_an_effect_is_not_screened_away(locate):
    right = "def f(a):\n    a, total = list(a), 0\n    while a:\n        total += a.pop() * 3\n    return total\n"
    exercise = make_exercise(right, ["f([5, 6])"], examples=[{"call": "f([1, 7, 2])"}])
    assert locate(changed(right, "* 3", "* 2"), exercise).marks[0].line == 4


def test_an_edit_may_use_a_variable_of_an_outer_function(locate):
    right = "def f(a, b):\n    def inner(x):\n        return x * b\n    return [inner(x) for x in a]\n"
    exercise = make_exercise(right, ["f([5, 6], 7)"], examples=[{"call": "f([1, 7, 2], 5)"}])
    assert locate(changed(right, "x * b", "x * x"), exercise).marks[0].line == 3


def test_a_branch_that_only_failing_inputs_take_is_marked(locate):
    right = "def f(x):\n    if x < 0:\n        return 7 * x**3 - 11\n    return x\n"
    exercise = make_exercise(right, [{"call": "f(int(rng.integers(-n, n)))", "sizes": [9, 50]}])
    (mark,) = locate(changed(right, "7 * x**3 - 11", "0"), exercise).marks
    assert mark.message == "Of the inputs tried, every one that fails reaches line 3, and none that passes does."


def test_where_several_functions_are_wrong_the_first_is_searched_alone(grader, locate):
    right = "def f(a):\n    return sum(a) - 7\ndef g(a):\n    return sorted(a)[1] * 13 + len(a) ** 3\n"
    calls = [{"call": f"{name}([4, 9, 2])"} for name in "fg"]
    exercise = make_exercise(right, ["f([1, 5])", "g([8, 3, 6, 1])"], examples=calls, entrypoint=["f", "g"])
    code = changed(right, "- 7", "+ 7", "return sorted(a)[1] * 13 + len(a) ** 3", "pass")
    assert locate(code, exercise).marks[0].message == "A change to line 2 alone passes every test that calls only `f`."
    marks = grader.ask(Grade(exercise, code)).marks
    assert (3, "`g`, on line 3, is still empty.") in [(mark.line, mark.message) for mark in marks]


def test_an_overflow_that_no_edit_mends_is_marked_where_it_happens(locate):
    right = "import numpy as np\ndef f(x):\n    y = x * 2\n    soft = np.logaddexp(y, 3 * y - 7)\n    return soft / 2\n"
    exercise = make_exercise(right, ["f(900.0)"], examples=[{"call": "f(1.5)"}], valid="x == 1.5")
    code = changed(right, "np.logaddexp(y, 3 * y - 7)", "np.log(np.exp(y) + np.exp(3 * y - 7))")
    (mark,) = locate(code, exercise).marks
    assert (marked(code, mark), "overflows" in mark.message) == ("np.exp(y)", True)
    assert locate(code, exercise, show_lines=False) is None


def test_a_value_is_not_called_the_first_that_is_off_if_its_helper_was_given_a_wrong_one(locate):
    helper = "def total(xs):\n    cubes = sorted(xs)\n    return sum(cubes)\n"
    right = helper + "def f(a):\n    return total(x**3 - 7 * x for x in a)\n"
    exercise = make_exercise(right, [{"call": "f(rng.integers(9, size=n).tolist())", "sizes": [3, 9]}])
    (mark,) = locate(changed(right, "x**3 - 7 * x", "x"), exercise).marks
    assert mark.line == 5 or "first value" not in mark.message
