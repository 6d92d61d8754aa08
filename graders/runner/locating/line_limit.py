"""Ends a variation that runs too long. It counts lines and not time, so that the same ones end on every machine."""

import sys
from types import FrameType
from typing import Any, Self

from graders.runner.protocol import PROGRAM_FILE


class OutOfLines(BaseException):
    """The variation has run more lines than it may, and is taken to be endless."""


class LineLimit:
    """A context in which the program may run `most` lines. Zero is no limit, and then none are counted."""

    def __init__(self, most: int) -> None:
        self._most, self.run = most, 0

    def __enter__(self) -> Self:
        self._outer = sys.gettrace()
        sys.settrace(self._enter if self._most else None)
        return self

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._outer)

    def _enter(self, frame: FrameType, _event: str, _: object) -> Any:
        return self._count if frame.f_code.co_filename == PROGRAM_FILE else None

    def _count(self, _frame: FrameType, _event: str, _: object) -> Any:
        self.run += 1
        if self.run > self._most:
            raise OutOfLines
        return self._count
