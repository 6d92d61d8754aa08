import pytest

from graders.explain.own_calls import try_call
from tests.support import make_exercise

SOURCE = "print('loading')\ndef helper(x):\n    return 1 / x\ndef f(x):\n    print('called')\n    return helper(x)\n"


@pytest.fixture(scope="module")
def launcher(grader):
    solution = "def only_in_the_solution():\n    pass\ndef f(x):\n    return x\n"
    return grader.prepare(make_exercise(solution, ["f(1)"], limits={"seconds": 0.2})).launcher


@pytest.mark.parametrize(
    ("call", "result"),
    [
        ("f(4)", "0.25"),
        ("  helper(2)  # any name of theirs", "0.5"),
        ("x = 2; [f(x * k) for k in (1, 2)]", "[0.5, 0.25]"),
        ("int(np.arange(4).sum())", "6"),
        ("x = 1", "None"),
        ("'{braces}'", "'{braces}'"),
    ],
)
def test_a_call_gives_its_last_value(launcher, call, result):
    tried = try_call(launcher, SOURCE, call)
    assert (tried.result, tried.problem) == (result, None)


def test_all_that_is_printed_is_shown(launcher):
    assert try_call(launcher, SOURCE, "f(1)").output == "loading\ncalled\n"


def test_an_error_is_marked_on_the_learners_line(launcher):
    tried = try_call(launcher, SOURCE, "f(0)")
    assert "ZeroDivisionError" in tried.problem
    assert [mark.line for mark in tried.marks] == [3]


@pytest.mark.parametrize(("call", "error"), [("f(", "SyntaxError"), ("only_in_the_solution()", "NameError")])
def test_a_fault_in_the_call_marks_no_line_of_the_code(launcher, call, error):
    tried = try_call(launcher, SOURCE, call)
    assert error in tried.problem
    assert tried.marks == []


def test_code_that_does_not_load_is_explained(launcher):
    assert [mark.line for mark in try_call(launcher, "x = 1\ndef f(:\n", "f(1)").marks] == [2]


def test_an_endless_call_is_stopped(launcher):
    tried = try_call(launcher, SOURCE, "while True: pass")
    assert (tried.result, bool(tried.problem)) == (None, True)


def test_a_large_result_is_cut_short(launcher):
    assert len(try_call(launcher, SOURCE, "list(range(5000))").result) < 10_000
