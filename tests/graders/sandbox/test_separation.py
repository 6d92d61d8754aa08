"""The decider runs nobody's code, and no answer or secret enters a submission's process."""

import os

from graders.sandbox.pool import Sandbox
from tests.support import make_exercise

# Looks through every object, and what each holds, for a marker that it never spells out in one piece.
SEARCH = """
import gc, os, sys
def f(x):
    halves = "MARKED", "SECRET"
    held = [each for thing in gc.get_objects() for each in gc.get_referents(thing)]
    held += [each for module in list(sys.modules.values()) for each in vars(module).values()]
    held += [*os.environ.values(), *sys.argv, *sys.orig_argv]
    texts = [repr(each) for each in held if type(each) in (str, bytes, bytearray)]
    return sum(halves[0] + "-" in text and "-" + halves[1] in text for text in texts)
"""


def test_no_exercise_code_runs_in_the_decider(jail, canary):
    attempt = f"try:\n    open({str(canary)!r}, 'a').write('ran')\nexcept OSError:\n    pass\n"
    code = f"{attempt}def f():\n    return 1\n"
    exercise = make_exercise(
        code,
        [{"setup": attempt, "call": "f()", "check": f"{attempt}assert result == 1"}],
        mistakes=[{"message": "Two.", "code": code.replace("return 1", "return 2")}],
    )
    assert jail.grade(exercise, code).status == "accepted"
    assert jail.grade(exercise, code.replace("return 1", "return 2")).feedback[0] == "Two."


def test_solution_and_check_never_share_a_process_with_a_submission(jail):
    solution = "import sys\nsys.solution_was_here = True\ndef f():\n    return False\n"
    check = "import sys\nassert not hasattr(sys, 'submission_was_here') and result is False"
    submission = "import sys\nsys.submission_was_here = True\ndef f():\n    return hasattr(sys, 'solution_was_here')\n"
    exercise = make_exercise(solution, [{"call": "f()", "check": check}])
    assert [jail.grade(exercise, submission).status for _ in range(2)] == ["accepted"] * 2


def test_no_answer_solution_or_earlier_submission_is_in_memory(jail):
    solution = "def f(x):\n    return 'MARKED-SECRET'\n"
    exercise = make_exercise(solution, ["f(1)"], examples=[{"call": "f(0)"}])
    assert jail.grade(exercise, solution).status == "accepted"
    assert jail.grade(exercise, SEARCH).cases[0].result == "0"
    assert jail.grade(exercise, f"{SEARCH}\nplanted = 'MARKED-SECRET'").cases[0].result != "0"


def test_the_environment_is_fixed(jail, monkeypatch):
    monkeypatch.setenv("SUBGRADER_CANARY", "MARKED-SECRET")
    with Sandbox(jail.sandbox.landlock_abi) as sandbox:
        environment = type(jail)(sandbox).value("return dict(os.environ)")
    assert "MARKED-SECRET" not in environment.values()
    assert not {"HOME", "PATH"} & environment.keys()
    assert (environment["PYTHONHASHSEED"], environment["OPENBLAS_NUM_THREADS"]) == ("0", "1")


def test_a_fork_holds_no_descriptor_but_its_channel(jail):
    writable = jail.value(
        "return [fd for fd in range(1024) if libc.write(fd, b'', 0) == 0 or libc.read(fd, b'', 0) == 0]"
    )
    assert writable == [0, 1, 2, 3]


def test_one_fork_leaves_nothing_for_the_next(jail):
    first = jail.value("np.left_behind = 1\nreturn os.getpid()")
    assert jail.value(f"return hasattr(np, 'left_behind'), os.getpid() in ({first}, {os.getpid()})") == (False, False)


def test_hashes_and_random_numbers_repeat_across_fork_servers(jail):
    body = "import random\nreturn hash('a'), random.random(), np.random.rand(), np.random.default_rng().random()"
    with Sandbox(jail.sandbox.landlock_abi) as other:
        assert jail.value(body) == jail.value(body) == type(jail)(other).value(body)
