"""A program's top-level statements, and which of them are the graded code.

The graded code is the entrypoints and all that they depend on. The rest, such as demos, the learner's own tests and
unused imports, are its surroundings.
"""

import ast
import builtins
import copy
from collections.abc import Callable, Container, Iterable
from functools import cached_property

from graders.runner import main_block
from graders.syntax import names, slicing

_Import = ast.Import | ast.ImportFrom
_DECLARATIONS = (*names.IMPORTS, *names.DEFINITIONS)
_GUARDS = (ast.Try, ast.TryStar, ast.With)


class Outline:
    """Statements are known by position. Analysis waits until it is asked for, since most programs need none."""

    def __init__(self, source: str, entrypoints: tuple[str, ...], variables: tuple[str, ...] = ()) -> None:
        body = ast.parse(source).body
        body = main_block.opened_if_needed(body, variables) if variables else body
        self.statements = [part for statement in body for part in _one_import_each(statement)]
        self._entrypoints = entrypoints
        self._variables = variables

    @cached_property
    def graded(self) -> set[int]:
        """Includes a definition whose name a demo takes over later, since that may be undone."""
        defined = names.binds(*(each for each in self.statements if isinstance(each, _DECLARATIONS)))
        overwrites = {
            at
            for at, each in enumerate(self.statements)
            if isinstance(each, ast.Assign) and names.binds(each) & defined
        }
        return self.needed_by(self._entrypoints) | (
            self.needed_by(self._entrypoints, overwrites) if overwrites else set()
        )

    def needed_by(self, wanted: Iterable[str], ignored: Container[int] = ()) -> set[int]:
        statements = [ast.Pass() if at in ignored else each for at, each in enumerate(self.statements)]
        try:
            unchanged_builtins = vars(builtins).keys() - names.binds(*statements)
            return set(slicing.positions_needed(wanted, statements, unchanged_builtins))
        except RecursionError:
            return set(range(len(self.statements)))

    @cached_property
    def catches_errors(self) -> bool:
        """Whether a graded function has a `try`, and so may rely on a warning being raised."""
        return any(isinstance(node, ast.Try) for function in self._graded_functions for node in ast.walk(function))

    def lines(self, at: int) -> tuple[int, int]:
        statement = self.statements[at]
        first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
        return first, statement.end_lineno or first

    def on_line(self, line: int) -> set[int]:
        return {at for at in range(len(self.statements)) if self.lines(at)[0] <= line <= self.lines(at)[1]}

    def is_graded(self, line: int) -> bool:
        return not self.graded.isdisjoint(self.on_line(line))

    def can_be_left_out(self, at: int) -> bool:
        """Whether the graded code works the same without the statement, and leaving it out could save anything."""
        statement = self.statements[at]
        is_declaration = isinstance(statement, (*names.IMPORTS, *names.FUNCTIONS))
        return not (is_declaration or _is_setting(statement) or at in self.graded)

    def may_reach(self, at: int, data: set[str]) -> bool:
        """Whether the statement could change one of these objects unseen: by an alias, or by passing it on."""
        linked = data & self._graded_reads
        for reads, binds in self._links[:at] if linked else ():
            if reads & linked:
                linked |= binds
        return bool(names.reads(self.statements[at]) & linked)

    def reassigned_by_demo(self) -> tuple[int, str] | None:
        """Where a demo below the entrypoints first gives a new value to a global that they read, and its name."""
        start = max(map(self.last_definition, self._entrypoints), default=-1)
        assigned: set[str] = set()
        for at, statement in enumerate(self.statements):
            bound = set() if isinstance(statement, _DECLARATIONS) else names.binds(statement)
            if 0 <= start < at and bound & assigned and (again := bound & assigned & self._globals_of_functions):
                is_demo = names.mentions(*self.statements[at:]).intersection(self._entrypoints)
                return (at, min(again)) if is_demo else None
            assigned |= bound
        return None

    def last_definition(self, name: str) -> int:
        """The position of the last `def` or `class` of this name, or of a variable's last assignment, or -1."""
        if name in self._variables:
            return max((at for at, each in enumerate(self.statements) if name in names.binds(each)), default=-1)
        found = (at for at, each in enumerate(self.statements) if getattr(each, "name", None) == name)
        return max(found, default=-1)

    def used_among(self, bound: set[str]) -> str:
        """One of these names that the graded code mentions, or else nothing."""
        return min(bound & self._graded_reads, default="")

    def used_from(self, at: int) -> str:
        """A name that the statement sets or changes and the graded code mentions, or else nothing."""
        if at not in self.graded:
            return ""
        statement = self.statements[at]
        modules = names.binds(*(each for each in self.statements if isinstance(each, names.IMPORTS)))
        changed = slicing.changes(statement, set()) - modules - vars(builtins).keys()
        return self.used_among(names.binds(statement)) or self.used_among(changed)

    def attributes_used(self, name: str) -> set[str]:
        """What the graded functions ask of a global: `__call__` if they call it, and `mean` for `name.mean`."""
        used = {"__call__"} if name in self._entrypoints and name not in self._variables else set()
        for function in self._graded_functions:
            for node in ast.walk(function) if name in names.reads(function) else ():
                match node:
                    case ast.Call(ast.Name(called)) if called == name:
                        used.add("__call__")
                    case ast.Attribute(ast.Name(owner), attribute) if owner == name:
                        used.add(attribute)
        return used

    def remove_inner_imports(self, fails: Callable[[_Import], bool]) -> None:
        """Takes failing imports out of graded functions and blocks, unless the program may be catching the error."""
        guards = [node for each in self.statements for node in ast.walk(each) if isinstance(node, _GUARDS)]
        guarded = {names.called(node) for guard in guards for node in ast.walk(guard)} - set(self._entrypoints)
        remover = _ImportRemover(fails, guarded)
        for at in sorted(self.graded):
            if not isinstance(self.statements[at], names.IMPORTS):
                remover.visit(self.statements[at])

    @cached_property
    def _links(self) -> list[tuple[set[str], set[str]]]:
        """For each statement, the names from which it may make an alias, and those that it binds."""
        graded_definitions = {at for at in self.graded if isinstance(self.statements[at], names.DEFINITIONS)}
        return [
            (set() if at in graded_definitions else names.reads(each), names.binds(each))
            for at, each in enumerate(self.statements)
        ]

    @cached_property
    def _graded_reads(self) -> set[str]:
        return names.reads(*(self.statements[at] for at in self.graded)) | set(self._entrypoints)

    @cached_property
    def _globals_of_functions(self) -> set[str]:
        return names.reads(*self._graded_functions)

    @cached_property
    def _graded_functions(self) -> list[ast.AST]:
        nodes = (node for at in self.graded for node in ast.walk(self.statements[at]))
        return [node for node in nodes if isinstance(node, (*names.FUNCTIONS, ast.Lambda))]


