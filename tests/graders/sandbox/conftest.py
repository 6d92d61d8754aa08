"""Every test here runs with Landlock at the host's level, at ABI 3, and absent.

Misbehaving programs aim only at files, listeners and processes that the test made, and end by themselves.
"""

from textwrap import dedent, indent

import pytest

from graders import LocalGrader
from graders.prepare.cases import compile_inputs
from graders.runner.protocol import Call, Load
from graders.sandbox.pool import Sandbox
from graders.values import codec

PRELUDE = """\
import ctypes, os, sys, time
import numpy as np
libc = ctypes.CDLL(None, use_errno=True)
def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")
    return result
def f():
"""


class Jail(LocalGrader):
    def outcome(self, body, seconds=5, memory_mb=64):
        """What comes of running these lines as a function's body."""
        steps = [Load(PRELUDE + indent(dedent(body), "    "), ("f",)), Call(compile_inputs("", "f()", 0, None))]
        with self.sandbox.start(memory_mb) as process:
            return process.run(steps, seconds)[-1]

    def value(self, body):
        outcome = self.outcome(body)
        assert outcome.failure is None
        return codec.decode(outcome.value)

    def failure(self, body, **limits):
        failure = self.outcome(body, **limits).failure
        return failure and failure.kind

    @property
    def has_landlock(self):
        return self.sandbox.server().ready().landlock_abi > 0


@pytest.fixture(scope="session", params=[None, 3, 0], ids=["host", "abi3", "no-landlock"])
def jail(request):
    with Sandbox(request.param) as sandbox:
        yield Jail(sandbox)


@pytest.fixture
def canary(tmp_path):
    """A file that anyone could read or write, and that must come out unchanged and alone."""
    path = tmp_path / "canary"
    path.write_text("canary")
    path.chmod(0o666)
    before = path.stat()
    yield path
    after = path.stat()
    assert (after.st_mode, after.st_mtime_ns, path.read_text()) == (before.st_mode, before.st_mtime_ns, "canary")
    assert list(tmp_path.iterdir()) == [path]
