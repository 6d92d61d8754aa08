"""Writes out a test's loops over literal tables and its calls to checking functions, so each assertion stands alone."""

import ast
from collections.abc import Iterator, Sequence
from itertools import islice

from app.authoring.importing.assertions import has_assertion, jumps
from app.authoring.importing.questions import Unconvertible
from app.authoring.importing.rewriting import rewritten
from app.authoring.importing.syntax import fill
from graders.syntax import binds, called, changes, mentions

MOST_STATEMENTS = 1000


def flatten(statements: Sequence[ast.stmt], context: Sequence[ast.stmt]) -> list[ast.stmt]:
    flattener = _TestUnroller(context)
    steps = (step for each in statements for step in flattener.steps(each))
    found = list(islice(steps, MOST_STATEMENTS + 1))
    if len(found) > MOST_STATEMENTS:
        raise Unconvertible(f"it has more than {MOST_STATEMENTS} statements")
    return found


class _TestUnroller:
    def __init__(self, context: Sequence[ast.stmt]) -> None:
        self._latest = {name: statement for statement in context for name in binds(statement)}

    def steps(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        expanded = self._unrolled(statement) or self._inlined(statement)
        if expanded is None:
            # A table that has been added to is no longer the one that was written out.
            tables = {name for name in changes(statement, set()) if isinstance(self._latest.get(name), ast.Assign)}
            self._latest |= dict.fromkeys(binds(statement), statement) | dict.fromkeys(tables, ast.Pass())
            yield statement
        for each in expanded or ():
            yield from self.steps(each)

    def _unrolled(self, loop: ast.stmt) -> list[ast.stmt] | None:
        if not (isinstance(loop, ast.For) and has_assertion(loop)) or jumps(loop) or loop.orelse:
            return None
        rows = self._rows(loop.iter) or []
        return [step for row in rows for step in _pass_for_row(loop, row)] or None

    def _rows(self, table: ast.expr) -> list[ast.expr] | None:
        match table:
            case ast.Name(name) if isinstance(source := self._latest.get(name), ast.Assign):
                is_whole = isinstance(source.targets[0], ast.Name) and not isinstance(source.value, ast.Name)
                return self._rows(source.value) if is_whole else None
            case ast.List(rows) | ast.Tuple(rows) if rows and not any(isinstance(row, ast.Starred) for row in rows):
                return rows
            case ast.Call(ast.Name("zip"), tables):
                columns = [self._rows(each) or [] for each in tables]
                return [ast.Tuple(list(row), ast.Load()) for row in zip(*columns, strict=False)] or None
            case ast.Call(ast.Name("enumerate"), [inner], []):
                numbered = enumerate(self._rows(inner) or [])
                return [ast.Tuple([ast.Constant(index), row], ast.Load()) for index, row in numbered] or None
        return None

    def _inlined(self, statement: ast.stmt) -> list[ast.stmt] | None:
        match statement:
            case ast.Expr(ast.Call(ast.Name()) as call):
                function = self._latest.get(called(call))
            case _:
                return None
        if not (isinstance(function, ast.FunctionDef) and has_assertion(function)) or _is_its_own_scope(function):
            return None
        names = [each.arg for each in function.args.args]
        values = dict(zip(reversed(names), reversed(function.args.defaults), strict=False))
        values |= dict(zip(names, call.args, strict=False)) | {each.arg or "": each.value for each in call.keywords}
        if set(values) != set(names) or function.args.vararg:
            return None
        given = [_assignments(ast.Name(name, ast.Store()), values[name]) for name in names]
        return [*(step for steps in given for step in steps), *function.body]


def _is_its_own_scope(function: ast.FunctionDef) -> bool:
    """Whether its body would not do the same at the top level."""
    kinds = (ast.Return, ast.Yield, ast.Nonlocal, ast.Global)
    return bool(function.decorator_list) or any(isinstance(each, kinds) for each in ast.walk(function))


def _pass_for_row(loop: ast.For, row: ast.expr) -> list[ast.stmt]:
    """The loop's body on one row. A record that is only looked into, as in `case["x"]`, is taken apart."""
    name = getattr(loop.target, "id", None)
    keys = getattr(row, "keys", None) or map(ast.Constant, range(len(getattr(row, "elts", []))))
    items = getattr(row, "values", None) or getattr(row, "elts", [])
    fields = {
        f"{name}[{ast.unparse(key)}]": (ast.Name(f"{name}_{at}", ast.Load()), item)
        for at, (key, item) in enumerate(zip(keys, items, strict=False))
        if isinstance(key, ast.Constant) and not isinstance(item, ast.Starred)
    }

    def by_name(node: ast.AST) -> ast.AST | None:
        return fields.get(ast.unparse(node), [None])[0] if isinstance(node, ast.Subscript) else None

    body = [each for statement in loop.body for each in rewritten(statement, by_name)] if name and fields else []
    if not body or name in mentions(*body):
        return [*_assignments(loop.target, row), *loop.body]
    return [*(each for pair in fields.values() for each in _assignments(*pair)), *body]


def _assignments(target: ast.expr, value: ast.expr) -> list[ast.stmt]:
    """Splits an assignment into one for each name, so that the expected value can be left out alone."""
    if (
        isinstance(target, ast.Tuple)
        and isinstance(value, ast.Tuple | ast.List)
        and len(target.elts) == len(value.elts)
    ):
        return [step for pair in zip(target.elts, value.elts, strict=True) for step in _assignments(*pair)]
    return [] if ast.unparse(target) == ast.unparse(value) else fill("{} = {}", target, value)
