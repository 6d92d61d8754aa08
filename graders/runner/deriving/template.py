"""An example with its data taken out, so that other data can be put in.

Only what is typed out is data. Whatever the example works out from it is worked out again, and so still fits.
"""

import ast
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from graders.runner import arguments
from graders.syntax import names
from graders.values.plain import count_items
from graders.values.source import as_source

_MAKERS: dict[str, Any] = {
    "np": np,
    **{each.__name__: each for each in (list, tuple, dict, set, range, float, int)},
}
# A larger value, such as a grid, stays as the author wrote it.
_MOST_ITEMS = 200
_SLOT = re.compile(r"__slot(\d+)__")


class Template:
    def __init__(self, setup: str, call: str, entrypoints: Sequence[str]) -> None:
        statements, expression = ast.parse(setup), ast.parse(call, mode="eval")
        finder = _DataFinder(_MAKERS.keys() - {*entrypoints, *names.binds(statements)})
        trees = [ast.fix_missing_locations(finder.visit(tree)) for tree in (statements, expression)]
        # The example's own values, one for each slot.
        self.values = finder.values
        self._typed = dict(zip(enumerate(map(as_source, finder.values)), finder.sources, strict=True))
        self._texts = [ast.unparse(tree) for tree in trees]
        self._setup, self._call = compile(trees[0], "setup", "exec"), compile(trees[1], "call", "eval")

    def evaluate(self, values: Sequence[Any], scope: dict[str, Any]) -> object:
        scope |= {f"__slot{at}__": arguments.snapshot(value) for at, value in enumerate(values)}
        exec(self._setup, scope)
        return eval(self._call, scope)

    def source(self, values: Sequence[Any]) -> tuple[str, str]:
        """The `setup` and `call` with these values. One that is the example's own is written as the author wrote it."""
        written = [self._typed.get(each, each[1]) for each in enumerate(map(as_source, values))]
        setup, call = (_SLOT.sub(lambda slot: written[int(slot[1])], text) for text in self._texts)
        return setup, call


class _DataFinder(ast.NodeTransformer):
    """Puts a slot in place of each value that is assigned, passed or looped over, and depends on no variable."""

    def __init__(self, makers: set[str]) -> None:
        self._makers = makers
        self.values: list[Any] = []
        self.sources: list[str] = []

    def visit(self, node: ast.AST) -> Any:
        match node:
            case ast.FunctionDef() | ast.ClassDef() | ast.Lambda() | ast.JoinedStr():
                return node
            case ast.Assign(targets=[ast.Tuple(), *_], value=ast.Tuple() as several):
                several.elts = list(map(self._data, several.elts))
            case ast.Assign() | ast.Starred(ctx=ast.Load()):
                node.value = self._data(node.value)
            case ast.For() | ast.comprehension():
                node.iter = self._data(node.iter)
            case ast.Call() if names.root(node.func) != "np":
                node.args = list(map(self._data, node.args))
                for keyword in node.keywords:
                    keyword.value = self._data(keyword.value)
        return self.generic_visit(node)

    def _data(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred) or "random" in ast.unparse(node) or not names.reads(node) <= self._makers:
            return node
        source = ast.unparse(node)
        try:
            value = eval(source, dict(_MAKERS))
            if count_items(value) > _MOST_ITEMS:
                return node
            as_source(value)
        except Exception:  # It is no plain data, such as a function.
            return node
        self.values.append(value)
        self.sources.append(source)
        return ast.Name(f"__slot{len(self.values) - 1}__", ast.Load())
