"""Turns the calls in a file's demo into cases."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class DraftCase:
    call: str
    setup: str = ""
    name: str = ""
    sizes: list[int] = field(default_factory=list)


def calls_in(statements: list[ast.stmt], definitions: Sequence[ast.FunctionDef | ast.ClassDef]) -> list[DraftCase]:
    """Each call of a function, or of an object's method, after the statements that it needs."""
    functions = {each.name for each in definitions if isinstance(each, ast.FunctionDef)}
    classes = {each.name for each in definitions} - functions
    objects: set[str] = set()
    cases, earlier = [], list[ast.stmt]()
    for statement in [inner for outer in statements for inner in getattr(outer, "body", [outer])]:
        value = getattr(statement, "value", None)
        if _root(value) in classes and isinstance(statement, ast.Assign):
            objects |= bound_names(statement)
        elif not (_root(value) in objects and isinstance(statement, ast.Expr)):
            calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
            if call := next((node for node in calls if _root(node) in functions | classes | objects), None):
                setup = "\n".join(map(ast.unparse, needed_by(call, earlier)))
                cases.append(DraftCase(ast.unparse(call), setup))
        earlier.append(statement)
    return cases


def needed_by(node: ast.AST, earlier: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Those of the earlier statements that bind a name which the node uses, or call a method of one."""
    found, needed = [], mentions(node)
    for statement in reversed(earlier):
        changed = {_root(statement.value)} if isinstance(statement, ast.Expr) else bound_names(statement)
        is_method = isinstance(getattr(getattr(statement, "value", None), "func", None), ast.Attribute)
        if (changed - {"np"}) & needed and (is_method or not isinstance(statement, ast.Expr)):
            found.append(statement)
            needed |= mentions(statement)
    return found[::-1]


def mentions(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def bound_names(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
        case ast.Assign(targets=targets):
            return set().union(*map(mentions, targets))
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            return mentions(target)
    return set()


def _root(node: ast.AST | None) -> str:
    """`a`, for `a(x).b(y)`."""
    while isinstance(node, ast.Call | ast.Attribute):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", "")
