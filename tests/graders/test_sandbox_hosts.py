"""The sandbox on other hosts: as another user, and on kernels that lack Landlock or seccomp."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

from graders.sandbox import fork_server
from graders.sandbox.errors import SandboxUnavailable
from graders.sandbox.pool import Sandbox
from graders.service.doctor import examine
from tests.servers import run_command

ROOT = Path(__file__).parents[2]
NOBODY = 65534
NOT_NEEDED = shutil.ignore_patterns(
    *("torch*", "functorch", "nvidia*", "triton*", "sympy*", "networkx*"),
    *("scipy*", "sklearn", "pandas*", "pyarrow*", "matplotlib*", "fontTools"),
    *("playwright", "mypy*", "pip", "test", "idlelib", "config-*", "*.pth"),
)

# Runs the command under a filter of its own, so that the kernel really does refuse these calls.
WITHOUT = """
import errno, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
{rules}
rules.load()
from app.cli import main
main()
"""
NO_LANDLOCK = WITHOUT.format(rules="for call in (444, 445, 446): rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), call)")
NO_SECCOMP = WITHOUT.format(
    rules="rules.add_rule(pyseccomp.ERRNO(errno.EINVAL), 'prctl', pyseccomp.Arg(0, pyseccomp.EQ, 22))"
)
NO_NAMESPACES = WITHOUT.format(
    rules="for call in ('unshare', 'setns', 'mount', 'chroot'): rules.add_rule(pyseccomp.ERRNO(errno.EPERM), call)"
)


def python_for_anyone(folder):
    """A copy of this Python and its packages, since root's own may lie in a folder that others cannot enter."""
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    (folder / "bin").mkdir()
    shutil.copy(Path(sys.executable).resolve(), folder / "bin" / "python")

    def skip_packages(parent, names):
        return {"site-packages", *NOT_NEEDED(parent, names)}

    shutil.copytree(sysconfig.get_path("stdlib"), folder / "lib" / version, ignore=skip_packages)
    shutil.copytree(sysconfig.get_path("purelib"), folder / "packages", ignore=NOT_NEEDED)
    for library in Path(sys.base_prefix, "lib").glob("lib*.so*"):
        if library.is_file():
            shutil.copy(library, folder / "lib")
    return folder / "bin" / "python"


@pytest.mark.skipif(os.geteuid() != 0, reason="the sandbox's tests have run as an ordinary user already")
def test_every_promise_holds_for_an_ordinary_user():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        python = python_for_anyone(folder)
        for part in ("app", "graders", "exercises", "tests"):
            shutil.copytree(ROOT / part, folder / "project" / part)
        shutil.copy(ROOT / "pyproject.toml", folder / "project")
        shutil.chown(folder, NOBODY)
        shutil.chown(folder / "project", NOBODY)
        done = subprocess.run(
            [python, "-m", "pytest", "-q", "-x", "--basetemp", folder / "scratch", "tests/graders/sandbox"],
            cwd=folder / "project",
            env={name: value for name, value in os.environ.items() if name.startswith("OPENBLAS")}
            | {"PYTHONPATH": str(folder / "packages"), "LD_LIBRARY_PATH": str(folder / "lib")},
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
            capture_output=True,
            text=True,
            timeout=400,
        )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert " passed" in done.stdout


@pytest.mark.parametrize(("host", "says"), [(NO_LANDLOCK, "No Landlock"), (NO_NAMESPACES, "with seccomp")])
def test_the_doctor_passes_a_host_that_lacks_only_what_is_optional(host, says):
    done = run_command("doctor", command=(sys.executable, "-c", host))
    assert (done.returncode, "FAILS" in done.stdout) == (0, False)
    assert says in done.stdout


def test_without_seccomp_nothing_is_graded_or_served(tmp_path):
    submission = tmp_path / "submission.py"
    submission.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for arguments in (["doctor"], ["grade", "hinge-loss", submission], ["serve", "--port", 0, "--data", tmp_path]):
        done = run_command(*arguments, command=(sys.executable, "-c", NO_SECCOMP))
        assert done.returncode != 0
        assert "seccomp was refused" in done.stdout + done.stderr
        assert "Dockerfile" in done.stdout + done.stderr
    assert not (tmp_path / "ran").exists()


def test_another_operating_system_is_pointed_to_the_dockerfile(monkeypatch):
    monkeypatch.setattr(fork_server.sys, "platform", "darwin")
    with pytest.raises(SandboxUnavailable, match="Dockerfile"):
        Sandbox()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("sys.modules['numpy'] = None", "ModuleNotFoundError: import of numpy"),
        ("import os; del os.sysconf", "AttributeError: module 'os' has no attribute 'sysconf'"),
        ("import ctypes.util; ctypes.util.find_library = lambda name: None", "libseccomp cannot be loaded"),
    ],
)
def test_a_failure_to_start_names_its_own_cause(monkeypatch, change, cause):
    monkeypatch.setattr(fork_server, "_BOOT", f"import sys\n{change}\n{fork_server._BOOT}")
    with Sandbox() as sandbox, pytest.raises(SandboxUnavailable, match=cause) as refusal:
        sandbox.server().ready()
    assert ("libseccomp" in str(refusal.value)) == ("libseccomp" in cause)


def test_a_python_without_memfd_create_grades(monkeypatch):
    """Conda's builds have none."""
    monkeypatch.setattr(fork_server, "_BOOT", f"import os\nvars(os).pop('memfd_create', 0)\n{fork_server._BOOT}")
    with Sandbox() as sandbox:
        assert examine(sandbox).failed == []
