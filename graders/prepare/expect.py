"""The values that an `expect` can stand for."""

import ast
import math
from contextlib import suppress
from typing import Any

from graders.values.plain import Value

_CONSTANTS = {"nan": math.nan, "inf": math.inf}


class _SpecialFloats(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(_CONSTANTS[node.id]) if node.id in _CONSTANTS else node


def readings(expect: Any) -> list[Value]:
    """The value as YAML gave it and, where that differs, with its strings read as Python literals."""
    return [_as_literals(expect), expect]


def _as_literals(value: Any) -> Value:
    if isinstance(value, list):
        return list(map(_as_literals, value))
    if isinstance(value, dict):
        return {key: _as_literals(item) for key, item in value.items()}
    if isinstance(value, str):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(_SpecialFloats().visit(ast.parse(value.strip(), mode="eval")))
    return value
