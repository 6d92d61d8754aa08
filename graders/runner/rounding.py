"""Runs a solution as if its rounding were not there, to learn its unrounded value."""

import ast
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from graders.runner.protocol import PROGRAM_FILE
from graders.syntax.names import is_rounding
from graders.values.from_libraries import is_sparse, is_table, is_tensor

HOOK = "__rounding__"


def compile_unrounded(source: str) -> CodeType:
    """Compiles the source with each `round(x, d)` turned into `HOOK(round, x, d)`."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and is_rounding(node):
            node.args.insert(0, node.func)
            node.func = ast.Name(HOOK, ast.Load())
    return compile(ast.fix_missing_locations(tree), PROGRAM_FILE, "exec", dont_inherit=True)


def skipping(decimals: int) -> Callable[..., Any]:
    """The hook. It decides at run time, since the number of places may be a variable."""

    def hook(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        owner = getattr(function, "__self__", None)
        operands = arguments if owner is None or isinstance(owner, ModuleType) else (owner, *arguments)
        places = operands[1] if len(operands) > 1 else keywords.get("ndigits", keywords.get("decimals"))
        if places is None and decimals == 0 and function is not round:
            places = 0
        if isinstance(places, dict) and set(places.values()) == {decimals}:  # A DataFrame's places, by column.
            places = decimals
        if operands and places == decimals:
            # NumPy's rounding also turns a list into an array, which the solution may go on to use.
            if function is not round and (is_table(operands[0]) or is_tensor(operands[0]) or is_sparse(operands[0])):
                return operands[0].clone() if is_tensor(operands[0]) else operands[0].copy()
            return operands[0] if function is round else np.array(operands[0])[()]
        return function(*arguments, **keywords)

    return hook
