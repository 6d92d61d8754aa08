"""Runs variations of one program: with an edit, with a value replaced, or with its values recorded."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from types import CodeType, FrameType, ModuleType
from typing import Any

import numpy as np
from msgspec.structs import replace

from graders.runner import arguments, seeding
from graders.runner.locating.instrumenting import HOOK, Instrumented
from graders.runner.locating.recording import Recorder
from graders.runner.locating.records import Edit, Recording
from graders.runner.program import evaluate
from graders.runner.protocol import PROGRAM_FILE, Inputs, Vary
from graders.values import codec

_LOOP = re.compile(r"\b(for|while)\b")


class OutOfLines(BaseException):
    """The variation has run more lines than it may, and is taken to be endless."""


class Variations:
    def __init__(self, step: Vary) -> None:
        self._step = step

    def edited(self, edit: Edit, case: int) -> object:
        return self._run(self._compiled(edit), case, None)

    def transplanted(self, site: int, values: list[bytes], case: int) -> object:
        """The k-th time that the site runs, it gives the k-th of the values."""
        rest = iter(values)

        def swap(at: int, value: object) -> object:
            return arguments.snapshot(codec.decode(next(rest))) if at == site else value

        return self._run(self._instrumented, case, swap)

    def recorded(self, case: int, edit: Edit | None, *, keeps_values: bool) -> Recording:
        recorder, has_returned = Recorder(keeps_values=keeps_values), False
        with suppress(Exception, OutOfLines):
            code = self._compiled(replace(edit, text=f"{HOOK}(0, ({edit.text}))")) if edit else self._instrumented
            self._run(code, case, recorder.observe)
            has_returned = True
        return recorder.recording(has_returned=has_returned)

    def _compiled(self, edit: Edit) -> CodeType:
        return compile(edit.applied_to(self._step.code), PROGRAM_FILE, "exec", dont_inherit=True)

    @cached_property
    def _instrumented(self) -> CodeType:
        return Instrumented(self._step.code).compiled()

    def _run(self, code: CodeType, case: int, hook: Callable[[int, object], object] | None) -> object:
        inputs: Inputs = self._step.cases[case]
        module = sys.modules["submission"] = ModuleType("submission")
        vars(module)[HOOK] = hook
        with _line_limit(self._step.most_lines if _LOOP.search(self._step.code) else 0):
            exec(code, vars(module))
            seeding.seed(inputs.seed)
            scope = {name: vars(module)[name] for name in self._step.entrypoints if name in vars(module)}
            scope |= {"np": np, "rng": seeding.generator(inputs.seed), "n": inputs.n}
            return evaluate(inputs, scope)


@contextmanager
def _line_limit(most: int) -> Iterator[None]:
    """Counts lines and not time, so that the same variations end on every machine. Zero is no limit."""
    left = most

    def count(_frame: FrameType, _event: str, _: object) -> Any:
        nonlocal left
        left -= 1
        if left < 0:
            raise OutOfLines
        return count

    def enter(frame: FrameType, _event: str, _: object) -> Any:
        return count if frame.f_code.co_filename == PROGRAM_FILE else None

    sys.settrace(enter if most else None)
    try:
        yield
    finally:
        sys.settrace(None)
