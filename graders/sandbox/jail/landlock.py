"""Landlock: nothing in the file system but reading the listed paths."""

import os
import stat
import struct
from collections.abc import Iterable
from contextlib import suppress

from graders.sandbox.jail import kernel

# The same numbers on x86-64 and arm64.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = 1
_PATH_BENEATH = 1
_READ_FILE, _READ_DIR = 1 << 2, 1 << 3


def host_abi() -> int:
    """The kernel's Landlock version, or 0 where it is missing, switched off or filtered out."""
    try:
        return kernel.call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION)
    except OSError:
        return 0


def restrict(abi: int, readable: Iterable[str]) -> None:
    # A right that is not named here stays allowed, and naming one that the kernel lacks is an error.
    file_rights = 13 + (abi >= 2) + (abi >= 3) + (abi >= 5)
    tcp = 0b11 if abi >= 4 else 0
    sockets_and_signals = 0b11 if abi >= 6 else 0
    handled = struct.pack("=QQQ", (1 << file_rights) - 1, tcp, sockets_and_signals)
    ruleset = kernel.call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for path in readable:
        with suppress(FileNotFoundError, PermissionError):
            _allow_reading(ruleset, path)
    kernel.call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow_reading(ruleset: int, path: str) -> None:
    descriptor = os.open(path, os.O_PATH)
    rights = _READ_FILE | _READ_DIR if stat.S_ISDIR(os.fstat(descriptor).st_mode) else _READ_FILE
    kernel.call("syscall", _ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
    os.close(descriptor)
