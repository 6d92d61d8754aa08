"""What a program has in place of a terminal: its streams, and the built-ins that expect a person at one."""

import builtins
import importlib
import io
import sys
from contextlib import suppress
from typing import Any, NoReturn

from graders import limits


class InputRequested(BaseException):
    """The program read from stdin. Not an Exception, so that a loop which retries `input()` on errors ends too."""


class BreakpointReached(BaseException):
    """The program called `breakpoint()`."""


class _Head(io.RawIOBase):
    """Keeps the start of what is written, and drops the rest."""

    def __init__(self) -> None:
        self.kept = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.kept += data[: max(0, 4 * limits.OUTPUT_CHARS + 1 - len(self.kept))]
        return len(data)

    def fileno(self) -> int:
        return 1


class _NoInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _buffer: Any) -> NoReturn:
        raise InputRequested

    def close(self) -> None:
        """Stays open, for the next case."""


class _LastingBuffer(io.BufferedWriter):
    """The buffer behind stdout. It stays open, since a program's own wrapper closes it on being dropped."""

    def close(self) -> None:
        with suppress(ValueError):
            self.flush()


class _LastingText(io.TextIOWrapper):
    def detach(self) -> Any:
        self.flush()
        return self.buffer


class Console:
    """Collects what a program prints, whatever it does to `sys.stdout`."""

    def __init__(self) -> None:
        self._open()

    def reset(self) -> None:
        """Starts a step with no output."""
        self.attach()
        self._head.kept.clear()

    def attach(self) -> None:
        """Puts back the streams and built-ins that the program may have replaced."""
        if not self._flush():
            self._open()
        vars(sys).update(stdout=self._stream, stderr=self._stream, __stdout__=self._stream, __stderr__=self._stream)
        vars(sys).update(stdin=self._stdin, __stdin__=self._stdin, breakpointhook=_breakpoint)
        # The `site` module, which provides exit, quit and help, is not loaded. Notebooks provide display.
        vars(builtins).update(exit=sys.exit, quit=sys.exit, help=_help, display=_display)

    def text(self) -> str:
        self._flush()
        text = self._head.kept.decode(errors="replace")
        if len(text) > limits.OUTPUT_CHARS:
            return f"{text[: limits.OUTPUT_CHARS]}\n… (the rest is not shown)"
        return text

    def _open(self) -> None:
        self._head = _Head()
        self._stream = _LastingText(_LastingBuffer(self._head), "utf-8", "backslashreplace")
        self._stdin = _LastingText(io.BufferedReader(_NoInput()), "utf-8")

    def _flush(self) -> bool:
        """Writes out pending text. False if the program took the stream apart, or was stopped during a write."""
        try:
            self._stream.flush()
        except (ValueError, RuntimeError):
            return False
        if type(sys.stdout) is io.TextIOWrapper:  # The program's own wrapper may still hold text.
            with suppress(ValueError, RuntimeError, OSError):
                sys.stdout.flush()
        return True


def disarm_debugger(source: str) -> None:
    """Makes `pdb.set_trace()` do as `breakpoint()` does. Left alone, it would wait for input on the next line."""
    if "set_trace" in source:
        with suppress(ImportError):
            vars(importlib.import_module("pdb"))["set_trace"] = _breakpoint


def _breakpoint(*_: object, **__: object) -> NoReturn:
    raise BreakpointReached


def _help(subject: object = None) -> None:
    print(getattr(subject, "__doc__", None) or "")


def _display(*values: object, **_options: object) -> None:
    print(*values, sep="\n")
