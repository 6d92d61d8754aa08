"""A compiled program, run afresh for each case."""

import builtins
import linecache
import marshal
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from graders.runner import arguments, console, failures, figures, fresh_start, magics, rounding, seeding
from graders.runner.bans import Bans
from graders.runner.protocol import MOST_NAMES, PROGRAM_FILE, Failure, Inputs, Load, Skipped, Violation
from graders.runner.top_level import TopLevel, may_have_surroundings

_MODULE = "submission"
_MASKS = re.compile(r"\bma\b|Masked|usemask")


class Program:
    def __init__(self, load: Load, restore_console: Callable[[], None]) -> None:
        self.entrypoints = load.entrypoints
        self._load = load
        self._restore_console = restore_console
        self._violations: dict[Violation, None] = {}
        self._unrounded: CodeType | None = None
        # Set where the top level has to run a statement at a time.
        self._top_level: TopLevel | None = None
        self._missing: dict[str, failures.MissingEntrypoint] = {}
        self._code, self._source, self._ignored = magics.compile_pasted(load.source, load.entrypoints)
        self._may_mask = bool(_MASKS.search(load.source))
        linecache.cache[PROGRAM_FILE] = (len(load.source), None, load.source.splitlines(True), PROGRAM_FILE)
        console.disarm_debugger(load.source)
        self._bans = Bans(load.banned) if load.banned else None

    def load(self) -> None:
        """Runs the top level for the first time, and settles how it will be run for each case."""
        if self._load.draws:
            figures.start_drawing()
        operators = self._bans.find_operators(self._source) if self._bans else []
        needs_care = self._ignored or self._load.stopped or operators or may_have_surroundings(self._source)
        if self._load.forgiving and needs_care:
            self._take_apart()
        try:
            self.scope(0, None)
        except BaseException as error:  # Even definitions and imports alone can fail.
            is_past_help = isinstance(error, failures.MissingEntrypoint | MemoryError)
            if is_past_help or self._top_level or not self._load.forgiving:
                raise
            self._take_apart()
            self.scope(0, None)
        for violation in operators:
            if not (self._top_level and self._top_level.excuse(violation)):
                self._note(violation)

    def scope(self, seed: int, n: int | None, unround: int | None = None, *, with_rng: bool = True) -> dict[str, Any]:
        """Runs the top level in a new module, and gives the names that a case sees."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = PROGRAM_FILE
        names = vars(module)
        fresh_start.begin_case(seed)
        if self._top_level and unround is None:
            arguments.watch(partial(self._top_level.run, names, self._note), self._method_watchers())
            self._restore_console()
        else:
            exec(self._code if unround is None else self._without_rounding(names, unround), names)
        # Again, so that a demo at the top level cannot change what the case draws.
        seeding.seed(seed)
        figures.close_all()
        scope: dict[str, Any] = {"np": np}
        if with_rng:
            scope["rng"] = seeding.generator(seed)
        if n is not None:
            scope["n"] = n
        return scope | self._entrypoints_in(names)

    def call(self, inputs: Inputs, unround: int | None = None) -> object:
        # Making a generator takes longer than most cases do. Compiled code spells out the names that it uses.
        scope = self.scope(inputs.seed, inputs.n, unround, with_rng=b"rng" in inputs.setup or b"rng" in inputs.call)
        watchers = self._method_watchers()
        if self._load.keep_arguments:
            watchers.append(arguments.change_watcher(self._note))
        # A case that calls np.asarray on a result would lift its mask, so the mask is looked for on the way out.
        masked: list[object] = []
        if self._may_mask:
            watchers.append(arguments.mask_watcher(masked.append))
        value = arguments.watch(partial(evaluate, inputs, scope), watchers)
        return masked[0] if masked else value

    def taken_apart(self) -> tuple[str, TopLevel | None]:
        """The source without its notebook lines, and the top level that runs from now on. None if it is too deep."""
        if self._top_level is None:
            self._take_apart()
        return self._source, self._top_level

    def failure(self, error: BaseException) -> Failure:
        """What to report for the error: for a missing name, why it is missing."""
        failure = failures.from_exception(error)
        if failure.exception == "NameError" and failure.subject in self._missing:
            failure = failures.from_exception(self._missing[failure.subject])
        return self._top_level.original_cause(failure) if self._top_level else failure

    def skipped(self) -> tuple[Skipped, ...]:
        return self._top_level.skipped() if self._top_level else ()

    def take_violations(self) -> tuple[Violation, ...]:
        found = (*self._violations, *(self._bans.take_violations() if self._bans else ()))
        self._violations.clear()
        return found[:MOST_NAMES]

    def _take_apart(self) -> None:
        self.take_violations()
        with suppress(RecursionError):  # A syntax tree has a lower limit on depth than the compiler has.
            self._top_level = TopLevel(self._load, self._code, self._source, self._ignored, self._bans)

    def _without_rounding(self, names: dict[str, Any], places: int) -> CodeType:
        names[rounding.HOOK] = rounding.skipping(places)
        self._unrounded = self._unrounded or rounding.compile_unrounded(self._source)
        return self._unrounded

    def _entrypoints_in(self, names: dict[str, Any]) -> dict[str, Any]:
        """The entrypoints that the module defines. A missing one fails only the cases that call it."""
        variables = names.keys() & self._load.variables
        found = {name: names[name] for name in self.entrypoints if name in variables or callable(names.get(name))}
        self._missing = {
            name: failures.MissingEntrypoint(name, names) for name in self.entrypoints if name not in found
        }
        if self._missing and not ((found or self._load.draws) and self._load.forgiving):
            raise next(iter(self._missing.values()))
        if self._bans:
            for function in found.values():
                self._bans.inspect_entrypoint(function)
        if self._missing:
            # A case must not reach a built-in in place of a missing `round` or `filter`.
            found["__builtins__"] = {key: value for key, value in vars(builtins).items() if key not in self._missing}
        return found

    def _method_watchers(self) -> list[arguments.Watcher]:
        return [self._bans.watch_methods] if self._bans and self._bans.methods else []

    def _note(self, violation: Violation) -> None:
        self._violations[violation] = None


def evaluate(inputs: Inputs, scope: dict[str, Any]) -> object:
    exec(marshal.loads(inputs.setup), scope)
    return eval(marshal.loads(inputs.call), scope)
