"""Other things that one expression could have been: another operator, constant, variable, function or argument."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations

import numpy as np

from graders.runner.code_records import Slip
from graders.runner.locating import library_edits
from graders.runner.locating.call_edits import Replacements, confused_with, main_argument, other_calls, swapped
from graders.runner.locating.operator_edits import other_arithmetic, other_comparisons
from graders.runner.locating.scopes import Scope
from graders.runner.locating.text import SYMBOLS
from graders.syntax import names

_STRINGS = [("left", "right"), ("ij", "xy"), ("valid", "same", "full"), ("constant", "edge"), ("C", "F")]


def of(node: ast.expr, parent: ast.AST, scope: Scope) -> Replacements:
    parsed = scope.parsed
    yield from library_edits.replacements(node, scope)
    match node:
        case ast.BinOp():
            yield from other_arithmetic(node, parent, scope)
        case ast.Compare():
            yield from other_comparisons(node, scope)
        case ast.BoolOp(op=operator, values=values):
            parts = list(map(parsed.operand, values))
            for other in ("or", "&") if isinstance(operator, ast.And) else ("and", "|"):
                yield f"({f' {other} '.join(parts)})", "operator"
            yield f"({f' {SYMBOLS[type(operator)]} '.join(reversed(parts))})", "order"
            yield from ((part, "condition") for part in parts)
        case ast.UnaryOp(op=operator, operand=operand):
            yield parsed.operand(operand), "sign" if isinstance(operator, ast.USub) else "condition"
            if isinstance(operand, ast.Constant) and type(operand.value) is int:
                yield from ((f"({number})", _constant_slip(parent)) for number in (0, -1, -2, 1 - operand.value))
        case ast.IfExp(test=test, body=body, orelse=other):
            yield f"({parsed.operand(other)} if {parsed.operand(test)} else {parsed.operand(body)})", "order"
        case ast.Constant(value=value) if not (isinstance(parent, ast.UnaryOp) and type(value) is int):
            yield from _constants(node, parent, scope)
        case ast.Name(id=name) if name not in parsed.modules and name != "self":
            yield from _names(node, parent, scope)
        case ast.Attribute():
            yield from _attributes(node, parent, scope)
        case ast.Call():
            yield from other_calls(node, scope)
        case ast.Subscript(value=value, ctx=ast.Load()):
            yield parsed.operand(value), "index"
            if (
                isinstance(value, ast.Call)
                and names.called(value) == "argsort"
                and scope.numpy
                and (key := main_argument(value, scope))
            ):
                # Reversing a sort reverses its ties too.
                yield f'{scope.numpy}.argsort(-{parsed.operand(key)}, kind="stable")', "order"
            yield from ((f"{each}({parsed.text(value)})", "function") for each in ("max", "min"))
        case ast.Slice():
            yield from _slices(node, scope)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from _sequences(node, items, parent, scope)


def _constants(node: ast.Constant, parent: ast.AST, scope: Scope) -> Replacements:
    value = node.value
    if isinstance(value, bool):
        yield str(not value), "shape" if getattr(parent, "arg", "") in ("keepdims", "keepdim") else "constant"
    elif isinstance(value, int | float):
        slip = _constant_slip(parent)
        nearby = [0, 1, -1, 2, -2] if slip == "axis" else [value + 1, value - 1, 0, 1, -1, 2, 0.5, 2 * value, -value, 4]
        yield from ((f"({number!r})", slip) for number in nearby if number != value)
        if slip == "constant":
            yield from ((name, "variable") for name in scope.variables(node.lineno))
            yield from ((f'float("{each}")', slip) for each in ("inf", "-inf") if value == 0 or abs(value) > 100)
    elif isinstance(value, str) and names.called(parent) == "einsum":
        yield from ((repr(each), "axis") for each in _other_subscripts(value))
    elif isinstance(value, str):
        yield from ((repr(other), "argument") for group in _STRINGS if value in group for other in group)
    elif value is None and isinstance(parent, ast.Return):
        yield from ((other, "constant") for other in ("0", "[]", "False", *scope.variables(node.lineno)))


def _constant_slip(parent: ast.AST) -> Slip:
    is_axis = getattr(parent, "arg", "") in ("axis", "dim") or names.called(parent) in (
        "swapaxes",
        "transpose",
        "moveaxis",
    )
    return "axis" if is_axis else "index" if isinstance(parent, ast.Subscript | ast.Slice) else "constant"


def _other_subscripts(subscripts: str) -> Iterator[str]:
    letters = [at for at, each in enumerate(subscripts) if each.isalpha()]
    for at in letters:
        yield from (
            subscripts[:at] + other + subscripts[at + 1 :] for other in sorted({subscripts[k] for k in letters})
        )
        if at + 1 in letters:
            yield subscripts[:at] + subscripts[at + 1] + subscripts[at] + subscripts[at + 2 :]


def _names(node: ast.Name, parent: ast.AST, scope: Scope) -> Replacements:
    if getattr(parent, "func", None) is node:
        numpy = [f"{scope.numpy}.{each}" for each in (node.id, f"{node.id}imum") if scope.numpy and hasattr(np, each)]
        yield from ((other, "function") for other in (*confused_with(node.id), *scope.functions, *numpy))
    elif isinstance(node.ctx, ast.Load):
        yield from ((name, "variable") for name in scope.variables(node.lineno))
        if isinstance(parent, ast.Subscript | ast.keyword | ast.Return) and getattr(parent, "value", None) is not node:
            yield from ((number, _constant_slip(parent)) for number in ("0", "(-1)"))


def _attributes(node: ast.Attribute, parent: ast.AST, scope: Scope) -> Replacements:
    owner = scope.parsed.operand(node.value)
    if node.attr == "T":
        yield owner, "transpose"
        yield f"{owner}.swapaxes(-1, -2)", "transpose"
    elif owner == "self":
        yield from ((name, "variable") for name in scope.variables(node.lineno))
    elif node.attr == "size":
        yield from ((f"{owner}.shape[{axis}]", "axis") for axis in (0, 1, -1))
    is_misspelt = owner == scope.numpy and node.attr not in np.__all__
    others = get_close_matches(node.attr, np.__all__, 3) if is_misspelt else confused_with(node.attr)
    yield from ((f"{owner}.{other}", "function") for other in others)
    if getattr(parent, "func", None) is not node and hasattr(np.ndarray, node.attr) and node.attr not in ("T", "shape"):
        yield f"{owner}.{node.attr}()", "missing_step"


def _slices(node: ast.Slice, scope: Scope) -> Replacements:
    lower, upper, step = (scope.parsed.text(each) if each else "" for each in (node.lower, node.upper, node.step))
    tail = f":{step}" if step else ""
    bounds = [(upper, lower), ("", upper), (lower, ""), (lower or "1", upper), (lower, upper or "-1")]
    bounds += [(f"-({upper})", "")] if upper else [("", f"-({lower})")] if lower else []
    if lower and upper.endswith(f"+ {lower}"):
        bounds.append(("", upper.removesuffix(f"+ {lower}").rstrip()))
    yield from ((f"{first}:{last}{tail}", "index") for first, last in bounds)


def _sequences(node: ast.expr, items: list[ast.expr], parent: ast.AST, scope: Scope) -> Replacements:
    texts, is_list = list(map(scope.parsed.text, items)), isinstance(node, ast.List)
    is_index = isinstance(parent, ast.Subscript) and not is_list
    opening, closing = ("", "") if is_index else "[]" if is_list else "()"
    for first, second in combinations(range(min(len(texts), 5)), 2):
        yield opening + ", ".join(swapped(texts, first, second)) + closing, "axis" if is_index else "order"
    if len(texts) <= 1 and not is_index:
        yield f"({''.join(f'{each},' for each in texts)})" if is_list else f"[{''.join(texts)}]", "container"
        yield from ((f"({each})", "container") for each in texts)
