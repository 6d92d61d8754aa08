"""Runs a program's top level a statement at a time, so that what surrounds the graded code cannot cost the verdict.

A statement that fails is passed over, and the cases then show whether it was needed. One that is slow or makes a
banned call is left out of later runs, unless the graded code depends on it.
"""

import ast
import builtins
import re
import resource
import sys
import time
import warnings
from collections.abc import Callable
from functools import cached_property
from types import CodeType, ModuleType
from typing import Any

import numpy as np
from msgspec.structs import replace

from graders.runner import failures
from graders.runner.bans import Bans
from graders.runner.files.requests import shared
from graders.runner.magics import LAZY_ANNOTATIONS, Ignored
from graders.runner.outline import Outline
from graders.runner.protocol import MOST_SKIPPED, NAME_CHARS, PROGRAM_FILE, Failure, Load, Skipped, Violation
from graders.syntax import names

# The top level runs again for each case, and all the cases share one time limit.
_SLOW_SECONDS = 0.02
_SLOW_SECONDS_WITH_IMPORTS = 0.5
_MOST_SECONDS_KEPT = 0.05
_OTHER_THAN_DEFINITIONS = re.compile(r"""^(?![\s#@)\]}"']|(?:def|class|import|from) ).+""", re.MULTILINE)
_CONSTANT = re.compile(r"(\w+) *= *[-+\d._e]+ *(?:#.*)?")
_USED_AS_TOOL = re.compile(r"\b(\w++)[\s)]*+[(.]")
_INNER_IMPORT = re.compile(
    r"(?:^[ \t]|[:;])[ \t]*(?:from [\w.]+ +import|import (?!(?:numpy as np|math)$))", re.MULTILINE
)
_UNBOUND = object()


def may_have_surroundings(source: str) -> bool:
    """Whether there may be more than definitions, imports and constants. Those alone are quicker to run whole."""
    constants = set()
    for line in _OTHER_THAN_DEFINITIONS.finditer(source):
        constant = _CONSTANT.fullmatch(line[0])
        if constant is None or constant[1] in constants:
            return True
        constants.add(constant[1])
    # `eps = 1e-12` is harmless, but `max = 10` takes the name from a function that the code may call.
    displaces_tool = constants and not constants.isdisjoint(_USED_AS_TOOL.findall(source))
    return bool(displaces_tool or _INNER_IMPORT.search(source))