class _ImportRemover(ast.NodeTransformer):
    def __init__(self, fails: Callable[[_Import], bool], guarded: set[str]) -> None:
        self._fails = fails
        self._guarded = guarded

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if isinstance(node, names.IMPORTS):
            kept = [part for part in _one_import_each(node) if isinstance(part, _Import) and not self._fails(part)]
            return [*kept] or ast.copy_location(ast.Pass(), node)
        is_guarded = isinstance(node, _GUARDS) or (isinstance(node, names.FUNCTIONS) and node.name in self._guarded)
        return node if is_guarded or isinstance(node, ast.expr) else self.generic_visit(node)


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """Splits `import torch, numpy as np`, so that one part can fail alone."""
    if not isinstance(statement, names.IMPORTS) or len(statement.names) == 1:
        return [statement]
    parts: list[ast.stmt] = []
    for alias in statement.names:
        parts.append(part := copy.copy(statement))
        part.names = [alias]
    return parts


def _is_setting(statement: ast.stmt) -> bool:
    """Whether it sets a library's state, as `sys.setrecursionlimit(n)` and `getcontext().prec = 50` do."""
    match statement:
        case ast.Expr(ast.Call() as call):
            return names.called(call).startswith(("set", "filterwarnings", "simplefilter"))
        case ast.Assign([ast.Attribute()], ast.Constant()):
            return True
    return False
