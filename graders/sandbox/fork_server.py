"""The decider's handle on one fork server."""

import os
import platform
import signal
import socket
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path

import msgspec

from graders.runner import protocol
from graders.runner.protocol import ServerOptions, ServerReady, ServerRefusal
from graders.sandbox.errors import REMEDY, PackageUnavailable, SandboxLost, SandboxUnavailable

_ENVIRONMENT = {
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "TZ": "UTC0",
}
# These describe the machine: without them, Python or BLAS may not work on it.
_HOST_SETTINGS = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")

_BOOT = """\
import sys
standard_path = sys.path[:]
sys.path += sys.argv[1:]
try:
    from graders.runner.files import stand_ins
    stand_ins.install()
    from graders.sandbox.jail.server import main
except Exception as error:
    import os
    os.read(0, 65536)  # Ending with the options unread would reset the socket, and lose the message.
    os.write(0, f"!{type(error).__name__}: {error}"[:2000].encode(errors="replace"))
else:
    main(standard_path)
"""
# Starts a greeting in plain text, from a server that could not import the protocol.
_BOOT_FAILED = b"!"
_SPARE_FORKS = 2
_PATIENCE_SECONDS = 120


class ForkServer:
    """One fork server, which starts at once and in the background. Safe to share between threads."""

    def __init__(self, options: ServerOptions, hash_seed: int) -> None:
        if sys.platform != "linux" or platform.machine() not in ("x86_64", "aarch64"):
            raise SandboxUnavailable(f"This host is {platform.system()} on {platform.machine()}. {REMEDY}")
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._control.settimeout(_PATIENCE_SECONDS)
        self._control.send(msgspec.msgpack.encode(options))
        # The first entry is the script's or the current folder, where a learner's numpy.py may lie.
        search_path = [*filter(os.path.isabs, sys.path[1:]), str(Path(__file__).parents[2])]
        host_settings = {name: os.environ[name] for name in _HOST_SETTINGS if name in os.environ}
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-S", "-P", "-c", _BOOT, *search_path],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env={**_ENVIRONMENT, **host_settings, "PYTHONHASHSEED": str(hash_seed)},
                cwd="/",
                process_group=0,  # Ctrl+C is for the decider, which then ends it in good order.
            )
        self._lock = threading.RLock()
        self._greeting: ServerReady | ServerRefusal | None = None
        self._spares: deque[socket.socket] = deque()
        # Those who run a fork of it, or are about to.
        self.users: set[object] = set()

    @property
    def pid(self) -> int:
        return self._process.pid

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ready(self) -> ServerReady:
        """Waits until the server has confined itself, and raises if it could not."""
        with self._lock:
            if self._greeting is None:
                self._greeting = _read_greeting(self._receive())
        if isinstance(self._greeting, ServerReady):
            return self._greeting
        if self._greeting.about_package:
            raise PackageUnavailable(self._greeting.reason)
        raise SandboxUnavailable(f"The sandbox cannot start: {self._greeting.reason}")

    def take_fork(self) -> socket.socket:
        """The channel to an unused fork. Forks are made ahead, so that nobody waits for one."""
        self.ready()
        with self._lock:
            while len(self._spares) <= _SPARE_FORKS:
                ours, theirs = socket.socketpair()
                self._spares.append(ours)
                with theirs:
                    self._send(protocol.FORK, 0, theirs.fileno())
            return self._spares.popleft()

    def release(self, pid: int) -> None:
        with suppress(SandboxLost):  # Its forks died with it.
            self._send(protocol.RELEASE, pid)

    def autopsy(self, pid: int) -> int:
        """Reaps a fork that has ended, and gives its exit code, or minus the signal that ended it."""
        with self._lock:
            self._send(protocol.AUTOPSY, pid)
            code: int = protocol.REQUEST.unpack(self._receive())[1]
        return code

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        with self._lock:
            self._control.close()
            while self._spares:
                self._spares.pop().close()

    def _send(self, verb: bytes, pid: int, *descriptors: int) -> None:
        try:
            with self._lock:
                socket.send_fds(self._control, [protocol.REQUEST.pack(verb, pid)], descriptors)
        except OSError as error:
            raise self._lost() from error

    def _receive(self) -> bytes:
        with suppress(OSError):
            if message := self._control.recv(65536):
                return message
        raise self._lost()

    def _lost(self) -> SandboxLost:
        self.close()
        code = self._process.returncode
        cause = f"signal {-code}, {signal.strsignal(-code)}" if code < 0 else f"exit code {code}"
        return SandboxLost(f"The fork server ended with {cause}.")


def _read_greeting(message: bytes) -> ServerReady | ServerRefusal:
    if message.startswith(_BOOT_FAILED):
        return ServerRefusal(f"{sys.executable} cannot load it. {message[1:].decode()}", about_package=False)
    greeting: ServerReady | ServerRefusal = msgspec.msgpack.decode(message, type=ServerReady | ServerRefusal)
    return greeting
