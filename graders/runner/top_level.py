"""Runs a program's top level a statement at a time, so that what surrounds the graded code cannot cost the verdict.

A statement that fails is passed over, and the cases then show whether it was needed. One that is slow or makes a
banned call is left out of later runs, unless the graded code depends on it.
"""

import __future__

import ast
import builtins
import re
import resource
import sys
import time
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from msgspec.structs import replace

from graders.runner import failures, magics, names
from graders.runner.bans import Bans
from graders.runner.outline import Outline
from graders.runner.protocol import MOST_SKIPPED, NAME_CHARS, PROGRAM_FILE, Failure, Load, Place, Skipped, Violation

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
# The top level runs again for each case, and all the cases share one time limit.
_SLOW_SECONDS = 0.02
_SLOW_SECONDS_WITH_IMPORTS = 0.5
_OTHER_THAN_DEFINITIONS = re.compile(
    r"""^(?![\s#@)\]}"']|$|(?:def|class|import|from)\ |[A-Z_]{2,}\ *=\ *[-+\d._e]+\ *(?:\#|$))""", re.MULTILINE
)
_INNER_IMPORT = re.compile(
    r"(?:^[ \t]|[:;])[ \t]*(?:from [\w.]+ +import|import (?!(?:numpy as np|math)$))", re.MULTILINE
)
_UNBOUND = object()


def may_have_surroundings(source: str) -> bool:
    """False for definitions, imports and constants alone, which are quicker to run whole."""
    return bool(_OTHER_THAN_DEFINITIONS.search(source) or _INNER_IMPORT.search(source))


