"""A compiled program, run afresh for each case."""

import linecache
import marshal
import sys
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from graders.runner import arguments, rounding, seeding
from graders.runner.bans import Bans
from graders.runner.failures import MissingEntrypoint, NotPython
from graders.runner.protocol import MOST_NAMES, PROGRAM_FILE, Inputs, Load, Violation

_MODULE = "submission"


class Program:
    def __init__(self, load: Load) -> None:
        self.entrypoints = load.entrypoints
        self._load = load
        self._violations: dict[Violation, None] = {}
        self._unrounded: CodeType | None = None
        try:
            self._code = compile(load.source, PROGRAM_FILE, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise NotPython from error
        linecache.cache[PROGRAM_FILE] = (len(load.source), None, load.source.splitlines(True), PROGRAM_FILE)
        self._bans = Bans(load.banned, load.source, self._note) if load.banned else None

    def scope(self, seed: int, n: int | None, unround: int | None = None) -> dict[str, Any]:
        """Runs the top level in a new module, and gives the names that a case sees."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = PROGRAM_FILE
        names = vars(module)
        code = self._code
        if unround is not None:
            code = self._unrounded = self._unrounded or rounding.compile_unrounded(self._load.source)
            names[rounding.HOOK] = rounding.skipping(unround)
        seeding.seed(seed)
        exec(code, names)
        # Again, so that a demo at the top level cannot change what the case draws.
        seeding.seed(seed)
        scope: dict[str, Any] = {"np": np, "rng": seeding.generator(seed)}
        if n is not None:
            scope["n"] = n
        for name in self.entrypoints:
            if not callable(names.get(name)):
                raise MissingEntrypoint(name, names)
            scope[name] = names[name]
            if self._bans:
                self._bans.inspect_entrypoint(names[name])
        return scope

    def call(self, inputs: Inputs, unround: int | None = None) -> object:
        scope = self.scope(inputs.seed, inputs.n, unround)
        watchers = [arguments.change_watcher(self._note)] if self._load.keep_arguments else []
        if self._bans and self._bans.methods:
            watchers.append(self._bans.watch_methods)
        if not watchers:
            return evaluate(inputs, scope)
        with arguments.watching(*watchers):
            return evaluate(inputs, scope)

    def take_violations(self) -> tuple[Violation, ...]:
        found = tuple(self._violations)[:MOST_NAMES]
        self._violations.clear()
        return found

    def _note(self, violation: Violation) -> None:
        self._violations[violation] = None


def evaluate(inputs: Inputs, scope: dict[str, Any]) -> object:
    exec(marshal.loads(inputs.setup), scope)
    return eval(marshal.loads(inputs.call), scope)
