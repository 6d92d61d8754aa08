"""The seccomp allow-list. Any other system call fails with EPERM; another architecture's kills."""

import ctypes
import errno
import fcntl
import os
import socket
import struct
import termios

import pyseccomp
from pyseccomp import EQ, MASKED_EQ, Arg

from graders.runner.protocol import CHANNEL_FD
from graders.sandbox.jail import kernel

_PR_SET_SECCOMP = 22
_MODE_FILTER = 2
_INSTRUCTION_BYTES = 8
_FUTEX_PRIVATE = 128
_READ_ONLY_FLAGS = os.O_CLOEXEC | os.O_NONBLOCK | os.O_DIRECTORY | os.O_NOFOLLOW | os.O_NOCTTY | os.O_LARGEFILE
_OTHER_FLAGS = 0xFFFFFFFF & ~_READ_ONLY_FLAGS
_DESCRIPTOR_COMMANDS = (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC)

# Each row is some system calls and the conditions on their arguments.
_Policy = list[tuple[str, list[Arg]]]

ALWAYS: _Policy = [
    ("read readv write writev", []),
    ("brk mmap munmap mremap mprotect madvise", []),
    ("rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall setitimer", []),
    ("clock_gettime clock_getres gettimeofday time times getrusage", []),
    ("clock_nanosleep nanosleep select pselect6 sched_yield", []),
    ("getpid gettid getuid geteuid getgid getegid getcwd getrandom uname sysinfo", []),
    ("exit exit_group", []),
    ("sched_getaffinity", [Arg(0, EQ, 0)]),
    # A shared futex on a library's pages would let two forks signal each other.
    ("futex", [Arg(1, MASKED_EQ, _FUTEX_PRIVATE, _FUTEX_PRIVATE)]),
    # To take a file's descriptor from the decider, and read it. Peeking would leave the descriptor in the socket.
    ("recvmsg", [Arg(0, EQ, CHANNEL_FD), Arg(2, EQ, 0)]),
    ("pread64 lseek", []),
    *[("fcntl", [Arg(1, EQ, command)]) for command in _DESCRIPTOR_COMMANDS],
    ("ioctl", [Arg(1, EQ, termios.FIOCLEX)]),
    # Descriptors from 4 up. The channel stays open, so its end always means that the process ended.
    *[("close", [Arg(0, MASKED_EQ, 1 << bit, 1 << bit)]) for bit in range(2, (kernel.OPEN_FILES - 1).bit_length())],
]

# Only where Landlock decides which files these reach.
WITH_LANDLOCK: _Policy = [
    ("openat", [Arg(2, MASKED_EQ, _OTHER_FLAGS, 0)]),
    ("open", [Arg(1, MASKED_EQ, _OTHER_FLAGS, 0)]),
    ("getdents64 fstat stat newfstatat", []),
]


class Filter:
    """The allow-list as a seccomp program. It is compiled once in the fork server, and loaded by each fork."""

    def __init__(self, *, landlock: bool) -> None:
        rules = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
        rules.set_attr(pyseccomp.Attr.ACT_BADARCH, pyseccomp.KILL_PROCESS)
        for names, conditions in ALWAYS + (WITH_LANDLOCK if landlock else []):
            for name in names.split():
                rules.add_rule(pyseccomp.ALLOW, name, *conditions)
        # libseccomp writes only to a descriptor. A socket needs no writable folder, and every build of Python has one.
        reader, writer = socket.socketpair()
        with writer:
            rules.export_bpf(writer)
        with reader, reader.makefile("rb") as file:
            program = file.read()
        self._instructions = ctypes.create_string_buffer(program)
        length = len(program) // _INSTRUCTION_BYTES
        self._program = struct.pack("HP", length, ctypes.addressof(self._instructions))

    def load(self) -> None:
        kernel.prctl(_PR_SET_SECCOMP, _MODE_FILTER, self._program)
