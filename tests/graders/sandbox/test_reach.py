"""A submission reaches nothing: no file, no network, no other process."""

import platform
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from graders.spec.catalogue import BUILT_IN, find_files


@pytest.mark.parametrize(
    "attempt",
    [
        "open(PATH).read()",
        "np.loadtxt(open(PATH))",
        "checked(libc.open(PATH.encode(), os.O_RDONLY))",
        "os.open(PATH, os.O_PATH)",
        "open(os.path.dirname(np.__file__) + '/..' * 20 + PATH).read()",
        "os.listdir(os.path.dirname(PATH))",
        "os.readlink(PATH)",
        "open(PATH, 'w')",
        "os.open(PATH, os.O_RDONLY | os.O_TRUNC)",
        "os.open(PATH + '.new', os.O_RDONLY | os.O_CREAT)",
        "os.truncate(PATH, 0)",
        "os.remove(PATH)",
        "os.rename(PATH, PATH + '.moved')",
        "os.link(PATH, PATH + '.link')",
        "os.symlink(PATH, PATH + '.link')",
        "os.mkdir(PATH + '.folder')",
        "os.chmod(PATH, 0o600)",
        "os.utime(PATH, (0, 0))",
        "os.chdir(os.path.dirname(PATH))",
        "os.memfd_create('scratch')",
    ],
)
def test_files_are_out_of_reach(jail, canary, attempt):
    assert jail.failure(f"PATH = {str(canary)!r}\n{attempt}") == "forbidden"


def test_the_exercises_and_the_graders_source_cannot_be_read(jail):
    import numpy

    site_packages = Path(numpy.__file__).parents[1]
    for path in (find_files([BUILT_IN])[0], BUILT_IN.parent / "graders" / "grading.py", pytest.__file__):
        assert jail.failure(f"open({str(path)!r}).read()") == "forbidden"
    for folder in (BUILT_IN, site_packages, site_packages.parent):
        assert jail.failure(f"os.listdir({str(folder)!r})") == "forbidden"


def test_libraries_can_be_read_only_with_landlock_and_never_written(jail):
    assert jail.failure("open(np.__file__).read()") == (None if jail.has_landlock else "forbidden")
    assert jail.failure("os.open(np.__file__, os.O_WRONLY)") == "forbidden"


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_the_network_is_out_of_reach(jail, kind):
    with socket.socket(type=kind) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        address = b"\2\0" + listener.getsockname()[1].to_bytes(2) + bytes([127, 0, 0, 1]) + bytes(8)
        body = f"fd = checked(libc.socket(2, {int(kind)}, 0))\nlibc.connect(fd, {address!r}, 16)\nos.write(fd, b'x')"
        assert jail.failure(body) == "forbidden"
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == socket.SOCK_STREAM else listener.recv(1)


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        assert process.poll() is None
        process.communicate(b"\n")


@pytest.mark.parametrize(
    "attempt",
    [
        "os.fork() or os._exit(0)",
        "os.execv(sys.executable, ['python', '-c', ''])",
        "os.posix_spawn(sys.executable, ['python', '-c', ''], {})",
        "os.kill(PID, 15)",
        "os.pidfd_open(PID)",
        "checked(libc.ptrace(0x4206, PID, 0, 0))",
        "checked(libc.process_vm_readv(PID, None, 0, None, 0, 0))",
        "checked(libc.prlimit(PID, 0, None, None))",
        "os.setpriority(os.PRIO_PROCESS, PID, 19)",
        "open(f'/proc/{PID}/environ').read()",
        "checked(libc.fcntl(3, 8, PID))",
        "checked(libc.socketpair(1, 1, 0, (ctypes.c_int * 2)()))",
        "checked(libc.unshare(0))",
        "checked(libc.syscall(425, 0, None))",
    ],
)
def test_other_processes_are_out_of_reach(jail, bystander, attempt):
    assert jail.failure(f"PID = {bystander.pid}\n{attempt}") == "forbidden"


def test_no_thread_can_be_started(jail):
    assert jail.failure("import _thread\n_thread.start_new_thread(print, ())") == "exception"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="x32 calls exist only on x86-64")
def test_a_call_of_another_architecture_kills(jail):
    assert jail.failure("libc.syscall(0x40000000 + 39)") == "crash"


def test_a_fork_has_no_privileges_to_speak_of(jail):
    with jail.sandbox.start(64) as process:
        status = dict(line.split(":\t") for line in Path(f"/proc/{process.pid}/status").read_text().splitlines())
    read_any_file = 0b110
    assert int(status["CapEff"], 16) & ~read_any_file == int(status["CapPrm"], 16) & ~read_any_file == 0
    assert (status["NoNewPrivs"], status["Seccomp"]) == ("1", "2")