class TopLevel:
    def __init__(self, load: Load, code: CodeType, source: str, magic_lines: dict[int, str], bans: Bans | None) -> None:
        """`code` and `source` are the whole program, without its magics."""
        self.outline = Outline(source, load.entrypoints)
        self._bans = bans
        self._flags = code.co_flags & _LAZY_ANNOTATIONS
        self._notes: dict[tuple[int, str, str], Skipped] = {}
        # Why a statement did not finish, by its position; and why a name is missing, where no statement sets it.
        self._failed: dict[int, Failure] = {}
        self._removed: dict[str, Failure] = {}
        self._left_out: set[int] = set()
        for line, magic in magic_lines.items():
            self._note_magic(line, magic)
        if _INNER_IMPORT.search(source):
            self.outline.remove_inner_imports(self._import_fails)
        self._codes = [self._compile(statement) for statement in self.outline.statements]
        if load.stopped:
            self._leave_out_surroundings(load.stopped)

    def run(self, module: dict[str, Any], note_violation: Callable[[Violation], None]) -> None:
        # By name: the function or module that it last stood for, and the statement that gave it to something else.
        displaced: dict[str, tuple[object, int]] = {}
        for at, code in enumerate(self._codes):
            if at in self._left_out:
                continue
            before = {name: value for name in code.co_names if _is_tool(value := _look_up(name, module))}
            timer = _Timer()
            self._run_statement(at, module)
            is_slow = timer.is_slow()
            displaced |= {name: (old, at) for name, old in before.items() if not _is_tool(_look_up(name, module))}
            for violation in self._bans.take_violations() if self._bans else ():
                if at in self.outline.graded:
                    note_violation(violation)
                else:
                    self._left_out.add(at)
                    self.excuse(violation)
            if is_slow and self.outline.can_be_left_out(at):
                self._left_out.add(at)
                if at not in self._failed:
                    self._note(Skipped(*self.outline.lines(at), "slow"))
        for name, (old, at) in displaced.items():
            self._restore_if_needed(name, old, at, module)

    def excuse(self, violation: Violation) -> bool:
        """Notes a banned call that is not in the graded code, and says whether this is one."""
        if is_outside := not self.outline.is_graded(violation.line):
            self._note(Skipped(violation.line, violation.line, "banned", subject=violation.subject))
        return is_outside

    def skipped(self) -> tuple[Skipped, ...]:
        """In the order of their lines. If there are too many, those that the graded code mentions are kept."""
        kept = sorted(self._notes.values(), key=lambda note: not note.used)[:MOST_SKIPPED]
        return tuple(sorted(kept, key=lambda note: note.line))

    def original_cause(self, failure: Failure) -> Failure:
        """For a name that is missing because a statement was skipped, that statement's failure; else this one."""
        name = failure.subject
        if failure.exception != "NameError" and failure.kind != "missing_entrypoint":
            return failure
        setters = [at for at in self._failed if name in names.binds(self.outline.statements[at])]
        if not setters and name not in self._removed and self._failed and failure.exception:
            # It may come from `from x import *`, or from a function that sets a global.
            setters = sorted(self._failed.keys() & self.outline.needed_by([name]))
        cause = self._failed[setters[-1]] if setters else self._removed.get(name)
        if cause is None:
            return failure
        return replace(cause, wanted=name, wanted_line=failure.places[-1].line if failure.places else 0)

    def _run_statement(self, at: int, module: dict[str, Any]) -> None:
        self._failed.pop(at, None)
        if (failure := _attempt(self._codes[at], module)) is None:
            return
        statement = self.outline.statements[at]
        cause = self.original_cause(failure)
        if cause is not failure and isinstance(statement, names.DEFINITIONS):
            # A type hint may name a package whose import was skipped.
            self._codes[at] = self._compile(statement, _LAZY_ANNOTATIONS)
            if (failure := _attempt(self._codes[at], module)) is None:
                return
            cause = self.original_cause(failure)
        self._failed[at] = cause
        if cause is failure:
            used = self.outline.used_from(at)[:NAME_CHARS]
            self._note(Skipped(*self.outline.lines(at), "failed", cause, used=used))
        elif used := self.outline.used_from(at)[:NAME_CHARS]:
            # The graded code now depends on the first failure as well.
            for note in self._notes.values():
                if note.cause and note.cause.places == cause.places:
                    note.used = note.used or used

    def _restore_if_needed(self, name: str, old: object, at: int, module: dict[str, Any]) -> None:
        """Undoes `loss = loss(y, scores)` or `max = 10`, where the graded code can work only with the old meaning."""
        used, new = self.outline.attributes_used(name), _look_up(name, module)
        if all(hasattr(old, each) for each in used) and not all(hasattr(new, each) for each in used):
            module[name] = old
            self._note(Skipped(*self.outline.lines(at), "overwrites", subject=name[:NAME_CHARS]))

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

    def _note_magic(self, line: int, magic: str) -> None:
        bound = magics.assigned_by(magic)
        self._removed |= dict.fromkeys(bound, Failure("syntax", "SyntaxError", "invalid syntax", (Place(line),)))
        self._note(Skipped(line, line, "magic", used=self.outline.used_among(bound)[:NAME_CHARS] if bound else ""))

    def _note(self, note: Skipped) -> None:
        """One note serves all the names of `from sklearn.metrics import a, b`."""
        kept = self._notes.setdefault(
            (note.line, note.reason, note.cause.subject if note.cause else note.subject), note
        )
        kept.used = kept.used or note.used

    def _compile(self, statement: ast.stmt, flags: int = 0) -> CodeType:
        return compile(ast.Module([statement], []), PROGRAM_FILE, "exec", self._flags | flags, dont_inherit=True)


class _Timer:
    """Times a statement as the decider does: CPU time and sleep count, and waiting for a busy CPU does not."""

    def __init__(self) -> None:
        self._modules = len(sys.modules)
        self._wall, self._cpu, self._sleeps = self._read()

    def is_slow(self) -> bool:
        wall, cpu, sleeps = self._read()
        seconds = wall - self._wall if sleeps > self._sleeps else cpu - self._cpu
        # A first import is slow only once.
        return seconds > (_SLOW_SECONDS if len(sys.modules) == self._modules else _SLOW_SECONDS_WITH_IMPORTS)

    @staticmethod
    def _read() -> tuple[float, float, int]:
        return time.monotonic(), time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw


def _attempt(code: CodeType, module: dict[str, Any]) -> Failure | None:
    try:
        exec(code, module)
    except MemoryError:
        raise  # What filled the memory may still be held, so only a new process can go on.
    except BaseException as error:
        return failures.from_exception(error)
    return None


def _look_up(name: str, module: dict[str, Any]) -> object:
    return module.get(name, vars(builtins).get(name, _UNBOUND))


def _is_tool(value: object) -> bool:
    """Whether it is a function, a class or a module, as opposed to data."""
    return callable(value) or issubclass(type(value), ModuleType)
