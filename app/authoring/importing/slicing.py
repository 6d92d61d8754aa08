"""Picks, from the statements that ran earlier, those that a piece of code depends on."""

import ast
import copy
from collections.abc import Iterable, Sequence

import numpy as np

from app.authoring.importing.syntax import DEFINITIONS, IMPORTS, binds, called, reads

_SEEDERS = ("seed", "set_printoptions")
_ONLY_READ = {*dir(np.ndarray), *dir(str), "get", "keys", "values", "items"} - {"sort", "fill", "resize"}


def needed_by(
    wanted: Iterable[str], earlier: Sequence[ast.stmt], entrypoints: Iterable[str], made: Iterable[str] = ()
) -> list[ast.stmt]:
    """The entrypoints need no definition. `made` names the objects that came from the learner's code."""
    learners, objects = set(entrypoints), set(made)
    modules = {"np"} | binds(*(each for each in earlier if isinstance(each, IMPORTS)))
    needed = set(wanted)
    kept: list[ast.stmt] = []
    is_seeded = False
    for statement in reversed(earlier):
        variables = needed - learners - modules
        if isinstance(statement, IMPORTS):
            statement = _only(statement, needed - learners)
            keep = bool(statement.names) and ast.unparse(statement) != "import numpy as np"
        elif isinstance(statement, ast.Expr) and called(statement.value) in _SEEDERS:
            keep = not is_seeded and called(statement.value) == "seed"
            is_seeded |= keep
        else:
            keep = bool(binds(statement) & (needed - learners) or changes(statement, objects) & variables)
            # The learner's objects may be linked: `loss.backward()` changes `weight`.
            keep = keep or bool(variables & objects and changes(statement, objects) & objects - learners)
            # A draw that is skipped would shift every later one.
            keep = keep or (draws(statement) and any(map(draws, kept)) and not is_seeded)
        if keep:
            kept.append(statement)
            if isinstance(statement, (ast.Assign, *DEFINITIONS)):
                needed -= binds(statement)
            needed |= reads(statement)
    return kept[::-1]


def changes(statement: ast.AST, made: set[str]) -> set[str]:
    """The variables whose objects the statement may change in place."""
    if isinstance(statement, DEFINITIONS):
        return set()
    found: set[str] = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
            found |= reads(node.value)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            is_method = isinstance(node.value.func, ast.Attribute) and called(node.value) != "shuffle"
            if called(node.value) not in ("print", "display"):
                found |= reads(node.value.func if is_method else node.value)
        elif isinstance(node, ast.Call) and called(node) == "next":
            found |= reads(node)
        elif isinstance(node, ast.Call) and called(node) not in _ONLY_READ:
            found |= reads(node.func) & made
    return found


def draws(statement: ast.AST) -> bool:
    names = (getattr(node, "id", getattr(node, "attr", "")) for node in ast.walk(statement))
    return not isinstance(statement, DEFINITIONS) and any(name in ("random", "rng") for name in names)


def _only(statement: ast.Import | ast.ImportFrom, names: set[str]) -> ast.Import | ast.ImportFrom:
    kept = [alias for alias in statement.names if alias.name == "*" or binds(alias) & names]
    if isinstance(statement, ast.ImportFrom) and (statement.module or "").startswith(("nose", "numpy.testing")):
        kept = [alias for alias in kept if alias.name != "*"]
    narrowed = copy.copy(statement)
    narrowed.names = kept
    return narrowed
