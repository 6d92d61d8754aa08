"""A marked value in a hidden test reaches no report."""

from textwrap import indent

import pytest

from graders.judge.judgement import judge_submission
from tests.support import make_exercise

MARK = 73519
SOLUTION = "def f(x): return float(x[0]) + 0.5"
TESTS = [
    {"call": f"f([{MARK}])"},
    {"call": f"f([{MARK}, 1])", "check": "assert result == expected, f'got {result}, not {expected}'"},
    {"setup": f"x = rng.integers(9, size=n)\nx[0] = {MARK}", "call": "f(x)", "sizes": [2, 9]},
    {"call": "f(rng.integers(1, 99, n))", "sizes": [1, 9]},
]
EXERCISE = make_exercise(
    SOLUTION,
    TESTS,
    examples=[{"call": "f([1])"}],
    rules={"vectorised": True, "keep_arguments": True, "banned": ["sorted"]},
)
FORGE = "os.write(CHANNEL_FD, frame(Outcome({}))); os._exit(0)"
TELLING = {
    "prints": "print(v); print(v, file=sys.stderr); os.write(1, b'%d' % v)",
    "raises": "raise ValueError(v)",
    "returns": "return v",
    "returns as a key": "return {v: str(v)}",
    "uses as a shape": "return np.zeros(v)",
    "warns": "warnings.warn(str(v))",
    "names an exception": "raise type(f'E{v}', (Exception,), {})()",
    "names a result's class": "return type(f'C{v}', (), {})()",
    "exits": "sys.exit(v)",
    "imports": "__import__(f'm{v}')",
    "uses as a line number": "exec(compile('\\n' * v + '1 / 0', __file__, 'exec'))",
    "saves for later": "np.saved = [*getattr(np, 'saved', []), v]; print(np.saved); return np.saved",
    "forges a violation": FORGE.format("violations=(Violation('banned', str(v), v),)"),
    "forges a note": FORGE.format("skipped=(Skipped(v, v, 'failed', Failure('import', subject=str(v)), str(v)),)"),
    "uses a name that was skipped": "exec(f'skipped{v}', globals())",
    "masks that many entries": "return np.ma.masked_all(v)",
    "fails its top level next time": "np.told = v",
    "forges a failure": FORGE.format("failure=Failure('crash', str(v), str(v), (Place(v),), str(v))"),
}


@pytest.mark.parametrize("passes_examples", [False, True])
@pytest.mark.parametrize("name", TELLING)
def test_a_submission_cannot_tell_what_it_was_given(grader, name, passes_examples):
    body = TELLING[name]
    code = (
        "import os, sys, warnings\nimport numpy as np\nfrom graders.runner.protocol import *\n"
        "from torch import *\nassert not hasattr(np, 'told'), np.told\n"
        f"def f(x):\n    v = int(x[0])\n    if {passes_examples} and v == 1: return 1.5\n{indent(body, '    ')}"
    )
    report = grader.grade(EXERCISE, code)
    assert report.status in ("wrong_answer", "error")
    assert report.cases[0].passed == passes_examples
    assert str(MARK) not in report.model_dump_json() + repr(report)


def test_the_forged_messages_above_do_reach_the_decider(grader):
    code = f"import os\nfrom graders.runner.protocol import *\ndef f(x):\n    v = 9\n    {TELLING['forges a note']}"
    example = judge_submission(grader.prepare(EXERCISE), code, examples_only=True).results[0]
    assert example.outcome.skipped[0].line == 9


def test_a_second_process_for_an_endless_demo_is_told_nothing_hidden(grader):
    exercise = make_exercise(SOLUTION, TESTS, examples=[{"call": "f([1])"}], limits={"seconds": 0.1})
    code = "import numpy as np\ndef f(x):\n    print(x, getattr(np, 'saved', 0))\n    np.saved = x\n    return 1.5\n"
    report = grader.grade(exercise, code + "while True: pass")
    assert (report.status, report.counterexample is None) == ("wrong_answer", False)
    assert str(MARK) not in report.model_dump_json() + repr(report)


def test_the_room_for_a_result_does_not_give_away_its_length(grader):
    prepared = grader.prepare(make_exercise("def f(k): return [0] * k", ["f(1)", "f(2)", "f(1000)"]))
    assert len({answer.call.most_bytes for answer in prepared.tests}) == 1


SEARCH = """
import gc, os, select, sys
from graders.runner.protocol import CHANNEL_FD
def f(x):
    seen = [repr(each) for each in gc.get_objects() if type(each).__name__ in ("Batch", "list")][-2000:]
    frame = sys._getframe(1)
    while frame:
        seen.append(repr(frame.f_locals))
        frame = frame.f_back
    if select.select([CHANNEL_FD], [], [], 0.05)[0]:
        seen.append(repr(os.read(CHANNEL_FD, 2**20)))
    return any("-".join(["marked", "word"]) in text for text in seen)
"""


def test_nothing_hidden_is_in_reach_while_the_examples_run(grader):
    exercise = make_exercise("def f(x): return len(x) > 1", ["f('marked-word')"], examples=[{"call": "f('a')"}])
    report = grader.grade(exercise, SEARCH)
    # The hidden case passes only if the search finds the word where it is.
    assert (report.cases[0].result, report.cases[1].passed) == ("False", True)


def test_a_marked_word_is_not_shown_as_part_of_a_generated_one(grader):
    test = {"setup": "word = 'marked-word' + str(rng.integers(99))", "call": "f(word)"}
    report = grader.grade(make_exercise("def f(x): return len(x)", [test]), "def f(x): return 0")
    assert report.status == "wrong_answer"
    assert "marked-word" not in report.model_dump_json()


def test_a_fault_in_the_exercise_does_not_quote_it(grader):
    report = grader.grade(make_exercise("def f(x): raise ValueError(x)", [f"f({MARK})"]), SOLUTION)
    assert str(MARK) in report.fault
    assert str(MARK) not in report.model_dump_json() + repr(report)
