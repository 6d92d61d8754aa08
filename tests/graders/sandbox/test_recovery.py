"""A dead fork server or fork is replaced unnoticed, and nothing is left behind."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from graders import LocalGrader
from graders.sandbox.pool import Sandbox
from tests.support import make_exercise

ONE = make_exercise("def f():\n    return 1\n", ["f()"])
SLOW = "import time\ndef f():\n    time.sleep(0.4)\n    return 1\n"


@pytest.fixture
def own(jail):
    with Sandbox(jail.sandbox.landlock_abi) as sandbox:
        grader = LocalGrader(sandbox)
        grader.prepare(ONE)
        yield grader


def state(pid):
    """A process's state and parent, or None once it is gone."""
    try:
        letter, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[:2]
    except OSError:
        return None
    return letter, int(parent)


def forks_of(server):
    pids = (int(path.name) for path in Path("/proc").iterdir() if path.name.isdigit())
    return [pid for pid in pids if (found := state(pid)) and found[1] == server]


def test_a_server_that_died_idle_is_replaced(own):
    first = own.sandbox.server().pid
    os.kill(first, signal.SIGKILL)
    os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
    assert own.grade(ONE, ONE.spec.solution).status == "accepted"
    assert own.sandbox.server().pid != first


@pytest.mark.parametrize("victim", ["server", "forks"])
def test_gradings_under_way_are_done_again(own, victim):
    server = own.sandbox.server().pid
    with ThreadPoolExecutor() as pool:
        reports = [pool.submit(own.grade, ONE, SLOW) for _ in range(3)]
        time.sleep(0.15)
        for pid in [server] if victim == "server" else [pid for pid in forks_of(server) if state(pid)[0] != "Z"]:
            os.kill(pid, signal.SIGKILL)
        assert [report.result().status for report in reports] == ["accepted"] * 3


def test_forks_die_with_their_server(own):
    server = own.sandbox.server().pid
    with own.sandbox.start(64) as process:
        os.kill(server, signal.SIGKILL)
        for _ in range(1000):
            if (state(process.pid) or "Z")[0] == "Z":
                break
            time.sleep(0.01)
        assert (state(process.pid) or "Z")[0] == "Z"


def test_gradings_leave_no_descriptors_or_processes(own):
    before = len(list(Path("/proc/self/fd").iterdir()))
    for code in [ONE.spec.solution, "import os\nos._exit(0)", "def f(:"] * 30:
        own.grade(ONE, code)
    assert len(list(Path("/proc/self/fd").iterdir())) <= before
    assert len(forks_of(own.sandbox.server().pid)) < 30
