"""Makes changed copies of imported statements."""

import ast
import copy
from collections.abc import Callable

from app.authoring.importing.syntax import fill
from graders.syntax import binds


class _Rewriter(ast.NodeTransformer):
    """Replaces the nodes for which `replacement` gives something, and looks inside the others."""

    def __init__(self, replacement: Callable[[ast.AST], ast.AST | None]) -> None:
        self._replacement = replacement

    def visit(self, node: ast.AST) -> ast.AST:
        return self._replacement(node) or self.generic_visit(node)


def rewritten(node: ast.AST, replacement: Callable[[ast.AST], ast.AST | None]) -> list[ast.stmt]:
    """A copy of the code with the replacements made, and no needless `pass` left by them."""
    tree = _Rewriter(replacement).visit(copy.deepcopy(node))
    for block in ast.walk(tree):
        if isinstance(block, ast.For | ast.While | ast.If | ast.With):
            block.body = [each for each in block.body if not isinstance(each, ast.Pass)] or block.body
    return fill("{}", tree)


def without_assignments(block: ast.stmt, names: set[str]) -> ast.stmt:
    def blank(node: ast.AST) -> ast.AST | None:
        return ast.Pass() if isinstance(node, ast.Assign) and binds(node) and binds(node) <= names else None

    return rewritten(block, blank)[0]
