"""The process controls that the standard library does not wrap."""

import ctypes
import os
import resource
import signal

_libc = ctypes.CDLL(None, use_errno=True)
_holding_the_gil = ctypes.PyDLL(None)
_libc.syscall.restype = ctypes.c_long

_PR_SET_PDEATHSIG = 1
_PR_SET_DUMPABLE = 4
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522
_READ_ANY_FILE = 1 << 2  # CAP_DAC_READ_SEARCH
_BYPASS_PERMISSIONS = 1 << 1  # CAP_DAC_OVERRIDE

OPEN_FILES = 1024


def call(function: str, *arguments: object) -> int:
    """Calls a C library function, passing integers at full register width, and raises on failure."""
    widened = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(_libc, function)(*widened)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, os.strerror(code))
    return result


def fork() -> int:
    """Forks without the hooks of os.fork, which mend threads and locks that this process does not have."""
    pid: int = _holding_the_gil.fork()
    if pid < 0:
        raise OSError("fork failed")
    return pid


def prctl(option: int, first: object, second: object = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def drop_privileges() -> None:
    """Leaves this process and its forks no capability but reading, and no way to gain one or dump core."""
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    held = (ctypes.c_uint32 * 6)()
    call("capget", header, held)
    # Root may be running a Python from another user's private folder. Landlock and seccomp still apply.
    kept = held[0] & _READ_ANY_FILE or held[0] & _BYPASS_PERMISSIONS
    call("capset", header, (ctypes.c_uint32 * 6)(kept, kept, 0, 0, 0, 0))
    prctl(_PR_SET_NO_NEW_PRIVS, 1)
    # A core pattern that pipes to a program ignores RLIMIT_CORE.
    prctl(_PR_SET_DUMPABLE, 0)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    open_files = min(OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    resource.setrlimit(resource.RLIMIT_NOFILE, (open_files, open_files))


def die_with(parent: int) -> None:
    prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    if os.getppid() != parent:
        os._exit(1)
