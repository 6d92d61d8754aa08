"""The feedback names the real cause, and puts it first."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.explain.code_text import without_prose
from graders.explain.evidence import disclose
from graders.judge.judgement import judge_submission
from tests.support import make_exercise

KEEP = {"rules": {"keep_arguments": True}}
TWICE = [
    {"setup": "x = rng.normal(size=(3, 2))", "call": call} for call in ("f(x)", "f(x), f(x)", "[f(x) for _ in 'ab']")
]


def test_a_changed_argument_that_spoils_a_later_call_breaks_the_rule(graded):
    report = graded("return 2 * x", "x *= 2\nreturn x", TWICE, **KEEP)
    assert report.status == "rule_broken"
    assert report.feedback[0].startswith("Your code changes its argument `x`")
    assert "`x = x.copy()`" in report.feedback[0]
    assert report.counterexample is None
    assert graded("return 2 * x", "x = x.copy()\nx *= 2\nreturn x", TWICE, **KEEP).status == "accepted"


@pytest.mark.parametrize("wrong", ["x *= 3\nreturn x", "x *= 2\nreturn x + (len(x) == 1)"])
def test_a_changed_argument_does_not_excuse_a_wrong_value(graded, wrong):
    assert graded("return 2 * x", wrong, TWICE, **KEEP).status == "wrong_answer"


@pytest.mark.parametrize("wrong", ["return None", "return [1]", "return 0.5"])
def test_code_that_returned_is_not_said_to_have_stopped(graded, wrong):
    case = {"call": "f(0)[1]"}
    report = graded("return 1, 2", wrong, [case], [case])
    assert report.status == "wrong_answer"
    assert report.feedback[0].startswith("Example 1: the test could not use what your code gave it")
    assert report.feedback[1] == "What your code gives back could not be used by the hidden test “Test 1”."
    assert "error" not in {case.failure for case in report.cases}


def test_a_call_that_does_not_fit_the_parameters_is_an_error(grader):
    exercise = make_exercise("def f(x, y=0): return x", ["f(1, y=2)"], examples=[{"call": "f(1, 2)"}])
    report = grader.grade(exercise, "def f(x): return x")
    assert report.status == "error"
    assert all("starter code" in sentence for sentence in report.feedback)


@pytest.mark.parametrize(
    ("code", "opening", "line"),
    [
        ("def f(x): return x\ndef f(x):\n    '''Fill in.'''\n    ...", "The later definition is empty", 2),
        ("def f(x): return x\n\ndef f(x: int) -> int: pass", "The later definition is empty", 3),
        ("def f(x): return x\ndef f(x):\n    if x: return 0\n    else: pass", "The later definition replaces", 2),
        ("def g(): return 1\ndef g(): ...\ndef f(x): return g()", "`g` is defined on line 1", 2),
        ("class A:\n  def g(s): return 1\n  def g(s): pass\ndef f(x): return A().g()", "`g` is defined on line 2", 3),
    ],
)
def test_a_second_definition_is_pointed_out(grader, code, opening, line):
    report = grader.grade(make_exercise("def f(x): return x", ["f(1)"]), code)
    assert opening in report.feedback[0]
    assert report.marks[0].line == line


@pytest.mark.parametrize(
    "code",
    [
        "'''\ndef f(x): ...\n'''",
        "class A:\n  def g(s): ...\nclass B:\n  def g(s): ...",
        "class A:\n  @property\n  def g(s): ...\n  @g.setter\n  def g(s, v): ...",
        "def a():\n  def g(): ...\ndef b():\n  def g(): ...",
    ],
)
def test_a_name_that_replaces_nothing_is_not_called_a_second_definition(grader, code):
    report = grader.grade(make_exercise("def f(x): return x", ["f(1)"]), f"{code}\ndef f(x): return 0")
    assert report.feedback == ["Your result is wrong on the hidden test “Test 1”."]


def test_a_function_that_only_a_hidden_test_misses_is_named(grader):
    exercise = make_exercise("def f(): return 1\ndef grad(): return 2", ["f()", "grad()"], entrypoint=["f", "grad"])
    feedback = grader.grade(exercise, "def f(): return 1\ndef grads(): return 2").feedback
    assert "rename it to `grad`" in feedback[0]
    assert "stopped" not in feedback[1]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("import torch", "Line 2 imports `torch`"),
        ("assert f(1) == 2", "raised AssertionError"),
        ("%matplotlib inline", "`%matplotlib inline` is a notebook command"),
        ("pip install numpy", "shell command"),
    ],
)
def test_skipped_code_gets_a_note_and_no_mark(grader, line, note):
    report = grader.grade(make_exercise("def f(x): return x", ["f(1)"]), f"def f(x): return x\n{line}")
    assert (report.status, report.marks) == ("accepted", [])
    assert report.feedback[1].startswith("Note: ")
    assert note in report.feedback[1]


def test_endless_recursion_is_blamed_on_the_call_that_repeats(grader):
    exercise = make_exercise("def f(x): return x", ["f(1)"], examples=[{"call": "f(2)"}])
    report = grader.grade(exercise, "def g(x): return x\ndef f(x):\n    return f(g(x))")
    assert "line 3 recurses without end, or too deeply: `f` is called" in report.feedback[0]


def test_evidence_holds_nothing_of_a_hidden_case_or_the_solution(grader):
    exercise = make_exercise("def f(x): return x + 24680", ["f(73519)"], examples=[{"call": "f(-24680)"}])
    code = "def f(x):\n    print(x)\n    raise ValueError(x)"
    executed = judge_submission(grader.prepare(exercise), code, examples_only=False)
    assert "73519" in repr(executed)
    evidence = repr(disclose(exercise.spec, code, executed, None, examples_only=False))
    assert "73519" not in evidence
    assert "x + 24680" not in evidence


@given(st.text("ab f#'\"\\\n"))
def test_blanking_prose_moves_no_code(source):
    code = without_prose(source)
    assert all(kept in (written, " ") for kept, written in zip(code, source, strict=True))
    assert code.count("\n") == source.count("\n")


def test_none_is_put_down_to_a_missing_return_only_where_it_is_no_answer(graded):
    forgetful = "if len(x) == 1:\n    return 1"
    assert "Every branch has to `return`" in graded("return len(x)", forgetful).feedback[0]
    assert "`return`" not in graded("return len(x) if len(x) != 5 else None", forgetful).feedback[0]
