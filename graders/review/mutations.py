"""The small slips that are made in a solution to see whether the tests notice."""

import ast
import copy
import re
from collections.abc import Iterator
from typing import Any

from graders.syntax.names import called

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Div],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_PAIRS = [
    ("mean", "sum"),
    ("max", "min"),
    ("maximum", "minimum"),
    ("argmax", "argmin"),
    ("any", "all"),
    ("var", "std"),
    ("floor", "ceil"),
    ("zeros", "ones"),
    ("zeros_like", "ones_like"),
    ("add", "subtract"),
    ("multiply", "divide"),
    ("tril", "triu"),
    ("idxmax", "idxmin"),
    ("nlargest", "nsmallest"),
    ("head", "tail"),
    ("first", "last"),
    ("ffill", "bfill"),
    ("cummax", "cummin"),
    ("isna", "notna"),
    ("isnull", "notnull"),
    ("softmax", "log_softmax"),
]
_SWAPS = dict(_PAIRS) | {second: first for first, second in _PAIRS} | {"median": "mean", "log": "log2", "log1p": "log"}
# Calls whose result is like their argument, so that leaving one out gives a wrong value and not just an exception.
# Conversions such as float() and np.asarray() are not here: the comparison ignores what they change.
_DROPPABLE = frozenset(
    "abs absolute clip cumsum exp expm1 flip log log1p log2 maximum minimum max min reversed sign sort sorted "  # noqa: SIM905
    "sqrt square tanh transpose unique floor ceil tril triu "
    "clamp relu sigmoid drop_duplicates dropna fillna interpolate shift sort_values".split()
)
_MODULES = ("np", "numpy", "math", "torch", "F", "pd")
_AXES = ("axis", "dim")
# These say how the work is done, and have no bearing on its result.
_WAYS_OF_WORKING = frozenset(
    "n_jobs num_workers workers verbose pin_memory persistent_workers non_blocking set_to_none low_memory".split()  # noqa: SIM905
)
_JOINS = {"inner": "outer", "outer": "inner", "left": "inner", "right": "inner"}


def mutations(tree: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Pairs of a node in the tree and something to put in its place."""
    for node in _graded_nodes(tree):
        for replacement in _replacements(node):
            yield node, replacement


def _graded_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes worth mutating: not messages, type hints, guards that raise or a demo, which no case sees."""
    if isinstance(node, ast.Raise | ast.Assert | ast.JoinedStr | ast.arg | ast.pattern) or called(node) == "print":
        return
    if isinstance(node, ast.If) and (
        (isinstance(node.body[-1], ast.Raise) and not node.orelse) or "__name__" in ast.unparse(node.test)
    ):
        return
    if isinstance(node, ast.Expr) and node.col_offset == 0:
        return
    yield node
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if (
                isinstance(child, ast.AST)
                and field not in ("annotation", "returns", "decorator_list")
                and not _is_neutral(node, child)
            ):
                yield from _graded_nodes(child)


def _is_neutral(parent: ast.AST, child: ast.AST) -> bool:
    """Whether to leave the child alone: any negative size means -1, and an axis is mutated with its call."""
    if isinstance(child, ast.keyword) and (child.arg in _AXES or child.arg in _WAYS_OF_WORKING):
        return True
    return called(parent) in ("reshape", "view") and any(
        isinstance(each, ast.UnaryOp) for each in (child, *getattr(child, "elts", []))
    )


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator) | ast.BoolOp(op=operator):
            yield from (_changed(node, op=other()) for other in _OPERATORS.get(type(operator), []))
        case ast.Compare(ops=operators):
            for index, comparison in enumerate(operators):
                for other in _OPERATORS[type(comparison)]:
                    yield _changed(node, ops=[*operators[:index], other(), *operators[index + 1 :]])
        case ast.UnaryOp(op=ast.USub() | ast.Not() | ast.Invert(), operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(number) | float(number)) if number + 1 != number:
            yield ast.Constant(number + 1)
        case ast.Attribute(attr="T", value=matrix):
            yield matrix
        case ast.Call():
            yield from _call_replacements(node)


def _call_replacements(call: ast.Call) -> Iterator[ast.AST]:
    name, function = called(call), call.func
    if name in _SWAPS:
        yield _changed(
            call, func=_changed(function, **{"attr" if isinstance(function, ast.Attribute) else "id": _SWAPS[name]})
        )
    if name == "einsum" and call.args:
        for subscripts in _einsum_slips(getattr(call.args[0], "value", None)):
            yield _changed(call, args=[ast.Constant(subscripts), *call.args[1:]])
    if name in _DROPPABLE:
        is_method = isinstance(function, ast.Attribute) and getattr(function.value, "id", "") not in _MODULES
        operands = [getattr(function, "value", function)] if is_method else call.args
        kept = [each for each in operands if not isinstance(each, ast.Constant | ast.Starred)]
        yield from kept[:1]
    for index, keyword in enumerate(call.keywords):
        given: Any = getattr(keyword.value, "value", None)
        if keyword.arg in _AXES or (keyword.arg == "how" and given in _JOINS):
            other = ast.keyword(keyword.arg, ast.Constant(_JOINS.get(given, 1 if given in (0, "index") else 0)))
            yield _changed(call, keywords=[*call.keywords[:index], other, *call.keywords[index + 1 :]])


def _einsum_slips(subscripts: object) -> list[str]:
    """The result summed over its last axis, or with its last two axes swapped."""
    found = re.fullmatch(r"(.*->.*?)(\w?)(\w)", subscripts) if isinstance(subscripts, str) else None
    if found is None:
        return []
    start, second_last, last = found.groups()
    return [start + second_last, *[start + last + second_last] * bool(second_last)]


def _changed(node: Any, **fields: object) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
