"""Picks, from all the cells that a kernel has run, those that make it what it is now.

Run in order, they give the same names the same values. The versions of a cell that were tried on the way are left out,
or an afternoon's work would be too long to send.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Union

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_DEFINITIONS = (*_FUNCTIONS, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|%time +")
_Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef]


class _Run:
    """One run of a cell."""

    def __init__(self, count: int, source: str, body: list[ast.stmt]) -> None:
        self.count, self.source, self.body = count, source, body
        self.binds = {name for statement in body for name in _bound(statement)}
        self.surely_binds = {name for statement in body for name in _surely_bound(statement)}


class _Flow:
    """How values pass from one run to another."""

    def __init__(self, runs: list[_Run]) -> None:
        statements = [each for run in runs for each in run.body]
        # What each function reads when it is called, in any of its versions.
        self._uses: dict[str, set[str]] = {}
        for statement in statements:
            if isinstance(statement, _DEFINITIONS):
                self._uses.setdefault(statement.name, set()).update(_free(statement))
            elif any(isinstance(node, ast.Lambda) for node in ast.walk(statement)):
                for name in _bound(statement):
                    self._uses.setdefault(name, set()).update(_read(statement))
        self._modules = {name for each in statements if isinstance(each, _IMPORTS) for name in _bound(each)}
        others = (each for each in statements if not isinstance(each, (*_IMPORTS, *_DEFINITIONS)))
        self._data = {name for each in others for name in _bound(each)}

    def reach(self, names: set[str]) -> set[str]:
        """The names, with all that the functions among them read."""
        found = set(names)
        while names := {each for name in names for each in self._uses.get(name, ())} - found:
            found |= names
        return found

    def needs(self, run: _Run) -> set[str]:
        """The names that the run takes from earlier ones."""
        needed = set[str]()
        for statement in reversed(run.body):
            needed = (needed - _surely_bound(statement)) | self._reads(statement)
        return needed

    def changeable(self, run: _Run) -> set[str]:
        """The names whose objects the run may change in place. A module's is changed by seeding it."""
        return self._data | self._modules if "seed" in run.source else self._data

    def live_before(self, run: _Run, live: set[str]) -> set[str]:
        """The names on which the `live` ones depend before the run."""
        for statement in reversed(run.body):
            reads = self._reads(statement)
            if _bound(statement) & live or reads & live & self.changeable(run):
                live = (live - _surely_bound(statement)) | reads
        return live

    def _reads(self, statement: ast.stmt) -> set[str]:
        parts = [*statement.decorator_list, statement.args] if isinstance(statement, _FUNCTIONS) else [statement]
        return self.reach({name for part in parts for name in _read(part)})


def current_runs(sources: Sequence[str], wanted: Collection[str], as_python: Callable[[str], str]) -> dict[int, str]:
    """The sources to send, by their place in the history. `as_python` translates IPython's own syntax."""
    runs = list(_parsed(sources, as_python))
    flow = _Flow(runs)
    # The names that the wanted ones depend on at this point; those that only demos do; and those that are set later.
    live, shown, rebound = flow.reach(set(wanted)), set[str](), set[str]()
    # Newest first, each with what it needs if the wanted names depend on it.
    kept: list[tuple[_Run, set[str]]] = []
    for run in reversed(runs):
        needs = flow.needs(run)
        may_change = needs & live & flow.changeable(run)
        if run.binds & live or "*" in run.binds or (may_change and not _is_replaced(run, may_change, kept)):
            kept.append((run, needs))
            live = flow.live_before(run, live)
        elif run.binds & shown or not (needs & rebound or _is_replaced(run, set(), kept)):
            kept.append((run, set()))
        else:
            continue
        shown = (shown - run.surely_binds) | needs
        rebound |= run.surely_binds
    return {run.count: run.source for run, _ in reversed(kept)}


def _is_replaced(run: _Run, may_change: set[str], kept: list[tuple[_Run, set[str]]]) -> bool:
    """Whether a later run is the same cell again, and nothing in between took a value from what this one changed."""
    for later, needs in reversed(kept):
        if later.source == run.source or (run.binds and run.binds <= later.binds and _same_reads(run, later)):
            return True
        if needs & may_change:
            return False
    return False


def _same_reads(run: _Run, later: _Run) -> bool:
    """Tells an edited cell from another that happens to use the same loop variable."""
    if any(isinstance(each, _DEFINITIONS) for each in run.body):
        return True
    return {name for each in run.body for name in _read(each)} == {name for each in later.body for name in _read(each)}


def _parsed(sources: Sequence[str], as_python: Callable[[str], str]) -> Iterator[_Run]:
    for count, source in enumerate(sources):
        try:
            body = ast.parse(as_python(_WRAPPING_MAGIC.sub("", source))).body
        except (SyntaxError, ValueError):
            continue  # None of it ran.
        if body:
            yield _Run(count, source, body)


def _bound(node: ast.AST) -> set[str]:
    if isinstance(node, _IMPORTS):
        return {(each.asname or each.name).partition(".")[0] for each in node.names}
    if isinstance(node, _SCOPES):
        return {node.name} if isinstance(node, _DEFINITIONS) else set()
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Load) else {node.id}
    return {name for child in ast.iter_child_nodes(node) for name in _bound(child)}


def _surely_bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Import):
        # `import scipy.stats` adds to what `import scipy.linalg` gave.
        return {each.asname or each.name for each in statement.names if each.asname}
    return _bound(statement) if isinstance(statement, (*_DEFINITIONS, ast.ImportFrom, ast.Assign)) else set()


def _read(node: ast.AST) -> set[str]:
    changed = (each.target for each in ast.walk(node) if isinstance(each, ast.AugAssign))
    loaded = (each for each in ast.walk(node) if isinstance(getattr(each, "ctx", None), ast.Load))
    return {each.id for each in (*changed, *loaded) if isinstance(each, ast.Name)}


def _free(definition: _Definition) -> set[str]:
    """The names that it reads from the top level."""
    if isinstance(definition, ast.ClassDef):
        members = (_free(each) if isinstance(each, _DEFINITIONS) else _read(each) for each in definition.body)
        return set[str]().union(*members, *map(_read, definition.bases))
    shared = {name for each in ast.walk(definition) if isinstance(each, ast.Global) for name in each.names}
    own = {each.arg for each in ast.walk(definition.args) if isinstance(each, ast.arg)}
    return _read(definition) - own.union(*map(_bound, definition.body)) | shared
