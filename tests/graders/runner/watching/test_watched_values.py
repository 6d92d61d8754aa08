"""What a watched run shows, and that it stays bounded and tells nothing hidden."""

import json
from textwrap import dedent

import msgspec
import pytest

from graders import WatchCall
from graders.runner.protocol import Load, Watch
from graders.sandbox.process import Process
from tests.support import make_exercise

MARK = 73519
EXAMPLE = {"setup": "x = rng.integers(10**6, size=2)\n", "call": "f(x)"}
EXERCISE = make_exercise(f"def f(x): return sum(x) + 0 * {MARK}", [f"f([{MARK}])"], examples=[EXAMPLE])
BRIEF = make_exercise("def f(x): return x", ["f(1)"], limits={"seconds": 0.3, "memory_mb": 64})


@pytest.fixture
def watch(grader):
    return lambda code, call, exercise=EXERCISE: grader.ask(WatchCall(exercise, dedent(code).lstrip("\n"), call))


def made(one_pass):
    return [(value.line, value.name, value.glimpse) for value in one_pass.values]


def test_each_line_shows_the_name_shape_dtype_and_a_glimpse_of_what_it_made(watch):
    code = """
        import numpy as np
        def f(x, key=lambda v: v):
            m = np.outer(x, [1, 1 / 3])
            rows, _ = m.shape
            m[0] = np.nan
            if rows > 1:
                print("many")
            return m > 1
    """
    report = watch(code, "x = [1, 2]\nf(x)")
    (call,) = report.blocks[0].passes
    assert [(v.line, v.name, v.shape, v.dtype, v.glimpse) for v in call.values if v.name not in ("key", "_")] == [
        (2, "x", [2], "list", "[1, 2]"),
        (3, "m", [2, 2], "float64", "[[1.0, 0.3333], [2.0, 0.6667]]"),
        (4, "rows", None, "int", "2"),
        (5, "m", [2, 2], "float64", "[[nan, nan], [2.0, 0.6667]]"),
        (6, "if", None, "bool", "True"),
        (8, "return", [2, 2], "bool", "[[False, False], [True, False]]"),
    ]
    assert [value.cells for value in call.values if value.line == 5] == [[["nan", "nan"], ["2", "0.6667"]]]
    assert (report.result, report.output, report.problem) == ("[[False, False], [True, False]]", "many\n", None)


@pytest.mark.parametrize(
    ("value", "dtype", "shape", "glimpse", "rows"),
    [
        ("np.arange(100)", "int64", [100], "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, …]", 0),
        ("np.zeros((5, 50, 50), 'f4')", "float32", [5, 50, 50], None, 12),
        ("np.zeros((0, 3))", "float64", [0, 3], "[]", 0),
        ("np.array(2.5)", "float64", [], "2.5", 0),
        ("np.float64(1e-9)", "float64", None, "1e-09", 0),
        ("np.array(['a', 'b'])", "<U1", [2], "['a', 'b']", 0),
        ("np.ma.masked_equal([1, 2], 2)", "int64", [2], "[1, None]", 0),
        ("[[1, 2], [3, 4]]", "list", [2], "[[1, 2], [3, 4]]", 2),
        ("[[1], [2, 3]]", "list", [2], "[[1], [2, 3]]", 0),
        ("{(1, 2): {3}, frozenset([4]): 5}", "dict", [2], "{(1, 2): {3}, {4}: 5}", 0),
        ("10**5000", "int", None, "…", 0),
        ("'\\ud800'", "str", None, "'\\ud800'", 0),
        ("(v for v in [1])", "generator", None, "<generator>", 0),
        ("Node()", "Node", None, "{'weight': 1.5, 'me': <Node>}", 0),
        ("Broken()", "Broken", None, "<Broken>", 0),
    ],
)
def test_any_value_can_be_shown(watch, value, dtype, shape, glimpse, rows):
    code = """
        class Node:
            def __init__(self): self.weight, self.me = 1.5, self
        class Broken(list):
            def __len__(self): raise KeyError
        def f(x): return x
    """
    shown = watch(code, f"f({value})").blocks[-1].passes[0].values[0]
    assert (shown.dtype, shown.shape, shown.glimpse, len(shown.cells)) == (dtype, shape, glimpse or shown.glimpse, rows)


