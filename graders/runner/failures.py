"""Turns whatever stopped a program into a Failure."""

import re
import traceback
from collections.abc import Iterable
from itertools import islice
from types import FrameType, TracebackType
from typing import Any

from graders.runner import protocol
from graders.runner.console import BreakpointReached, InputRequested
from graders.runner.protocol import PROGRAM_FILE, Failure, FailureKind, Place
from graders.values.codec import valid_text

_KINDS: list[tuple[type[BaseException], FailureKind]] = [
    (InputRequested, "input"),
    (BreakpointReached, "breakpoint"),
    (SystemExit, "exit"),
    (MemoryError, "memory"),
    (RecursionError, "recursion"),
    (ModuleNotFoundError, "import"),
    (PermissionError, "forbidden"),
]
# PyTorch and `mmap` raise no MemoryError.
_OUT_OF_MEMORY = re.compile(r"DefaultCPUAllocator: |std::bad_alloc|^\[Errno 12\]")


class NotPython(Exception):
    """The program does not compile. The compiler's error is the cause."""


class KnownFailure(Exception):
    """Ends a step with a failure that has been worked out already."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class MissingEntrypoint(Exception):
    def __init__(self, name: str, names: dict[str, Any]) -> None:
        self.name = name
        self.defined = [key for key, value in names.items() if callable(value)]


def from_exception(error: BaseException) -> Failure:
    if isinstance(error, KnownFailure):
        return error.failure
    if isinstance(error, NotPython):
        return syntax_failure(error.__cause__)
    if isinstance(error, MissingEntrypoint):
        defined = tuple(map(_name, error.defined[: protocol.MOST_NAMES]))
        return Failure("missing_entrypoint", subject=_name(error.name), defined=defined)
    kind: FailureKind = next((kind for base, kind in _KINDS if isinstance(error, base)), "exception")
    if isinstance(error, RuntimeError | OSError) and _OUT_OF_MEMORY.search(_message(error)):
        kind = "memory"
    public_type = next(base for base in type(error).__mro__ if not base.__name__.startswith("_"))
    return Failure(
        kind,
        _name(public_type.__name__),
        _message(error),
        _own_places(_places_in(error.__traceback__)),
        _name(error.name or "") if isinstance(error, ImportError | NameError) else "",
    )


def places_on_stack(innermost: FrameType | None) -> tuple[Place, ...]:
    frames = [frame for frame, _ in traceback.walk_stack(innermost)]
    return _own_places((frame, frame.f_lasti, frame.f_lineno or 0) for frame in reversed(frames))


def _places_in(entry: TracebackType | None) -> Iterable[tuple[FrameType, int, int]]:
    while entry is not None:
        yield entry.tb_frame, entry.tb_lasti, entry.tb_lineno or 0
        entry = entry.tb_next


def _own_places(stack: Iterable[tuple[FrameType, int, int]]) -> tuple[Place, ...]:
    own = [entry for entry in stack if entry[0].f_code.co_filename == PROGRAM_FILE]
    del own[1 : -(protocol.MOST_PLACES - 1)]  # The outermost says which statement was running.
    return tuple(_place(*entry) for entry in own)


def _place(frame: FrameType, instruction: int, line: int) -> Place:
    position = next(islice(frame.f_code.co_positions(), max(instruction, 0) // 2, None), None)
    column = position[2] if position else None
    return Place(line, 0 if column is None else column + 1, _name(frame.f_code.co_name))


def syntax_failure(error: BaseException | None) -> Failure:
    if isinstance(error, SyntaxError):
        place = Place(max(error.lineno or 0, 0), max(error.offset or 0, 0))
        return Failure("syntax", type(error).__name__, _message(error.msg), (place,))
    cause = _message(error) if isinstance(error, ValueError) else "the code is nested too deeply"
    return Failure("syntax", "SyntaxError", cause)


def _message(error: object) -> str:
    try:
        return valid_text(str(error)[: protocol.MESSAGE_CHARS])[: protocol.MESSAGE_CHARS]
    except Exception:  # A program's own exception class can have a broken __str__.
        return ""


def _name(text: object) -> str:
    return _message(text)[: protocol.NAME_CHARS]
