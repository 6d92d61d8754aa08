"""Other values that could stand in place of a whole expression: a variable, a length, an item, another expression."""

import ast
from itertools import permutations

from graders.runner.locating.call_edits import Replacements
from graders.runner.locating.scopes import Scope
from graders.runner.locating.text import is_value


def of(node: ast.expr, parent: ast.AST, scope: Scope, rarity: int) -> Replacements:
    variables, is_leaf = scope.variables(node.lineno), isinstance(node, ast.Name | ast.Constant)
    if isinstance(node, ast.Slice) and rarity == 2:
        yield from ((each, "index") for each in variables)
        yield from ((f"{start}:{end}", "index") for each in variables for start, end in (("", each), (each, "")))
        if scope.numpy:
            yield from ((f"{scope.numpy}.arange(len({each}))", "index") for each in variables)
    if (
        rarity == 1
        and isinstance(parent, ast.Assign | ast.AugAssign)
        and isinstance(getattr(node, "ctx", 0), ast.Store)
    ):
        yield from ((each, "variable") for each in variables if is_leaf)
    if not is_value(node, parent, scope.parsed.modules) or (isinstance(parent, ast.Attribute) and is_leaf):
        return
    if rarity == 2:
        yield from ((f"len({each})" if is_leaf else each, "variable") for each in variables)
    elif rarity == 3:
        yield from ((each, "variable") for each in scope.phrases)
        if isinstance(parent, ast.stmt):
            yield from ((f"{each}.{total}()", "variable") for each in variables for total in ("sum", "mean"))
    elif rarity == 4 and isinstance(parent, ast.stmt):
        yield from ((f"{whole}[{index}]", "variable") for whole, index in permutations(variables, 2))