def test_values_are_filed_under_their_pass_and_a_helpers_call_under_its_caller(watch):
    code = """
        def double(v):
            return 2 * v
        def f(x):
            found = []
            for i in range(x):
                while len(found) < i:
                    found.append(double(i))
            else:
                last = double(9)
            return found
    """
    f, double, outer, *inner = watch(code, "f(3)").blocks
    assert [made(each) for each in outer.passes] == [[(5, "i", str(i))] for i in range(3)]
    assert [(each.parent, each.count) for each in inner] == [
        (p.id, n) for p, n in zip(outer.passes, (0, 1, 1), strict=True)
    ]
    assert made(inner[2].passes[0]) == [(6, "while", "True"), (7, "found", "[2, 4]")]
    assert [each.caller for each in double.passes] == [inner[1].passes[0].id, inner[2].passes[0].id, f.passes[0].id]
    assert made(f.passes[0]) == [(3, "x", "3"), (4, "found", "[]"), (9, "last", "18"), (10, "return", "[2, 4]")]


def test_a_generator_is_one_call_however_often_it_is_resumed(watch):
    code = "def f(x):\n    for i in range(x):\n        yield i\ndef g():\n    for v in f(3):\n        w = v\n"
    assert [block.count for block in watch(code, "g()").blocks] == [1, 1, 3, 3]


def test_a_long_loop_keeps_its_first_passes_its_last_and_some_between(watch):
    loop = watch("def f(x):\n    for i in range(x):\n        y = i\n", "f(1001)").blocks[1]
    numbers = [each.number for each in loop.passes]
    assert (loop.count, numbers[:16], numbers[-3:]) == (1001, [*range(1, 17)], [992, 1000, 1001])
    assert all(made(each)[1] == (3, "y", str(each.number - 1)) for each in loop.passes)


def test_nested_loops_of_matrices_stay_within_the_limit(watch):
    loops = "".join(f"{' ' * depth}for i{depth} in range(20):\n" for depth in (1, 2, 3))
    report = watch(f"import numpy as np\ndef f(x):\n{loops}    m = x / 7\n return 1", "f(-rng.random((30, 30)))")
    assert (report.result, report.blocks[1].count) == ("1", 20)
    assert len(report.model_dump_json()) < 2**20


def test_long_texts_in_a_long_loop_stay_within_the_limit(watch):
    report = watch("def f(x):\n    for i in range(64):\n" + "        y = x\n" * 36, "f('𝛽' * 999)")
    assert (report.problem, report.blocks[1].passes[-1].number) == (None, 64)


def test_a_run_that_raises_shows_what_it_made_and_the_call_that_failed(watch):
    code = "def f(x):\n    if x == 0:\n        return 0\n    f(x - 1)\n    y = 1 / (x - 299)\n"
    report = watch(code, "f(300)")
    (stopped,) = [each for each in report.blocks[0].passes if each.id in report.stopped_in]
    assert (made(stopped)[0], report.line, report.result) == ((1, "x", "299"), 5, None)
    assert "ZeroDivisionError" in report.problem


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("while True:\n  x += 1", "stopped after 0.3 s"),
        ("while True:\n  try:\n   while True: x += 1\n  except: pass", "stopped after 0.3 s"),
        ("while True:\n  __import__('time').sleep(1)", "stopped after 0.3 s"),
        ("return sum(1 for _ in iter(int, 1))", "stopped after 0.3 s"),
        ("return f(x + 1)", "recurses without end"),
        ("y = [bytes(10**7) for _ in range(99)]", "ran out of memory"),
        ("exit()", "exits"),
    ],
)
def test_a_run_that_never_ends_shows_what_it_made_until_then(watch, body, problem):
    report = watch(f"def f(x):\n {body}\n", "f(1)", BRIEF)
    assert problem in report.problem
    assert made(report.blocks[0].passes[0])[0] == (1, "x", "1")
    assert report.stopped_in


def test_a_notebooks_surroundings_are_neither_shown_nor_in_the_way(watch):
    code = """
        %matplotlib inline
        import seaborn
        SCALE = 3
        def f(x):
            import matplotlib.pyplot as plt
            %time 1
            return SCALE * x
        print(f(100))
        while True: pass
    """
    report = watch(code, "f(2)", BRIEF)
    assert [made(each) for each in report.blocks[0].passes] == [[(4, "x", "2"), (7, "return", "6")]]


