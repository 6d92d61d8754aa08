"""Hands out locked forks, and replaces a fork server that has died."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self, TypeVar

from graders import limits
from graders.runner.protocol import ServerOptions
from graders.sandbox.errors import SandboxLost
from graders.sandbox.fork_server import ForkServer
from graders.sandbox.process import Priority, Process
from graders.spec.files import ExerciseFile
from graders.spec.packages import with_companions

_T = TypeVar("_T")
_ATTEMPTS = 4
# How many sets of packages stay loaded. docs/limits.md states it.
_PACKAGE_SETS = 6


class Sandbox:
    """One fork server for each set of extra packages that is in use. Safe to share between threads."""

    def __init__(self, landlock_abi: int | None = None, hash_seed: int = 0) -> None:
        """Starts the first fork server, with no more of Landlock than version `landlock_abi` has; 0 uses none."""
        self.landlock_abi = landlock_abi
        self._hash_seed = hash_seed
        # The one that was used last comes last.
        self._servers: dict[tuple[str, ...], ForkServer] = {}
        self._lock = threading.RLock()
        self.server()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def server(self, packages: tuple[str, ...] = ()) -> ForkServer:
        packages = with_companions(packages)
        with self._lock:
            server = self._servers.pop(packages, None)
            if server is None or not server.is_alive():
                if server is not None:
                    server.close()
                server = ForkServer(ServerOptions(packages, self.landlock_abi), self._hash_seed)
            self._servers[packages] = server
            self._close_surplus()
            return server

    def start(
        self,
        memory_mb: int,
        packages: tuple[str, ...] = (),
        priority: Priority = "normal",
        files: Sequence[ExerciseFile] = (),
    ) -> Process:
        """A fork that can import the packages and open the files."""
        with self._lock:
            server = self.server(packages)
            server.users.add(waiting := object())
        try:
            return Process(server, memory_mb * limits.MIB, priority, files)
        finally:
            server.users.discard(waiting)

    def close(self) -> None:
        with self._lock:
            for server in self._servers.values():
                server.close()
            self._servers.clear()

    def _close_surplus(self) -> None:
        """Bounds the memory at rest. A server with packages goes once enough others were used since, and it is idle."""
        for packages in list(filter(None, self._servers))[:-_PACKAGE_SETS]:
            if not self._servers[packages].users:
                self._servers.pop(packages).close()


def retried(work: Callable[[], _T]) -> _T:
    """Does the work again from its start if its sandbox is killed under it."""
    for _ in range(_ATTEMPTS - 1):
        with suppress(SandboxLost):
            return work()
    return work()