class TopLevel:
    def __init__(self, load: Load, code: CodeType, source: str, ignored: list[Ignored], bans: Bans | None) -> None:
        """`code` and `source` are the whole program, without its ignored lines."""
        self.outline = Outline(source, load.entrypoints, load.variables)
        self._bans = bans
        self._entrypoints = load.entrypoints
        self._flags = code.co_flags & LAZY_ANNOTATIONS
        self._notes: dict[tuple[int, str, str], Skipped] = {}
        # Why a statement did not finish, by its position; and why a name is missing, where no statement sets it.
        self._failed: dict[int, Failure] = {}
        self._removed: dict[str, Failure] = {}
        self._left_out: set[int] = set()
        self._rewrite: Callable[[ast.Module], ast.Module] | None = None
        # The CPU time of the quick statements in this run, since many of them add up to a slow one.
        self._seconds_kept = 0.0
        for line in ignored:
            self._note_ignored(line)
        # Once the program extends the search path, an import that fails now may find an exercise's file later.
        if _INNER_IMPORT.search(source) and not (shared.has_working_folder and "sys.path" in source):
            self.outline.remove_inner_imports(self._import_fails)
        self._codes = [self._compile(statement) for statement in self.outline.statements]
        # These call nothing of the program's and give no name to data, so they need no watching.
        self._definitions = {at for at, each in enumerate(self.outline.statements) if _only_defines(each)}
        if load.stopped:
            self._leave_out_surroundings(load.stopped)
        if demo := self.outline.reassigned_by_demo():
            self._note(Skipped(*self.outline.lines(demo[0]), "reassigns", subject=demo[1][:NAME_CHARS]))

    def run(self, module: dict[str, Any], note_violation: Callable[[Violation], None]) -> None:
        """Runs it in the module, and passes on the banned calls whose results the graded code may use."""
        # By name: the function or module that it last stood for, and the statement that gave it to something else.
        displaced: dict[str, tuple[object, int]] = {}
        violations: list[tuple[int, Violation]] = []
        self._seconds_kept = 0.0
        for at, code in enumerate(self._codes):
            if at in self._definitions:
                self._run_statement(at, module)
            elif at not in self._left_out:
                tools = {name: value for name in code.co_names if _is_tool(value := _look_up(name, module))}
                self._run_timed(at, module)
                displaced |= {name: (old, at) for name, old in tools.items() if not _is_tool(_look_up(name, module))}
                violations += [(at, each) for each in self._bans.take_violations()] if self._bans else []
        undone = {at for name, (old, at) in displaced.items() if self._restore_if_needed(name, old, at, module)}
        for name in self._entrypoints if self._failed else ():
            if self.outline.last_definition(name) in self._failed:
                module.pop(name, None)  # An earlier draft must not be graded in its place.
        for at, violation in violations:
            if at in self.outline.graded and at not in undone:
                note_violation(violation)
            else:
                # So that its result cannot reach the graded code by a way that the outline has missed.
                self._left_out.add(at)
                self.excuse(violation)
        if _warnings_are_errors() and not self.outline.catches_errors:
            np.seterr(all="warn", under="ignore")
            warnings.resetwarnings()

    def rewrite_with(self, rewrite: Callable[[ast.Module], ast.Module]) -> None:
        """From now on, runs each statement as this rewrites it."""
        self._rewrite = rewrite
        self._codes = [self._compile(statement) for statement in self.outline.statements]

    def excuse(self, violation: Violation) -> bool:
        """Notes a banned call that is not in the graded code, and says whether this is one."""
        if is_outside := not self.outline.is_graded(violation.line):
            self._note(Skipped(violation.line, violation.line, "banned", subject=violation.subject))
        return is_outside

    def skipped(self) -> tuple[Skipped, ...]:
        """The statements passed over, by line. If there are too many, those that the graded code mentions are kept."""
        kept = sorted(self._notes.values(), key=lambda note: not note.used)[:MOST_SKIPPED]
        return tuple(sorted(kept, key=lambda note: note.line))

    def original_cause(self, failure: Failure, *, is_graded: bool = True) -> Failure:
        """For a name that is missing because a statement was skipped, that statement's failure; else this one.

        Only graded code gets the thorough search, since a notebook can have hundreds of scratch lines that fail.
        """
        name = failure.subject
        if failure.exception != "NameError" and failure.kind != "missing_entrypoint":
            return failure
        setters = [at for at in self._failed if name in self._binds[at]]
        if not setters and name not in self._removed and self._failed and failure.exception:
            # It may come from `from x import *`, or from a function that sets a global.
            stars = (at for at in self._failed if "*" in self._binds[at])
            setters = sorted(self._failed.keys() & self.outline.needed_by([name]) if is_graded else stars)
        cause = self._failed[setters[-1]] if setters else self._removed.get(name)
        if cause is None:
            return failure
        return replace(cause, wanted=name, wanted_line=failure.places[-1].line if failure.places else 0)

    @cached_property
    def _binds(self) -> list[set[str]]:
        return [names.binds(statement) for statement in self.outline.statements]

    def _run_timed(self, at: int, module: dict[str, Any]) -> None:
        timer = _Timer()
        self._run_statement(at, module)
        if not (is_slow := timer.is_slow()):
            self._seconds_kept += timer.cpu_seconds()
        if not is_slow and self._seconds_kept < _MOST_SECONDS_KEPT:
            return
        # Timings vary from run to run, so leaving it out must not be able to change a result.
        if self.outline.can_be_left_out(at) and not self.outline.may_reach(at, _mutable(module)):
            self._left_out.add(at)
            if is_slow and at not in self._failed:
                self._note(Skipped(*self.outline.lines(at), "slow"))

    def _run_statement(self, at: int, module: dict[str, Any]) -> None:
        self._failed.pop(at, None)
        if (failure := _attempt(self._codes[at], module)) is None:
            return
        statement = self.outline.statements[at]
        is_graded = at in self.outline.graded
        cause = self.original_cause(failure, is_graded=is_graded)
        if cause is not failure and isinstance(statement, names.DEFINITIONS):
            # A type hint may name a package whose import was skipped.
            self._codes[at] = self._compile(statement, LAZY_ANNOTATIONS)
            if (failure := _attempt(self._codes[at], module)) is None:
                return
            cause = self.original_cause(failure, is_graded=is_graded)
        self._failed[at] = cause
        if cause is failure:
            used = self.outline.used_from(at)[:NAME_CHARS]
            self._note(Skipped(*self.outline.lines(at), "failed", cause, used=used))
        elif used := self.outline.used_from(at)[:NAME_CHARS]:
            # The graded code now depends on the first failure as well.
            for note in self._notes.values():
                if note.cause and note.cause.places == cause.places:
                    note.used = note.used or used

    def _restore_if_needed(self, name: str, old: object, at: int, module: dict[str, Any]) -> bool:
        """Undoes `loss = loss(y, scores)` or `max = 10`, where the graded code can work only with the old meaning."""
        used, new = self.outline.attributes_used(name), _look_up(name, module)
        if not all(hasattr(old, each) for each in used) or all(hasattr(new, each) for each in used):
            return False
        module[name] = old
        self._note(Skipped(*self.outline.lines(at), "overwrites", subject=name[:NAME_CHARS]))
        return True

    def _leave_out_surroundings(self, stopped: Failure) -> None:
        """The top level ended an earlier process, so this one runs no more than it must."""
        self._left_out = set(filter(self.outline.can_be_left_out, range(len(self._codes))))
        suspects = self._left_out & self.outline.on_line(stopped.places[0].line) if stopped.places else self._left_out
        if not suspects:
            raise failures.KnownFailure(stopped)
        self._failed = dict.fromkeys(self._left_out, stopped)
        first, last = self.outline.lines(min(suspects))[0], self.outline.lines(max(suspects))[1]
        self._note(Skipped(first, last, "failed", stopped))

    def _import_fails(self, statement: ast.Import | ast.ImportFrom) -> bool:
        if failure := _attempt(self._compile(statement), {"__name__": "submission"}):
            bound = names.binds(statement)
            self._removed |= dict.fromkeys(bound, failure)
            used = min(bound & names.mentions(*(self.outline.statements[at] for at in self.outline.graded)), default="")
            last_line = statement.end_lineno or statement.lineno
            self._note(Skipped(statement.lineno, last_line, "failed", failure, used=used[:NAME_CHARS]))
        return failure is not None

    def _note_ignored(self, ignored: Ignored) -> None:
        self._removed |= dict.fromkeys(ignored.names, ignored.failure)
        note = Skipped(ignored.line, ignored.last_line or ignored.line, "magic")
        if not ignored.is_magic:
            note.reason, note.cause = "failed", ignored.failure
        if ignored.names:
            note.used = self.outline.used_among(set(ignored.names))[:NAME_CHARS]
        self._note(note)

    def _note(self, note: Skipped) -> None:
        """One note serves all the names of `from sklearn.metrics import a, b`."""
        kept = self._notes.setdefault(
            (note.line, note.reason, note.cause.subject if note.cause else note.subject), note
        )
        kept.used = kept.used or note.used

    def _compile(self, statement: ast.stmt, flags: int = 0) -> CodeType:
        module = ast.Module([statement], [])
        module = self._rewrite(module) if self._rewrite else module
        code: CodeType = compile(module, PROGRAM_FILE, "exec", self._flags | flags, True)
        return code


