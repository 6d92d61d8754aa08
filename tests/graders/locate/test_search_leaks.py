"""Neither a hidden input nor a right program's values or text leave the search."""

import pytest

from graders import Locate
from graders.runner.protocol import TryTransplant, Vary
from graders.sandbox.process import Process
from tests.support import make_exercise

HIDDEN, INSIDE = 73519, 86243
SOLUTION = f"""
def f(x):
    secret_offset = x + {INSIDE}
    return secret_offset % 7 + x
"""
EXERCISE = make_exercise(SOLUTION, [f"f({HIDDEN})"], examples=[{"call": "f(1)"}, {"call": "f(2)"}, {"call": "f(30)"}])
TELLING = [
    "print(y)",
    "raise ValueError(y)",
    "raise type(f'E{y}', (Exception,), {})()",
    "sys.kept = [*getattr(sys, 'kept', []), y]; return sys.kept",
    "exec(compile('\\n' * y + '1 / 0', 'submission.py', 'exec'))",
    "os.write(3, b'%d' % y)",
    "__observe__(y, y)",
]


def telling(body):
    return f"import os, sys\ndef f(x):\n    y = x + 0\n    if y > 999:\n        {body}\n    return y % 7 + x\n"


@pytest.fixture
def sent(monkeypatch):
    """The steps that each process is sent."""
    by_process, run = {}, Process.run

    def noting(process, steps, seconds):
        by_process.setdefault(process, []).extend(steps)
        return run(process, steps, seconds)

    monkeypatch.setattr(Process, "run", noting)
    return by_process


@pytest.mark.parametrize("body", TELLING)
def test_a_submission_cannot_tell_what_the_search_gave_it(grader, body):
    fault = grader.ask(Locate(EXERCISE, telling(body), show_lines=True))
    told = fault.model_dump_json() if fault else ""
    assert [each for each in (str(HIDDEN), str(INSIDE)[:4], "secret_offset") if each in told] == []


@pytest.mark.parametrize("show_lines", [False, True])
def test_a_process_that_gets_answers_gets_nothing_hidden_and_does_nothing_else(grader, sent, show_lines):
    grader.ask(Locate(EXERCISE, SOLUTION))  # So that preparing it is not among what is sent.
    sent.clear()
    grader.ask(Locate(EXERCISE, telling("pass"), show_lines))
    given_answers = [steps for steps in sent.values() if any(isinstance(step, TryTransplant) for step in steps)]
    assert {type(step) for steps in given_answers for step in steps} == {Vary, TryTransplant}
    hidden = repr(HIDDEN.to_bytes(4, "little"))[2:-1]  # As marshalled code holds it.
    assert hidden not in repr(given_answers)
    assert hidden not in repr(list(sent.values())) or show_lines


def test_what_is_hidden_would_be_noticed(grader, sent):
    right_until_hidden = SOLUTION.replace("% 7 + x", "% 7 + x % 1000")
    assert grader.ask(Locate(EXERCISE, right_until_hidden, show_lines=True)).marks[0].line == 4
    assert repr(HIDDEN.to_bytes(4, "little"))[2:-1] in repr(list(sent.values()))
