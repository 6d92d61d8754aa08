"""The program's stdin, stdout and stderr."""

import builtins
import io
import sys
from typing import Any, NoReturn

from graders import limits


class InputRequested(BaseException):
    """Not an Exception, so that a loop which retries `input()` on errors ends too."""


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


class _NoInput(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise InputRequested

    readline = read


class Console:
    def __init__(self) -> None:
        self._head = _Head()
        self._stream = self._open()
        self._stdin = _NoInput()

    def reset(self) -> None:
        if not self._flush():
            self._head = _Head()
            self._stream = self._open()
        self._head.kept.clear()
        sys.stdout = sys.stderr = self._stream
        sys.stdin = self._stdin
        # The `site` module, which provides exit and quit, is not loaded.
        vars(builtins).update(input=self._stdin.read, exit=sys.exit, quit=sys.exit)

    def text(self) -> str:
        self._flush()
        text = self._head.kept.decode(errors="replace")
        if len(text) > limits.OUTPUT_CHARS:
            return f"{text[: limits.OUTPUT_CHARS]}\n… (the rest is not shown)"
        return text

    def _open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedWriter(self._head), "utf-8", "backslashreplace")

    def _flush(self) -> bool:
        """False if the program closed or detached the stream, or was stopped in the middle of a write."""
        try:
            self._stream.flush()
        except (ValueError, RuntimeError):
            return False
        return True