class _Timer:
    """Times a statement as the decider does: CPU time and sleep count, and waiting for a busy CPU does not."""

    def __init__(self) -> None:
        self._modules = len(sys.modules)
        self._usage = resource.getrusage(resource.RUSAGE_SELF)
        self._started = time.monotonic()

    def is_slow(self) -> bool:
        # A first import is slow only once.
        limit = _SLOW_SECONDS if len(sys.modules) == self._modules else _SLOW_SECONDS_WITH_IMPORTS
        if time.monotonic() - self._started < limit:
            return False
        has_slept = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw > self._usage.ru_nvcsw
        return has_slept or self.cpu_seconds() > limit

    def cpu_seconds(self) -> float:
        before, after = self._usage, resource.getrusage(resource.RUSAGE_SELF)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _attempt(code: CodeType, module: dict[str, Any]) -> Failure | None:
    try:
        exec(code, module)
    except MemoryError:
        raise  # What filled the memory may still be held, so only a new process can go on.
    except BaseException as error:
        return failures.from_exception(error)
    return None


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef):
        return not (statement.decorator_list or statement.args.defaults or statement.args.kw_defaults)
    return isinstance(statement, ast.Import)


def _warnings_are_errors() -> bool:
    """Whether a warning would now raise, as after a demo that shows an overflow with `np.seterr(all="raise")`."""
    return "raise" in np.geterr().values() or any(action == "error" for action, *_ in warnings.filters)


def _look_up(name: str, module: dict[str, Any]) -> object:
    return module.get(name, vars(builtins).get(name, _UNBOUND))


def _mutable(module: dict[str, Any]) -> set[str]:
    """The names of the data that can be changed in place."""
    fixed = (int, float, complex, str, bytes, np.generic, type(None))
    return {name for name, value in module.items() if not (_is_tool(value) or isinstance(value, fixed))}


def _is_tool(value: object) -> bool:
    """Whether it is a function, a class or a module, as opposed to data."""
    return callable(value) or issubclass(type(value), ModuleType)