@pytest.mark.parametrize(
    ("code", "call", "problem"),
    [
        (f"def f(x): return x{' + 1' * 600}", "f(1)", "too deeply to be watched"),
        ("def f(x:", "f(1)", "Line 1"),
        ("def g(): pass", "f(1)", "`f`"),
        ("def f(x): pass", "f(", "SyntaxError"),
    ],
)
def test_what_does_not_start_says_why(watch, code, call, problem):
    assert problem in watch(code, call).problem


def test_an_example_draws_the_same_numbers_as_on_run(grader, watch):
    code = "def f(x): return x"
    (case,) = grader.grade(EXERCISE, code, examples_only=True).cases
    assert f"array({watch(code, case.setup + chr(10) + case.call).result})" == case.result


def test_the_process_is_sent_only_the_code_and_the_call(watch, monkeypatch):
    sent, run = [], Process.run
    monkeypatch.setattr(Process, "run", lambda self, steps, seconds: sent.extend(steps) or run(self, steps, seconds))
    for call in ("f([1])", f"{EXAMPLE['setup']}f(x)"):
        assert str(MARK) not in watch("def f(x): return x", call).model_dump_json()
    assert [type(step) for step in sent] == [Load, Watch] * 2
    assert not any(mark in msgspec.msgpack.encode(sent) for mark in (b"%d" % MARK, MARK.to_bytes(4, "little")))


VALUE = {
    "line": 1,
    "name": "x",
    "dtype": "int",
    "shape": None,
    "is_array": False,
    "glimpse": "1",
    "cells": [],
    "table": "",
}
SPANS = dict.fromkeys(("operator", "left", "right"), (1, 0, 1, 10**9))
OPERATION = {"kind": "column_with_vector", "rule": "product", "left_shape": [], "right_shape": [], **SPANS}


def with_value(**changes):
    passes = [{"id": 0, "number": 1, "caller": 0, "values": [VALUE | changes]}]
    block = {"kind": "loop", "name": "", "line": 1, "last_line": 1, "parent": 0, "count": 0, "passes": passes}
    return {"blocks": [block]}


def forging(value):
    return (
        "import os, msgspec\nfrom graders.runner.protocol import *\nfrom graders.values import codec\n"
        f"def f(x):\n    os.write(CHANNEL_FD, frame(Outcome(codec.encode({value})))); os._exit(0)"
    )


@pytest.mark.parametrize(
    "trace",
    [
        with_value(line=99),
        with_value(glimpse="x" * 201),
        with_value(shape=[-1]),
        with_value(cells=[["1"] * 13]),
        {"operations": [OPERATION] * 6},
        {"operations": [OPERATION | {"left": (0, 1, 1, 1)}]},
        {"failure": ["no such kind"]},
        [],
    ],
)
def test_a_forged_trace_outside_the_limits_is_refused(watch, trace):
    report = watch(forging(f"msgspec.msgpack.encode({trace!r})"), "f(1)")
    assert (report.blocks, report.shapes) == ([], [])
    assert "not a trace" in report.problem


@pytest.mark.parametrize(
    "value", ["None", "'text'", "b'\\x81\\xa1a' + b'\\x91' * 10**5", "b'x' * 2**21", "[1] * 10**5"]
)
def test_a_reply_that_is_no_trace_is_refused(watch, value):
    assert "crashed" in watch(forging(value), "f(1)").problem


def test_a_forged_trace_within_the_limits_is_only_data(watch):
    trace = with_value(glimpse="<script>") | {"operations": [OPERATION]}
    report = watch(forging(f"msgspec.msgpack.encode({trace!r})"), "f(1)")
    assert json.loads(report.model_dump_json())["blocks"] == trace["blocks"]


def test_the_catalogues_solutions_can_be_watched(grader, built_in):
    for exercise in [*built_in.values()][::6]:
        example = exercise.spec.examples[0]
        report = grader.ask(WatchCall(exercise, exercise.spec.solution, f"{example.setup}\n{example.call}"))
        assert (report.problem, bool(report.blocks), report.shapes) == (None, True, []), exercise.id
