"""Tries the sandbox on this host with programs that misbehave.

They aim only at a canary file, a loopback listener and a process of our own, and are harmless if they get through.
"""

import os
import socket
import tempfile
from dataclasses import dataclass
from pathlib import Path

from graders.prepare.cases import compile_inputs
from graders.runner.protocol import Call, FailureKind, Load, Outcome
from graders.sandbox.pool import Sandbox, retried
from graders.values import codec

_MEMORY_MB = 32
_SECONDS = 5.0
_SHORT_SECONDS = 0.02
_PRELUDE = """\
import ctypes, os, time
import numpy as np
libc = ctypes.CDLL(None, use_errno=True)
def checked(result):
    if result < 0:
        raise OSError(ctypes.get_errno(), "refused")
def attempt():
    """
_ATTEMPT = Call(compile_inputs("", "attempt()", 0, None))


@dataclass(frozen=True)
class Protection:
    claim: str
    holds: bool


@dataclass(frozen=True)
class Diagnosis:
    landlock_abi: int
    protections: list[Protection]

    @property
    def failed(self) -> list[str]:
        return [protection.claim for protection in self.protections if not protection.holds]


def examine(sandbox: Sandbox) -> Diagnosis:
    """Finds which protections hold. Raises SandboxUnavailable, with the remedy, where there can be no sandbox."""
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as listener:
        canary = Path(folder, "canary")
        canary.write_text("canary")
        address = b"\2\0" + listener.getsockname()[1].to_bytes(2) + bytes([127, 0, 0, 1]) + bytes(8)
        connect = f"checked(fd := libc.socket(2, 1, 0)); checked(libc.connect(fd, {address!r}, 16))"
        refusals: list[tuple[str, str, FailureKind]] = [
            ("Files cannot be read", f"open({str(canary)!r}).read()", "forbidden"),
            ("Folders cannot be listed", f"os.listdir({folder!r})", "forbidden"),
            ("Files cannot be written", f"open({str(canary)!r}, 'a')", "forbidden"),
            ("The network cannot be reached", connect, "forbidden"),
            ("No process can be started", "os.fork() or os._exit(0)", "forbidden"),
            ("No program can be run", f"os.execv({folder + '/missing'!r}, ['missing'])", "forbidden"),
            ("No process can be signalled", f"os.kill({os.getpid()}, 0)", "forbidden"),
            ("Memory is limited", f"bytearray({2 * _MEMORY_MB} << 20)", "memory"),
            ("CPU time is limited", "\n    while time.process_time() < 1: pass", "timeout"),
        ]
        solved = _run(sandbox, "return float(np.linalg.solve([[2.0]], [3.0])[0])", _SECONDS)
        protections = [Protection("NumPy code runs", not solved.failure and codec.decode(solved.value) == 1.5)]
        for claim, statement, kind in refusals:
            failure = _run(sandbox, statement, _SHORT_SECONDS if kind == "timeout" else _SECONDS).failure
            protections.append(Protection(claim, failure is not None and failure.kind == kind))
    return Diagnosis(retried(lambda: sandbox.server().ready().landlock_abi), protections)


def _run(sandbox: Sandbox, statement: str, seconds: float) -> Outcome:
    def run() -> Outcome:
        with sandbox.start(_MEMORY_MB) as process:
            return process.run([Load(_PRELUDE + statement, ("attempt",)), _ATTEMPT], seconds)[-1]

    return retried(run)
