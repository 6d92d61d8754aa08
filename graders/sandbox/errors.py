"""Faults of the sandbox, as opposed to faults of the program in it."""

REMEDY = (
    "Grading needs Linux on x86-64 or arm64, with seccomp in the kernel and the libseccomp library "
    "(libseccomp2 on Debian and Ubuntu). On macOS and Windows, run Subgrader from its Dockerfile."
)


class SandboxError(Exception):
    """The sandbox could not run a program."""


class SandboxUnavailable(SandboxError):
    """This host cannot confine programs. The message names the cause, and the remedy where one is known."""


class PackageUnavailable(SandboxError):
    """A package that an exercise allows cannot be loaded."""


class TooSlow(Exception):
    """A program run at the `quick` priority needs longer. It is no verdict: run it again at another priority."""


class SandboxLost(SandboxError):
    """A fork or its server was killed from outside. The work can be tried again."""
