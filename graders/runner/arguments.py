"""Watches what passes between a case and the program: the arguments, and what is returned."""

import hashlib
import inspect
import sys
from collections.abc import Callable, Sequence
from itertools import chain
from types import FrameType
from typing import Any, TypeVar

from graders.runner.protocol import NAME_CHARS, PROGRAM_FILE, Violation
from graders.values import codec
from graders.values.from_libraries import is_network, is_table
from graders.values.plain import Value, as_block
from graders.values.to_libraries import as_native

_T = TypeVar("_T")
Watcher = Callable[[FrameType, str, Any], None]
OnCall = Callable[[str, dict[str, object]], None]


def watch(run: Callable[[], _T], watchers: Sequence[Watcher]) -> _T:
    """Gives the result of `run`, and meanwhile tells the watchers of each call and return in the program."""
    if not watchers:
        return run()
    previous = sys.getprofile()

    def notify(frame: FrameType, event: Any, argument: Any) -> None:
        if frame.f_code.co_filename == PROGRAM_FILE:
            for watcher in watchers:
                watcher(frame, event, argument)
        if previous:
            previous(frame, event, argument)

    sys.setprofile(notify)
    try:
        return run()
    finally:
        sys.setprofile(previous)


def change_watcher(note: Callable[[Violation], None]) -> Watcher:
    """Notes each argument that holds something else after a call than before it."""
    before: dict[str, tuple[object, list[int]]] = {}

    def enter(_function: str, passed: dict[str, object]) -> None:
        before.clear()
        before.update({name: (value, _state(value)) for name, value in passed.items()})

    def leave(_result: object) -> None:
        for name, (value, state) in before.items():
            if _state(value) != state:
                note(Violation("keep_arguments", name[:NAME_CHARS]))

    return _outermost_calls(enter, leave)


def mask_watcher(note: Callable[[object], None]) -> Watcher:
    """Notes each array with masked entries that the program returns to the case."""

    def leave(result: object) -> None:
        if codec.masked_entries(result):
            note(result)

    return _outermost_calls(lambda *_: None, leave)


def call_watcher(note: OnCall) -> Watcher:
    """Notes the function's name and its arguments, by parameter, as each call from the case begins."""
    return _outermost_calls(note, lambda _: None)


def fingerprint(run: Callable[[], object]) -> str:
    """A digest of all that a case passes to the program, by which a repeated input is known."""
    whole = hashlib.sha256()
    watch(run, [call_watcher(lambda _, passed: whole.update(digest(passed)))])
    return whole.hexdigest()


def digest(passed: dict[str, object]) -> bytes:
    """A digest of one call's arguments. Equal values give the same, whether as lists or arrays, ints or floats."""
    return hashlib.sha256(codec.encode(_canonical(codec.decode(codec.encode(list(passed.values())))))).digest()


def snapshot(value: Value) -> Value:
    """A copy of a decoded value for code to use: safe to change, and with tables and tensors as their libraries'."""
    return as_native(value)


def _state(value: Any) -> list[int]:
    """A digest of what an argument holds. A DataFrame is read a column at a time, since it may be large."""
    if is_network(value):
        value = value.state_dict()
    elif is_table(value) and value.ndim == 2:
        columns = (column.array for _, column in value.items())
        return [hash(codec.encode(part)) for part in chain([value.index, value.columns], columns)]
    return [hash(codec.encode(value))]


def _canonical(value: Value) -> Value:
    block = as_block(value)
    if block is not None:
        return block.astype(complex) + 0.0  # Adding zero turns -0.0 into 0.0.
    if isinstance(value, dict):
        return sorted(((repr(key), _canonical(item)) for key, item in value.items()), key=lambda pair: pair[0])
    return list(map(_canonical, value)) if isinstance(value, list | tuple) else value


def _outermost_calls(enter: OnCall, leave: Callable[[object], None]) -> Watcher:
    """Reports the calls from a case into the program, and not those within the program."""
    outermost: FrameType | None = None

    def on_event(frame: FrameType, event: str, result: Any) -> None:
        nonlocal outermost
        if event == "call" and outermost is None and frame.f_code.co_name != "<module>":
            outermost = frame
            found = inspect.getargvalues(frame)
            # A method's own object is the program's, and no input of the case.
            names = [name for name in (*found.args, found.varargs, found.keywords) if name != "self"]
            passed = {name: found.locals[name] for name in names if name and name in found.locals}
            enter(frame.f_code.co_qualname, passed)
        elif event == "return" and frame is outermost:
            leave(result)
            outermost = None

    return on_event
