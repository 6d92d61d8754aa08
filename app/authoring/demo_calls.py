"""Turns the calls in a file's demo into cases."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from graders.syntax import binds, mentions, needed_by, random_streams, reads, root


@dataclass(frozen=True)
class DraftCase:
    call: str
    setup: str = ""
    name: str = ""
    sizes: list[int] = field(default_factory=list)


def calls_in(statements: list[ast.stmt], definitions: Sequence[ast.FunctionDef | ast.ClassDef]) -> list[DraftCase]:
    """Each call of a function, or of an object's method, after the statements that it needs."""
    entrypoints = {each.name for each in definitions}
    classes = {each.name for each in definitions if isinstance(each, ast.ClassDef)}
    objects: set[str] = set()
    cases, earlier = [], list[ast.stmt]()
    for statement in _unnested(statements, entrypoints):
        value = getattr(statement, "value", None)
        if root(value) in classes and isinstance(statement, ast.Assign):
            objects |= binds(statement)
        elif not (root(value) in objects and isinstance(statement, ast.Expr)):
            calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
            if call := next((node for node in calls if root(node) in entrypoints | objects), None):
                setup = needed_by(reads(call), earlier, entrypoints, drawn_next=random_streams(call, earlier))
                cases.append(DraftCase(ast.unparse(call), "\n".join(map(ast.unparse, setup))))
        earlier.append(statement)
    return cases


def _unnested(statements: list[ast.stmt], entrypoints: set[str]) -> Iterator[ast.stmt]:
    """Opens up `main`, `if __name__ == ...` and the like. A loop that only makes data stays whole."""
    for statement in statements:
        if hasattr(statement, "body") and mentions(statement) & {*entrypoints, "__name__"}:
            yield from statement.body
        else:
            yield statement
