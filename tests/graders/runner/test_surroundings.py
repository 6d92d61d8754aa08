"""What surrounds a right function never costs the verdict, and what it needs is never passed over in silence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graders.judge import verdict
from graders.judge.judgement import judge_submission
from tests.support import make_exercise

RIGHT = "import numpy as np\ndef f(x):\n    return max(np.sum(x), 0)\n"
EXERCISE = make_exercise(
    RIGHT,
    ["f([5, -9])", {"call": "f(rng.normal(size=n))", "sizes": [2, 3, 4, 5, 6, 7, 8, 9]}],
    examples=[{"call": "f([1, 2])"}],
    rules={"banned": ["np.mean", "np.matmul"], "keep_arguments": True, "vectorised": True},
    limits={"seconds": 0.3, "memory_mb": 64},
)


@pytest.fixture
def run(grader):
    return lambda code: judge_submission(grader.prepare(EXERCISE), code, examples_only=False)


def notes(ran):
    return [(note.line, note.cause.kind if note.cause else note.reason) for note in ran.loaded.skipped]


# Each follows the function, so it starts on line 4.
QUICK = {
    "import torch": [(4, "import")],
    "import torch, math\nmath.sqrt(2)": [(4, "import")],
    "from sklearn.metrics import f, g": [(4, "import")],
    "from pylab import *\nplot([1])": [(4, "import")],
    "import matplotlib.pyplot as plt\naxes = plt.gca()\naxes.plot([f([1])])": [(4, "import")],
    "assert f([1]) == 2": [(4, "exception")],
    "import sys\nsys.exit(0)": [(5, "exit")],
    "import unittest\nunittest.main()": [(5, "exit")],
    "print(f(input()))": [(4, "input")],
    "import sys\nprint(sys.stdin.buffer.read())": [(5, "input")],
    "breakpoint()": [(4, "breakpoint")],
    "get_ipython().system('ls')": [(4, "exception")],
    "%matplotlib inline\n!pip install it's\nf?": [(4, "magic"), (5, "magic"), (6, "magic")],
    "for i in [1]:\n    %time f([i])": [(5, "magic")],
    "assert f([2]) == np.mean([2])": [(4, "banned")],
    "print(np.ones(2).mean())": [(4, "banned")],
    "def test():\n    assert np.ones(2) @ np.ones(2)": [(5, "banned")],
    "f = f([1])": [(4, "overwrites")],
    "max = 3\nnp = 4": [(4, "overwrites"), (5, "overwrites")],
    "del f": [(4, "overwrites")],
    "max = np.mean([1])": [(4, "overwrites")],
    "!{sys.executable} -m pip list\nls -la data/": [(4, "magic"), (5, "magic")],
    "%%bash\nls *.csv | wc -l $1\n": [(4, "magic"), (5, "magic")],
    ">>> f([1])\n1": [(4, "syntax")],
    "await f([1])": [(4, "syntax")],
    "from __future__ import annotations\ndef g(x: Later): ...": [],
    "def g(): g()\ng()": [(5, "recursion")],
    "display(f([1]))\nhelp(f)": [],
    "x = [3, 1]\ndef test(x): x.sort()\ntest(x)": [],
    "import sys\ninput = sys.stdin.buffer.readline": [],
    "import sys\nsys.stdout.close()": [],
    "if __name__ == '__main__':\n    import torch": [],
}
SLOW = {
    "import time\ntime.sleep(0.2)": [(5, "slow")],
    "import time\nstart = time.process_time()\nwhile time.process_time() < start + 0.2: f([1])": [(6, "slow")],
    "while True: f([1])": [(4, "timeout")],
    "while True:\n    try: input()\n    except: pass": [(4, "timeout")],
    "def fib(n): return n < 2 or fib(n - 1) + fib(n - 2)\nfib(99)": [(5, "timeout")],
    "import time\ntime.sleep(5)": [(5, "timeout")],
    "kept = [np.ones(10**6) for _ in range(99)]": [(4, "memory")],
    "import os\nos._exit(0)": [(5, "exit")],
}


@pytest.mark.parametrize(("demo", "noted"), (QUICK | SLOW).items())
def test_a_right_function_is_accepted_with_a_note(run, demo, noted):
    ran = run(RIGHT + demo)
    assert (verdict.status(ran), notes(ran)) == ("accepted", noted)
    assert not any(note.used for note in ran.loaded.skipped if "import f" not in demo)


@settings(max_examples=40)
@given(demos=st.lists(st.sampled_from(list(QUICK)), min_size=2, max_size=5), is_right=st.booleans())
def test_no_mix_of_surroundings_changes_a_verdict(grader, demos, is_right):
    code = (RIGHT if is_right else RIGHT.replace("0)", "1)")) + "\n".join(demos)
    assert grader.grade(EXERCISE, code).status == ("accepted" if is_right else "wrong_answer")


@pytest.mark.parametrize(
    "code",
    [
        "def f(x):\n    import torch, math\n    return max(math.fsum(x), 0)",
        "import torch\ndef f(x: torch.Tensor) -> torch.Tensor:\n    return max(sum(x), 0)",
        "import pylab\ndef f(x, show=False):\n    if show: pylab.plot(x)\n    return max(sum(x), 0)",
        "def f(x):\n    try: import torch; return -1\n    except ImportError: return max(sum(x), 0)",
        "def f(x):\n    import torch\n    return max(sum(x), 0)\nf = 0.5",
        "def has():\n    import torch\ndef f(x):\n    try: has()\n    except ImportError: return max(sum(x), 0)",
        "if True:\n    import torch\n    LEAST = 0\ndef f(x): return max(sum(x), LEAST)",
        "import numpy as np\ndef f(x): return max(sum(x), np.exp(-999.0))\nnp.seterr(all='raise')",
        "import numpy as np\nnp.seterr(all='raise')\ndef f(x):\n    try: np.exp(999.0)\n"
        "    except FloatingPointError: return max(sum(x), 0)",
        "def f(x):\n    return min if sum(x) < 0 else sum(x)\nmin = 0",
        "def f(x):\n    return max(sum(x), LEAST)\nassert False\nLEAST = 0",
        "import sys\nsys.setrecursionlimit(3000)\ndef g(k): return k and g(k - 1)\n"
        "def f(x): return max(sum(x), g(2000))\nwhile True: pass",
    ],
)
def test_the_graded_code_keeps_its_meaning(run, code):
    assert verdict.status(run(code)) == "accepted"


@pytest.mark.parametrize(
    ("code", "kind", "line", "wanted"),
    [
        ("import torch\ndef f(x):\n    return torch.sum(x)", "import", 1, "torch"),
        ("def f(x):\n    import torch\n    return torch.sum(x)", "import", 2, "torch"),
        ("from torch import *\ndef f(x):\n    return relu(x)", "import", 1, "relu"),
        ("import torch\nZERO = torch.zeros(1)\ndef f(x):\n    return ZERO", "import", 1, "ZERO"),
        ("import numba\n@numba.njit\ndef f(x):\n    return 0", "import", 1, "f"),
        ("def fill():\n    global T\n    T = 1 / 0\nfill()\ndef f(x):\n    return T", "exception", 3, "T"),
        ("def f(x): return max(sum(x), 0)\nimport numba\n@numba.njit\ndef f(x): return 0", "import", 2, "f"),
        ("def f(x):\n    import pdb; pdb.set_trace()\n    return x", "breakpoint", 2, ""),
        ("T = input()\ndef f(x):\n    return T", "input", 1, "T"),
        ("%time T = 0\ndef f(x):\n    return T", "syntax", 1, "T"),
        ("T = 0\nwhile True: T += 1\ndef f(x):\n    return T", "timeout", 2, ""),
        ("def f(x):\n    y = x\n    breakpoint()\n    return y", "breakpoint", 3, ""),
    ],
)
def test_code_that_needs_what_failed_is_told_the_original_cause(run, code, kind, line, wanted):
    ran = run(code)
    failure = ran.loaded.failure or ran.results[0].failure
    assert (failure.kind, failure.places[-1].line, failure.wanted) == (kind, line, wanted)


@pytest.mark.parametrize(
    ("first", "rest", "status", "note"),
    [
        (0, "for LEAST in (1, 2): print(f([1]))", "accepted", "Its earlier meaning was graded"),
        (0, "LEAST = 50\nprint(f([1]))", "accepted", "Its earlier meaning was graded"),
        (1, "LEAST = 0\nprint(f([1]))", "accepted", "cases passed"),
        (1, "LEAST = 2\nprint(f([1]))", "wrong_answer", "line 3 gives `LEAST` a new value"),
        (0, "LEAST += 1", "wrong_answer", "hidden test"),
    ],
)
def test_a_demo_may_try_other_values_of_a_constant(grader, first, rest, status, note):
    report = grader.grade(EXERCISE, f"LEAST = {first}\ndef f(x): return max(sum(x), LEAST)\n{rest}")
    assert report.status == status
    assert note in report.feedback[-1]


@pytest.mark.parametrize("filling", ["count = fill(T)", "row = T\nrow[0] = fill([1])"])
def test_a_slow_statement_that_fills_a_table_is_kept(run, filling):
    fill = "import time\ndef fill(table):\n    time.sleep(0.025)\n    table[0] = 0\n    return 0\n"
    ran = run(f"{fill}T = [9]\n{filling}\ndef f(x): return max(sum(x), T[0])")
    assert (verdict.status(ran), notes(ran)) == ("accepted", [])


def test_many_quick_demos_do_not_add_up_to_a_time_limit(run):
    demo = "import time\ndef demo():\n    end = time.process_time() + 0.01\n    while time.process_time() < end: pass\n"
    assert verdict.status(run(RIGHT + demo + "demo()\n" * 27)) == "accepted"


def test_a_half_built_table_is_pointed_out(run):
    ran = run("T = {}\nT['least'] = 1 / 0\ndef f(x):\n    return T['least']")
    assert [(note.line, note.used) for note in ran.loaded.skipped] == [(2, "T")]


@pytest.mark.parametrize(
    "table",
    [
        "T = [np.mean([0])]",
        "T = [np.zeros(1).mean()]",
        "T = [np.zeros(1) @ np.zeros(1)]",
        "mean = np.mean([0])\nT = [mean]",
        "T = []\nfor i in [0]: T.append(np.mean([i]))",
        "def least(value=np.mean([0])): return value\nT = [least()]",
        "T = [0]\ndef fill(): T[0] = np.mean([0])\nfill()",
    ],
)
def test_a_banned_call_that_feeds_the_function_is_a_violation(run, table):
    ran = run(f"import numpy as np\n{table}\ndef f(x):\n    return max(sum(x), T[0])")
    assert (verdict.status(ran), notes(ran)) == ("rule_broken", [])


def test_a_banned_call_that_was_excused_gives_the_function_nothing(run):
    code = "import numpy as np\nT = [9]\nalias = T\nalias[0] = np.mean([0])\ndef f(x): return max(sum(x), T[0])"
    assert verdict.score(run(code)) < 1


@pytest.mark.parametrize(
    "change",
    [
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer)",
        "sys.stdout = io.TextIOWrapper(sys.stdout.detach())",
        "sys.stdout = io.StringIO()",
        "sys.stdout = None",
        "sys.stdout.close()",
        "sys.stdout = sys.__stdout__",
    ],
)
def test_what_the_function_prints_is_shown_whatever_became_of_stdout(run, change):
    ran = run(f"import io, sys\n{change}\ndef f(x):\n    display(x)\n    return max(sum(x), 0)")
    assert (verdict.status(ran), ran.results[0].outcome.output) == ("accepted", "[1, 2]\n")


def test_an_exercises_own_solution_is_not_forgiven(grader):
    assert "does not load" in grader.grade(make_exercise(RIGHT + "assert False", ["f([1])"]), RIGHT).fault


def test_a_missing_function_fails_only_its_own_cases(grader):
    solution = "def f(): return 1\ndef g(): return 2\ndef round(x): return x"
    exercise = make_exercise(solution, ["f()", "g()", "round(3)"], entrypoint=["f", "g", "round"])
    ran = judge_submission(grader.prepare(exercise), solution.rpartition("\n")[0], examples_only=False)
    assert (verdict.score(ran), ran.results[2].failure.kind) == (0.6667, "missing_entrypoint")
