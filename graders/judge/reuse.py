"""Whether a case goes on to use an argument after passing it, so that changing it in place spoils the case's value."""

import ast
import builtins

from graders.syntax import names
from graders.syntax.parsing import parse_module

_LOOPS = (ast.For, ast.While, *names.COMPREHENSIONS)
_LIBRARY = {"np", "rng", *dir(builtins)}


def reuses_an_argument(setup: str, call: str) -> bool:
    nodes = list(ast.walk(parse_module(f"{setup}\n({call}\n)")))
    reads = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
    loops = [set(ast.walk(node)) for node in nodes if isinstance(node, _LOOPS)]
    for node in nodes:
        if not isinstance(node, ast.Call) or _root(node.func) in _LIBRARY:
            continue
        passed = {_root(each) for each in (*node.args, *(keyword.value for keyword in node.keywords))}
        passed -= {None, "n", *_LIBRARY}
        end = (node.end_lineno or 0, node.end_col_offset or 0)
        if any(read.id in passed and (read.lineno, read.col_offset) >= end for read in reads):
            return True
        if any(node in loop and passed - _set_in(loop) for loop in loops):
            return True
    return False


def _root(node: ast.expr) -> str | None:
    """The variable that `x`, `x[0]` and `x.T` are views of."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def _set_in(nodes: set[ast.AST]) -> set[str]:
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
