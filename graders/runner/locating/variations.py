"""Runs variations of one program: with an edit, with a value replaced, or with its values recorded."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from types import CodeType, ModuleType
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from graders.runner import arguments, fresh_start, magics, seeding
from graders.runner.code_records import Edit, Previews, Recording
from graders.runner.locating.instrumenting import HOOK, Instrumented
from graders.runner.locating.line_limit import LineLimit, OutOfLines
from graders.runner.locating.previews import Previewer, SeenEnough, scope_of
from graders.runner.locating.recording import Recorder
from graders.runner.locating.text import ParsedCode
from graders.runner.program import evaluate
from graders.runner.protocol import PROGRAM_FILE, Inputs, PreviewEdits, Vary
from graders.values import codec

_LOOP = re.compile(r"\b(for|while)\b")


class _Compiled(NamedTuple):
    """The lines of one top-level statement."""

    start: int
    end: int
    code: CodeType


class Variations:
    def __init__(self, step: Vary) -> None:
        self._step = step
        self._has_loop = bool(_LOOP.search(step.code))
        # For an edit that has been previewed: the program with a hook for its expression, and the edited expression.
        self._hooked: dict[Edit, tuple[list[CodeType], CodeType]] = {}

    def edited(self, edit: Edit, case: int) -> object:
        if edit in self._hooked:
            program, expression = self._hooked[edit]
            return self._run(program, case, lambda *_: eval(expression, scope_of(sys._getframe(1))))
        return self._run(self._compiled(edit), case, None, adds_loop=edit.slip == "control_flow")

    def transplanted(self, site: int, values: list[bytes], case: int) -> object:
        """The k-th time that the site runs, it gives the k-th of the values."""
        rest = iter(values)

        def swap(at: int, value: object) -> object:
            return arguments.snapshot(codec.decode(next(rest))) if at == site else value

        return self._run(self._instrumented, case, swap)

    def recorded(self, case: int, edit: Edit | None, *, keeps_values: bool) -> Recording:
        recorder, has_returned = (
            Recorder(*(self._right_programs_sites if keeps_values else ((), ())), keeps_values=keeps_values),
            False,
        )
        noting = np.errstate(call=recorder.note_float_error, over="call", divide="call", invalid="call")
        with suppress(Exception, OutOfLines), noting:
            code = self._compiled(replace(edit, text=f"{HOOK}(0, ({edit.text}))")) if edit else self._instrumented
            self._run(code, case, recorder.observe)
            has_returned = True
        return recorder.recording(has_returned=has_returned)

    def previewed(self, step: PreviewEdits) -> Previews:
        code = self._step.code
        text = code[step.start : step.end]
        versions = (code[step.start : edit.start] + edit.text + code[edit.end : step.end] for edit in step.edits)
        previewer = Previewer([text, *versions], step.visits, self._step.most_lines[step.case])
        # The text stays, so that the frame still holds the outer variables that it uses.
        program = self._compiled(Edit(step.start, step.end, f"({HOOK}(0, 0) if 1 else ({text}))", "stray_line", 0))
        with suppress(Exception, OutOfLines, SeenEnough):
            self._run(program, step.case, lambda *_: previewer.visit(sys._getframe(1)))
        previews = previewer.previews()
        for edit, expression in zip(step.edits, previewer.usable_code()[1:], strict=True):
            if expression and previews and not previews[0].stops:
                self._hooked[edit] = (program, expression)
        return Previews(previews, previewer.lines_run)

    def _compiled(self, edit: Edit) -> list[CodeType]:
        """Compiling is most of a variation's cost, so only the top-level statements that the edit touches are."""
        code, parts = self._step.code, self._top_level
        before = [part for part in parts if part.end < edit.start]
        after = [part for part in parts if part.start > edit.end]
        start, end = before[-1].end + 1 if before else 0, after[0].start if after else len(code)
        changed = _compile(code[start : edit.start] + edit.text + code[edit.end : end])
        return [*(part.code for part in before), changed, *(part.code for part in after)]

    @cached_property
    def _top_level(self) -> list[_Compiled]:
        parsed = ParsedCode(self._step.code)
        starts = sorted({parsed.start_of_lines(each) for each in parsed.tree.body if each.col_offset == 0})
        spans = zip(starts, [*starts[1:], len(parsed.code) + 1], strict=False)
        return [_Compiled(start, end - 1, _compile(parsed.code[start:end])) for start, end in spans]

    @cached_property
    def _sites(self) -> Instrumented:
        return Instrumented(self._step.code)

    @cached_property
    def _right_programs_sites(self) -> tuple[set[int], set[int]]:
        """Those that are whole statements; and those that only read a variable, which is recorded where it was made."""
        sites, code = self._sites.sites, self._step.code
        steps = {index for index, site in enumerate(sites) if site.role != "part"}
        return steps, {index for index, site in enumerate(sites) if code[site.start : site.end].isidentifier()} - steps

    @cached_property
    def _instrumented(self) -> list[CodeType]:
        return [self._sites.compiled()]

    def _run(
        self, code: list[CodeType], case: int, hook: Callable[[int, object], object] | None, *, adds_loop: bool = False
    ) -> object:
        may_loop = self._has_loop or adds_loop
        inputs: Inputs = self._step.cases[case]
        module = sys.modules["submission"] = ModuleType("submission")
        vars(module)[HOOK] = hook
        fresh_start.begin_case(inputs.seed)
        with LineLimit(self._step.most_lines[case] if may_loop else 0):
            for part in code:
                exec(part, vars(module))
            seeding.seed(inputs.seed)
            scope = {name: vars(module)[name] for name in self._step.entrypoints if name in vars(module)}
            scope |= {"np": np, "rng": seeding.generator(inputs.seed), "n": inputs.n}
            return evaluate(inputs, scope)


def _compile(source: str) -> CodeType:
    # The program may have asked for this in another statement.
    code: CodeType = compile(source, PROGRAM_FILE, "exec", magics.LAZY_ANNOTATIONS, dont_inherit=True)
    return code
