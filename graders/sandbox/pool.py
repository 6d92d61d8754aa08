"""Hands out locked forks, and replaces a fork server that has died."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

from graders import limits
from graders.runner.protocol import ServerOptions
from graders.sandbox.errors import SandboxLost
from graders.sandbox.fork_server import ForkServer
from graders.sandbox.process import Priority, Process

_T = TypeVar("_T")
_ATTEMPTS = 4


class Sandbox:
    """One fork server for each set of extra packages. Safe to share between threads."""

    def __init__(self, landlock_abi: int | None = None, hash_seed: int = 0) -> None:
        """Starts the first fork server, with no more of Landlock than version `landlock_abi` has; 0 uses none."""
        self.landlock_abi = landlock_abi
        self._hash_seed = hash_seed
        self._servers: dict[tuple[str, ...], ForkServer] = {}
        self._lock = threading.Lock()
        self.server()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def server(self, packages: tuple[str, ...] = ()) -> ForkServer:
        with self._lock:
            server = self._servers.get(packages)
            if server is None or not server.is_alive():
                if server is not None:
                    server.close()
                server = self._servers[packages] = ForkServer(
                    ServerOptions(packages, self.landlock_abi), self._hash_seed
                )
            return server

    def start(self, memory_mb: int, packages: tuple[str, ...] = (), priority: Priority = "normal") -> Process:
        return Process(self.server(packages), memory_mb * limits.MIB, priority)

    def close(self) -> None:
        with self._lock:
            for server in self._servers.values():
                server.close()
            self._servers.clear()


def retried(work: Callable[[], _T]) -> _T:
    """Does the work again from its start if its sandbox is killed under it."""
    for _ in range(_ATTEMPTS - 1):
        with suppress(SandboxLost):
            return work()
    return work()
