"""Rewrites what tests take from nose and pytest in terms of the standard library, since the sandbox has neither."""

import ast
import copy
from collections.abc import Sequence

from app.authoring.importing import syntax
from app.authoring.importing.syntax import argument, expression
from graders.syntax import IMPORTS, binds

_FRAMEWORKS = {"nose", "pytest"}
_METHODS = {
    "ok_": "assertTrue",
    "eq_": "assertEqual",
    "raises": "assertRaises",
    "warns": "assertWarns",
    "fail": "fail",
    "assertEquals": "assertEqual",
    "assertAlmostEquals": "assertAlmostEqual",
    "assertNotEquals": "assertNotEqual",
    "assertRaisesRegexp": "assertRaisesRegex",
}
_APPROXIMATE = (
    "np.shape({0}) == np.shape({1}) and np.all(np.abs(np.subtract({0}, {1})) <= np.maximum({2} * np.abs({1}), {3}))"
)


def is_framework_import(statement: ast.stmt) -> bool:
    return isinstance(statement, IMPORTS) and bool(syntax.packages([statement]) & _FRAMEWORKS)


def without_frameworks(statements: Sequence[ast.stmt], imports: Sequence[ast.stmt]) -> list[ast.stmt]:
    """`imports` are the notebook's, up to the end of these statements."""
    if not any(map(is_framework_import, imports)):
        return list(statements)
    rewriter = _Rewriter(imports)
    kept = [rewriter.visit(copy.deepcopy(each)) for each in statements if not is_framework_import(each)]
    return syntax.module(f"from unittest import TestCase\n{syntax.text_of(kept)}")


class _Rewriter(ast.NodeTransformer):
    def __init__(self, imports: Sequence[ast.stmt]) -> None:
        # Whether each name was last imported from a framework, and under which name of its own.
        self._origins: dict[str, str | None] = {}
        for statement in imports:
            for alias in getattr(statement, "names", []):
                self._origins |= dict.fromkeys(binds(alias), alias.name if is_framework_import(statement) else None)

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST:
        return ast.Pass() if is_framework_import(node) else node

    visit_ImportFrom = visit_Import

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        first, *others = self._name(node).split("_")
        name = first + "".join(map(str.capitalize, others)) if first == "assert" else self._name(node)
        if not (name in _METHODS or name.startswith("assert")):
            return node
        method = _METHODS.get(name, name)
        if pattern := argument(node, len(node.args), "match"):
            method, node.args, node.keywords = f"{method}Regex", [*node.args, pattern], []
        node.func = expression(f"TestCase().{method}")
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        for value, other in ((node.left, node.comparators[0]), (node.comparators[0], node.left)):
            if isinstance(other, ast.Call) and other.args and self._name(other) == "approx":
                relative, absolute = argument(other, 1, "rel"), argument(other, 2, "abs")
                limits = (relative or ast.Constant(0 if absolute else 1e-6), absolute or ast.Constant(1e-12))
                is_near = expression(_APPROXIMATE, value, other.args[0], *limits)
                return is_near if isinstance(node.ops[0], ast.Eq) else ast.UnaryOp(ast.Not(), is_near)
        return node

    def _name(self, call: ast.Call) -> str:
        """The framework's name for the function that is called, if it is one of theirs."""
        first, _, rest = ast.unparse(call.func).partition(".")
        origin = self._origins.get(first, first if self._origins.get("*") and not rest else None)
        return (rest or origin).rpartition(".")[2] if origin else ""
