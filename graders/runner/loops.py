"""Counts how often each line of the program runs, for the `vectorised` rule."""

import builtins
import functools
import itertools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

import numpy as np

from graders.runner.program import Program, evaluate
from graders.sandbox.protocol import PROGRAM_FILE, Inputs

# Loops in disguise. Each takes a function first, and calls it once for each element.
_MAPPERS = [
    (np, "vectorize"),
    (np, "frompyfunc"),
    (np, "apply_along_axis"),
    (builtins, "map"),
    (builtins, "filter"),
    (itertools, "starmap"),
    (itertools, "accumulate"),
    (functools, "reduce"),
]
_FUNCTION_KEYWORDS = ("pyfunc", "func1d", "func")


class _SeenEnough(BaseException):
    pass


def count_lines(program: Program, inputs: Inputs, enough: dict[int, int]) -> dict[int, int]:
    """Counts by line, in the order in which the lines first ran."""
    counts: dict[int, int] = {}

    def count(line: int) -> None:
        counts[line] = total = counts.get(line, 0) + 1
        if total == enough.get(line):
            raise _SeenEnough

    def trace_line(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            count(frame.f_lineno)
        return trace_line

    def trace_call(frame: FrameType, _event: str, _: object) -> Any:
        return trace_line if frame.f_code.co_filename == PROGRAM_FILE else None

    with _counting_mappers(count), suppress(_SeenEnough):
        scope = program.scope(inputs.seed, inputs.n)
        counts.clear()
        sys.settrace(trace_call)
        try:
            evaluate(inputs, scope)
        finally:
            sys.settrace(None)
    return counts


@contextmanager
def _counting_mappers(count: Callable[[int], None]) -> Iterator[None]:
    originals = [(owner, name, getattr(owner, name)) for owner, name in _MAPPERS]
    for owner, name, original in originals:
        setattr(owner, name, _counting(original, count))
    try:
        yield
    finally:
        for owner, name, original in originals:
            setattr(owner, name, original)


def _counting(mapper: Callable[..., Any], count: Callable[[int], None]) -> Callable[..., Any]:
    """The mapper, with each call of its function counted against the line that handed the function over."""

    def counting_mapper(*arguments: Any, **keywords: Any) -> Any:
        caller = sys._getframe(1)
        if caller.f_code.co_filename != PROGRAM_FILE:
            return mapper(*arguments, **keywords)
        line = caller.f_lineno

        def counted(function: Any) -> Any:
            def call(*values: Any, **named: Any) -> Any:
                count(line)
                return function(*values, **named)

            return call if callable(function) else function

        keywords.update({name: counted(keywords[name]) for name in _FUNCTION_KEYWORDS if name in keywords})
        return mapper(*[counted(argument) for argument in arguments], **keywords)

    return counting_mapper
