"""A marked value in a hidden test reaches no report."""

from textwrap import indent

import numpy as np
import pytest

from graders import Grade
from graders.judge.derived_inputs import derived_inputs
from graders.judge.judgement import judge_submission
from graders.report import Mark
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
LITERAL = make_exercise(SOLUTION, [f"f([{MARK}])", f"f([{MARK}, 2, 0])"], examples=[{"call": "f([1])"}])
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


@pytest.mark.parametrize("exercise", [EXERCISE, LITERAL], ids=["drawn", "derived"])
@pytest.mark.parametrize("passes_examples", [False, True])
@pytest.mark.parametrize("name", TELLING)
def test_a_submission_cannot_tell_what_it_was_given(grader, name, passes_examples, exercise):
    body = TELLING[name]
    code = (
        "import os, sys, warnings\nimport numpy as np\nfrom graders.runner.protocol import *\n"
        "from torch import *\nassert not hasattr(np, 'told'), np.told\n"
        f"def f(x):\n    v = int(x[0])\n    if {passes_examples} and v == 1: return 1.5\n{indent(body, '    ')}"
    )
    report = grader.ask(Grade(exercise, code, show_lines=True))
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


def stopped_on_hidden(grader, body, **options):
    """The report on code that is right but for the hidden input, where line 5 runs `body`."""
    exercise = make_exercise(SOLUTION, [f"f([{MARK}])"] * 2, examples=[{"call": "f([1])"}], limits={"seconds": 0.1})
    code = (
        "import os\nfrom graders.runner.protocol import *\ndef f(x):\n"
        f"    if x[0] % 1000 == {MARK % 1000}:\n        {body}\n\n    return x[0] + 0.5\n"
    )
    return grader.ask(Grade(exercise, code, **options))


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return {}[x[0]]", "line 5 raised KeyError"),
        ("raise type('Own', (KeyError,), {})(x)", "line 5 raised an error"),
        ("while True: x = [x[0]]", "your code was at line 5 when it ran out of time"),
        ("bytearray(10**12)", "your code was at line 5 when it ran out of memory"),
        (FORGE.format("failure=Failure('exception', 'print', 'm', (Place(5, 7, 'g'),))"), "line 5 raised an error"),
    ],
)
def test_a_hidden_error_gives_one_line_and_a_built_in_name_only_where_allowed(grader, body, told):
    public, private = (stopped_on_hidden(grader, body, show_lines=allowed) for allowed in (True, False))
    sentence = f"On the hidden test “Test 1”, {told}."
    assert public.marks == [Mark(line=5, message=sentence)]
    assert public.model_dump() == private.model_dump() | {
        "feedback": [*private.feedback, sentence],
        "marks": public.model_dump()["marks"],
    }
    assert not private.marks
    assert "line" not in " ".join(private.feedback)


@pytest.mark.parametrize("line", [0, 6, 9])
def test_a_line_that_holds_no_code_is_not_given(grader, line):
    body = FORGE.format(f"failure=Failure('exception', 'KeyError', places=(Place({line}),))")
    report = stopped_on_hidden(grader, body, show_lines=True)
    assert (report.status, report.marks) == ("error", [])


def test_lines_are_withheld_unless_the_request_allows_them(grader):
    assert not stopped_on_hidden(grader, "1 / 0").marks


@pytest.mark.parametrize(("field", "allowed"), [(None, [False, True]), (True, [True, True]), (False, [False, False])])
def test_an_author_decides_on_lines_or_else_being_public_does(field, allowed):
    spec = make_exercise(SOLUTION, TESTS, **({} if field is None else {"show_lines": field})).spec
    assert [spec.shows_lines(is_public=is_public) for is_public in (False, True)] == allowed


def derived_calls(grader, solution, example, tests):
    exercise = make_exercise(solution, tests, examples=[{"call": example}])
    return [answer.case.call for answer in derived_inputs(grader.prepare(exercise))]


def test_no_derived_input_holds_a_hidden_value(grader):
    tests = ["f([737, -737], 'zq')", "f([], 'q')", "f([0], '')"]
    calls = derived_calls(grader, "def f(x, word): return len(x)", "f([1, 2, 3], 'ab')", tests)
    assert len(calls) > 20
    assert not [call for call in calls if "737" in call or "q" in call]


def test_no_derived_input_is_a_hidden_one_in_any_container(grader):
    tests = ["f(())", "f([1])", "f(np.array([1.0, 1.0]))", "[f([2, 1]), f([1, 2])]"]
    calls = derived_calls(grader, "def f(x): return len(x)", "f([1, 2, 2])", tests)
    shown = [eval(call, {"f": list, "np": np}) for call in calls]
    assert [2] in shown or [2, 2] in shown
    assert not [x for x in shown if x in ([], [1], [1, 1], [2, 1], [1, 2])]


def test_a_gap_among_derived_inputs_is_no_proof_of_a_hidden_one(grader):
    calls = derived_calls(grader, "def f(k): return k", "f(10)", ["f(-20)", "f(20)", "f(0)", "f(7)"])
    missing = {k for k in range(-11, 12) if f"f({k})" not in calls} - {0, 10}
    assert len(calls) > 10
    assert missing > {7}


def test_derived_inputs_run_where_no_hidden_input_has_been(grader):
    code = "import numpy as np\ndef f(x):\n    np.saved = [*getattr(np, 'saved', []), x]\n    print(np.saved)\n"
    report = grader.grade(LITERAL, code + "    return 1.5")
    assert report.counterexample.output
    assert str(MARK) not in report.model_dump_json()
