"""Limits on time, memory and output, told apart."""

import os
import signal
import threading
import time

import pytest

from graders import limits
from graders.prepare.cases import compile_inputs
from graders.runner.protocol import Call, Load
from graders.values import codec

SPIN = "while time.process_time() < 20:"


@pytest.mark.parametrize(
    "body",
    [
        f"{SPIN}\n    pass",
        f"{SPIN}\n    try:\n        sum(range(10**5))\n    except BaseException:\n        pass",
        f"import signal\nsignal.signal(signal.SIGPROF, signal.SIG_IGN)\n{SPIN}\n    pass",
        "sum(range(10**9))",
        f"{SPIN}\n    print('x' * 1000)",
        "time.sleep(20)",
        "for _ in range(2000):\n    time.sleep(0.01)",
        "os.write(3, (10**6).to_bytes(4, 'little'))\nfor _ in range(2000): os.write(3, b'x'); time.sleep(0.01)",
    ],
    ids=["loop", "catching", "deaf", "in C", "printing", "asleep", "dozing", "dribbling"],
)
def test_time_is_limited(jail, body):
    assert jail.failure(body, seconds=0.05) == "timeout"


def test_a_program_that_stops_reading_cannot_block_the_decider(jail):
    forged = "import os, time\ndef f():\n    os.write(3, b'\\1\\0\\0\\0\\x90')\n    time.sleep(20)"
    with jail.sandbox.start(64) as process:
        assert len(process.run([Load(forged, ("f",)), Call(compile_inputs("", "f()", 0, None))], 5)) == 2
        (outcome,) = process.run([Load("#" * 5_000_000, ())], 0.05)
    assert outcome.failure.kind == "timeout"


def test_a_whole_batch_is_limited_too(jail):
    program = "import time\ndef f():\n    end = time.process_time() + 0.03\n    while time.process_time() < end: pass"
    with jail.sandbox.start(64) as process:
        outcomes = process.run([Load(program, ("f",)), *[Call(compile_inputs("", "f()", 0, None))] * 200], 0.1)
    assert outcomes[-1].failure.kind == "timeout"


def test_waiting_for_the_cpu_is_not_charged(jail):
    """The fork gets a sliver of one core, so it takes several times its limit by the wall clock."""
    program = "import time\ndef f():\n    while time.process_time() < 0.06: pass\n    return 'done'"
    core = {min(os.sched_getaffinity(0))}
    done = threading.Event()

    def hog():
        os.sched_setaffinity(0, core)
        deadline = time.monotonic() + 1
        while not done.is_set() and time.monotonic() < deadline:
            pass

    with jail.sandbox.start(64) as process:
        os.sched_setaffinity(process.pid, core)
        os.setpriority(os.PRIO_PROCESS, process.pid, 19)
        threading.Thread(target=hog).start()
        outcome = process.run([Load(program, ("f",)), Call(compile_inputs("", "f()", 0, None))], 0.15)[-1]
        done.set()
    assert codec.decode(outcome.value) == "done"


def test_a_stopped_fork_is_given_up_on(jail):
    with jail.sandbox.start(64) as process:
        os.kill(process.pid, signal.SIGSTOP)
        assert process.run([Load("", ())], 0.05)[-1].failure.kind == "timeout"


@pytest.mark.parametrize(
    "body",
    [
        "np.ones(200 << 20, 'u1')",
        "kept = []\nfor _ in range(200):\n    kept.append(bytearray(1 << 20))",
        "kept = {}\nfor i in range(3 * 10**6):\n    kept[i] = [i]",
    ],
)
def test_memory_is_limited(jail, body):
    assert jail.failure(body, memory_mb=32, seconds=20) == "memory"


def test_the_memory_limit_is_all_the_programs_to_use(jail):
    body = "kept = np.ones(50 << 20, 'u1')\nnp.linalg.svd(np.ones((300, 300)) @ np.ones((300, 300)))"
    assert jail.failure(body, memory_mb=64) is None


def test_limits_cannot_be_raised(jail):
    assert jail.failure("checked(libc.setrlimit(9, (ctypes.c_long * 2)(-1, -1)))") == "forbidden"


def test_output_is_cut_short_and_costs_the_program_nothing(jail):
    outcome = jail.outcome("print('x' * 5_000_000)\nos.write(1, b'\\xff' * 5_000_000)\nreturn 1")
    assert codec.decode(outcome.value) == 1
    assert limits.OUTPUT_CHARS < len(outcome.output) < limits.OUTPUT_CHARS + 100


def test_a_crash_is_neither_time_nor_memory(jail):
    assert jail.failure("ctypes.string_at(0)") == "crash"
