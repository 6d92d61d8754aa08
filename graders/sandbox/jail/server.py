"""The fork server's life: load libraries, confine itself, then fork and reap on request."""

import gc
import os
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

import msgspec

from graders.runner import protocol, steps
from graders.runner.files.requests import shared
from graders.runner.protocol import CHANNEL_FD, Hello, ServerOptions, ServerReady, ServerRefusal
from graders.sandbox.errors import REMEDY, PackageUnavailable, SandboxError, SandboxUnavailable
from graders.sandbox.jail import kernel, landlock, libraries


def main(standard_path: list[str]) -> None:
    control = socket.socket(fileno=os.dup(0))
    options = msgspec.msgpack.decode(control.recv(65536), type=ServerOptions)
    try:
        ready, load_filter = _confine(options, standard_path)
    except Exception as error:
        reason = str(error) if isinstance(error, SandboxError) else f"{type(error).__name__}: {error}"
        refusal = ServerRefusal(reason, isinstance(error, PackageUnavailable))
        control.send(msgspec.msgpack.encode(refusal))
        return
    # Forks share these pages for as long as the collector leaves them alone.
    gc.freeze()
    try:
        control.send(msgspec.msgpack.encode(ready))
        _serve(control, partial(_lock_fork, load_filter, ready.shared_libraries))
    finally:
        os._exit(0)


def _confine(options: ServerOptions, standard_path: list[str]) -> tuple[ServerReady, Callable[[], None]]:
    try:
        from graders.sandbox.jail import seccomp
    except (RuntimeError, OSError) as error:  # As pyseccomp is imported, it looks for the system's library.
        raise SandboxUnavailable(f"libseccomp cannot be loaded ({error}). {REMEDY}") from error

    abi = landlock.host_abi()
    if options.landlock_abi is not None:
        abi = min(abi, options.landlock_abi)
    syscall_filter = seccomp.Filter(landlock=abi > 0)
    try:
        package_paths = libraries.load(options.packages, landlock=abi > 0)
    except ImportError as error:
        raise (PackageUnavailable if options.packages else SandboxUnavailable)(str(error)) from error
    steps.warm_up()
    sys.path[:] = standard_path
    sys.argv[:] = [protocol.PROGRAM_FILE]
    sys.dont_write_bytecode = True
    readable = package_paths + libraries.python_files() if abi else []
    address_space = int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGESIZE")
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)
    kernel.drop_privileges()
    if abi:
        landlock.restrict(abi, readable)
    return ServerReady(abi, address_space, package_paths if options.packages and not abi else []), syscall_filter.load


def _lock_fork(load_filter: Callable[[], None], shared_libraries: list[str]) -> None:
    # Wrapping the channel takes system calls that the filter refuses.
    shared.connect(socket.socket(fileno=CHANNEL_FD), shared_libraries)
    load_filter()


def _serve(control: socket.socket, lock: Callable[[], None]) -> None:
    # A fork is reaped only once the decider lets go of it, so its id cannot pass to another process before.
    me = os.getpid()
    dying: list[int] = []
    while True:
        request, channels, _, _ = socket.recv_fds(control, protocol.REQUEST.size, 1)
        if not request:
            return
        verb, pid = protocol.REQUEST.unpack(request)
        if verb == protocol.FORK:
            if kernel.fork() == 0:
                _live_as_fork(channels[0], me, lock)
            os.close(channels[0])
            continue
        os.kill(pid, signal.SIGKILL)
        if verb == protocol.AUTOPSY:
            control.send(protocol.REQUEST.pack(verb, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))
        else:
            dying = [other for other in (*dying, pid) if os.waitpid(other, os.WNOHANG)[0] == 0]


def _live_as_fork(channel: int, server: int, lock: Callable[[], None]) -> NoReturn:
    try:
        os.dup2(channel, CHANNEL_FD)
        os.closerange(CHANNEL_FD + 1, kernel.OPEN_FILES)
        try:
            kernel.die_with(server)
            lock()
        except OSError as error:
            os.write(CHANNEL_FD, protocol.frame(Hello(os.getpid(), f"seccomp was refused: {error}")))
        else:
            os.write(CHANNEL_FD, protocol.frame(Hello(os.getpid(), "")))
            steps.serve()
    finally:
        os._exit(1)
