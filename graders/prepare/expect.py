"""The values that an `expect` can stand for."""

import ast
import math
from contextlib import suppress
from typing import Any

from graders.syntax.parsing import parse_expression
from graders.values.plain import Value
from graders.values.tables import Table, column_of

_CONSTANTS = {"nan": math.nan, "inf": math.inf}


class _SpecialFloats(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(_CONSTANTS[node.id]) if node.id in _CONSTANTS else node


def readings(expect: Any, like: Value = None) -> list[Value]:
    """The value as YAML gave it and, where that differs, with its strings read as Python literals.

    Where the solution gives a table, `like`, it is read as one too.
    """
    return [_as_table(each, like) if isinstance(like, Table) else each for each in (_as_literals(expect), expect)]


def _as_table(value: Value, like: Table) -> Value:
    """A Series from a list or from values by label; a DataFrame from lists by column. A list takes `like`'s index."""
    if like.kind == "Series" and isinstance(value, dict):
        labels = list(value)
        is_levelled = len(like.index) > 1 and all(
            type(each) is tuple and len(each) == len(like.index) for each in labels
        )
        levels = map(list, zip(*labels, strict=True)) if is_levelled and labels else [labels]
        return Table("Series", list(map(column_of, levels)), like.header, [column_of(list(value.values()))])

    def fits(cells: Value) -> bool:
        return isinstance(cells, list) and len(cells) == len(like)

    if like.kind == "Series":
        return like.with_cells(value) if fits(value) else value
    if isinstance(value, dict) and all(map(fits, value.values())):
        return Table("DataFrame", like.index, [column_of(list(value))], list(map(column_of, value.values())))
    return value


def _as_literals(value: Any) -> Value:
    if isinstance(value, list):
        return list(map(_as_literals, value))
    if isinstance(value, dict):
        return {key: _as_literals(item) for key, item in value.items()}
    if isinstance(value, str):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(_SpecialFloats().visit(parse_expression(value.strip())))
    return value
