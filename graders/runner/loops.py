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
from graders.runner.protocol import PROGRAM_FILE, Inputs
from graders.values.from_libraries import is_table

# Loops in disguise. Each takes a function first, and calls it once for each element.
MAPPERS = [
    (np, "vectorize"),
    (np, "frompyfunc"),
    (np, "apply_along_axis"),
    (builtins, "map"),
    (builtins, "filter"),
    (itertools, "starmap"),
    (itertools, "accumulate"),
    (functools, "reduce"),
]
# Methods that do the same, by module and class. Those that go over columns or a few groups do not grow with `n`.
MAPPING_METHODS = {
    ("pandas", "DataFrame"): ("apply", "map", "agg", "aggregate", "transform"),
    ("pandas", "Series"): ("apply", "map", "combine"),
    ("pandas", "Index"): ("map",),
    ("pandas.api.typing", "Rolling"): ("apply",),
    ("pandas.api.typing", "Expanding"): ("apply",),
    ("torch", "Tensor"): ("apply_", "map_"),
}
MAPPER_NAMES = frozenset(name for _, name in MAPPERS).union(*MAPPING_METHODS.values())
_FUNCTION_KEYWORDS = ("pyfunc", "func1d", "func", "mapper")


class _SeenEnough(BaseException):
    pass


class _LineCounter:
    """Finds how often each line runs within one round of the loops around it.

    Totals would not do: a loop over clusters inside a loop until convergence runs more often on more data.
    """

    def __init__(self, enough: dict[int, int]) -> None:
        self._enough = enough
        self._open: dict[int, int] = {}
        self._longest: dict[int, int] = {}
        self._totals: dict[int, int] = {}

    def count(self, line: int) -> None:
        rounds = self._open.get(line, 0) + 1
        # When a line comes round again, the lines since are inside its loop, and start afresh.
        while line in self._open:
            self._open.popitem()
        self._open[line] = rounds
        self._longest[line] = max(rounds, self._longest.get(line, 0))
        self._totals[line] = self._totals.get(line, 0) + 1
        if rounds == self._enough.get(line):
            raise _SeenEnough

    def counts(self, samples: int | None) -> dict[int, int]:
        """A line that ran exactly once for each sample counts in full, however its loops are nested."""
        return self._longest | {line: total for line, total in self._totals.items() if total == samples}


def count_lines(program: Program, inputs: Inputs, enough: dict[int, int]) -> dict[int, int]:
    """Counts by line, in the order in which the lines first ran."""
    counter = _LineCounter({})

    def trace_line(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            counter.count(frame.f_lineno)
        return trace_line

    def trace_call(frame: FrameType, _event: str, _: object) -> Any:
        return trace_line if frame.f_code.co_filename == PROGRAM_FILE else None

    with _counting_mappers(lambda line: counter.count(line)), suppress(_SeenEnough):
        scope = program.scope(inputs.seed, inputs.n)
        counter = _LineCounter(enough)  # What the top level did is no part of the case.
        sys.settrace(trace_call)
        try:
            evaluate(inputs, scope)
        finally:
            sys.settrace(None)
    return counter.counts(inputs.n)


@contextmanager
def _counting_mappers(count: Callable[[int], None]) -> Iterator[None]:
    methods = [
        (getattr(sys.modules[module], owner), name)
        for (module, owner), names in MAPPING_METHODS.items()
        for name in names
        if module in sys.modules
    ]
    originals = [(owner, name, getattr(owner, name)) for owner, name in (*MAPPERS, *methods)]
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

            # pandas hands a whole column to one of NumPy's own functions.
            is_whole = isinstance(function, np.ufunc) and is_table(next(iter(arguments), None))
            return call if callable(function) and not is_whole else function

        keywords.update({name: counted(keywords[name]) for name in _FUNCTION_KEYWORDS if name in keywords})
        return mapper(*[counted(argument) for argument in arguments], **keywords)

    return counting_mapper
