"""What may be missing around an expression: a sign, a transpose, a step such as a root, or a whole term."""

import ast
from collections.abc import Iterator
from itertools import combinations_with_replacement, product

from graders.runner.code_records import Slip, ValueKind
from graders.runner.locating import library_edits
from graders.runner.locating.scopes import Scope
from graders.syntax import names

_Kinds = tuple[ValueKind, ...]
_Additions = Iterator[tuple[str, Slip, _Kinds]]
_MATRIX: _Kinds = ("matrix",)
_ARRAY: _Kinds = ("vector", "matrix", "table")
_NUMERIC: _Kinds = ("number", *_ARRAY)
_SEQUENCE: _Kinds = ("list", *_ARRAY)

# In each, `{x}` is the expression and `{np}` is NumPy.
_COMMON: list[tuple[str, Slip, _Kinds]] = [
    ("(-{x})", "sign", _NUMERIC),
    ("{x}.T", "transpose", _MATRIX),
    ("{x}[:, None]", "shape", _ARRAY),
    ("({x} + 1)", "off_by_one", ("number",)),
    ("({x} - 1)", "off_by_one", ("number",)),
]
_STEPS: list[tuple[str, Slip, _Kinds]] = [
    ("{x}.swapaxes(-1, -2)", "transpose", _MATRIX),
    *((f"{{x}}.swapaxes({axes})", "transpose", _MATRIX) for axes in ("0, 1", "1, 2")),
    ("{x}[..., None]", "shape", _MATRIX),
    ("{x}[None]", "shape", _ARRAY),
    ("{x}[:, None, None]", "shape", ("vector",)),
    ("{x}.ravel()", "shape", _MATRIX),
    ("{x}[::-1]", "order", _SEQUENCE),
    ("{x}[:, ::-1]", "order", _MATRIX),
    *((each, "index", _SEQUENCE) for each in ("{x}[0]", "{x}[1:]", "{x}[:-1]")),
    ("{x}.copy()", "copy", _ARRAY),
    ("list({x})", "copy", ("list", "other")),
    *((each, "container", ("list", "number", "other")) for each in ("[{x}]", "({x},)")),
    *((each, "container", ("list",)) for each in ("tuple({x})", "set({x})")),
    ("{np}.asarray({x}, dtype=float)", "container", _SEQUENCE),
    *((each, "missing_step", ("list",)) for each in ("len({x})", "sorted({x})", "range(len({x}))", "enumerate({x})")),
    ("range({x})", "missing_step", ("number",)),
    *((each, "missing_step", ("number",)) for each in ("int({x})", "max(0, {x})", "max(1, {x})", "min(1, {x})")),
    ("({x} ** 2)", "missing_step", _NUMERIC),
    ("({x} ** 0.5)", "missing_step", _NUMERIC),
    ("abs({x})", "missing_step", _NUMERIC),
    *((f"{{np}}.{each}({{x}})", "missing_step", _NUMERIC) for each in ("exp", "log", "sign")),
    ("{np}.maximum(0, {x})", "missing_step", _NUMERIC),
    *((f"{{np}}.{each}({{x}})", "missing_step", _ARRAY) for each in ("sum", "mean", "sort", "cumsum", "diag")),
    *((f"{{x}}.{each}(axis={axis})", "missing_step", _MATRIX) for each in ("sum", "mean") for axis in (0, -1)),
    ("(~{x})", "condition", _ARRAY),
    *((each, "missing_term", _NUMERIC) for each in ("(1 - {x})", "(1 / {x})", "(2 * {x})", "({x} / 2)")),
    *((each, "missing_term", _ARRAY) for each in ("({x} + 1)", "({x} - 1)", "({x} / len({x}))")),
    *((f"({{x}} - {{x}}.{each})", "missing_term", _ARRAY) for each in ("mean(axis=0)", "max(axis=-1, keepdims=True)")),
    ("({x} / {np}.linalg.norm({x}, axis=-1, keepdims=True))", "missing_term", _ARRAY),
    ("({x} / {x}.sum(axis=-1, keepdims=True))", "missing_term", _ARRAY),
]
_RARER_STEPS: list[tuple[str, Slip, _Kinds]] = [
    *((f"{{np}}.{each}({{x}})", "missing_step", _NUMERIC) for each in ("tanh", "floor", "ceil", "round")),
    *((f"{{np}}.{each}({{x}})", "missing_step", _ARRAY) for each in ("max", "min", "unique", "argsort", "nan_to_num")),
    *((f"{{np}}.{each}({{x}})", "missing_step", _MATRIX) for each in ("linalg.inv", "trace", "triu", "tril")),
    *(
        (f"{{np}}.{each}", "missing_step", _NUMERIC)
        for each in ("maximum(1, {x})", "minimum(1, {x})", "clip({x}, 0, 1)")
    ),
    *((each, "missing_step", _NUMERIC) for each in ("({x} > 0)", "({x} != 0)", "(1 / (1 + {np}.exp(-{x})))")),
    *((each, "missing_term", _NUMERIC) for each in ("(2 * {x} - 1)", "({x} / {np}.log(2))", "(100 * {x})")),
    *((each, "missing_term", _ARRAY) for each in ("({x} / {x}.sum())", "({x} - {x}.mean())", "({x} * (1 - {x}))")),
    *((f"{{np}}.append({each})", "missing_term", ("vector",)) for each in ("0, {x}", "{x}, 0", "{x}, {np}.inf")),
    *((each, "index", _SEQUENCE) for each in ("{x}[-1]", "{x}[1]")),
    *((each, "index", _MATRIX) for each in ("{x}[:, 0]", "{x}[:, 1:]", "{x}[:, :-1]")),
    ("({x} + {x}.T)", "missing_term", _MATRIX),
    ("{x}.lower()", "missing_step", ("other",)),
]
_GUARDED_DIVISORS: list[tuple[str, Slip, _Kinds]] = [("{np}.where({x} == 0, 1, {x})", "missing_step", _NUMERIC)]

# In these, `{v}` is a variable too.
_TERMS = ["({x} + {v})", "({x} - {v})", "({x} * {v})", "({x} / {v})"]
_SELECTIONS = ["{x}[{v}]", "{x}[:{v}]", "{v}[{x}]"]
_RARER_TERMS = [
    "({x} / len({v}))",
    "({x} * len({v}))",
    "({x} * (1 - {v}))",
    "({x} / {v} ** 0.5)",
    "({x} ** {v})",
    "({x} % {v})",
    "({v} - {x})",
    "({x} @ {v})",
    "({v} @ {x})",
    "({x} & {v})",
    "({x} * {v}[:, None])",
    "{x}[:, {v}]",
    "{x}[~{v}]",
    "{np}.minimum({x}, {v})",
    "{np}.minimum({x}, {v} - 1)",
    "{np}.maximum({x}, {v})",
    "{np}.clip({x}, -{v}, {v})",
    "{np}.clip({x}, {v}, 1 - {v})",
    "{np}.where({v}, {x}, -{np}.inf)",
    "({x} if {v} else 0)",
]
_FURTHER_CONDITIONS = ["({x} and {v})", "({x} and not {v})", "({x} and len({v}))", "({x} or {v})", "({x} or not {v})"]


def of(node: ast.expr, parent: ast.AST, scope: Scope, rarity: int) -> _Additions:
    if rarity == 0:
        return _common_slips(node, parent, scope)
    if isinstance(parent, ast.Attribute) and parent.attr in ("shape", "size"):
        return iter(())
    return (_steps, _terms, _rarer_terms, _compound_terms)[rarity - 1](node, parent, scope)


def _common_slips(node: ast.expr, parent: ast.AST, scope: Scope) -> _Additions:
    text = scope.parsed.operand(node)
    yield from _written(_COMMON, text, scope)
    if getattr(parent, "test", None) is node:
        yield f"(not {text})", "condition", ()
        if isinstance(node, ast.Name):
            yield f"({text} is not None)", "condition", ()
    if getattr(parent, "iter", None) is node:
        yield f"reversed({text})", "order", ()
    match node:
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            yield f"({scope.parsed.operand(right)} + {scope.parsed.operand(left)})", "order", ("list", "other")
        case ast.Tuple(elts=[ast.Name(), ast.Name(), *_] as items) if isinstance(parent, ast.Assign):
            yield ", ".join(f"{scope.parsed.operand(each)}.copy()" for each in items), "copy", ()


def _steps(node: ast.expr, parent: ast.AST, scope: Scope) -> _Additions:
    text = scope.parsed.operand(node)
    yield from ((f"{helper}({text})", "missing_step", ()) for helper in scope.helpers)
    yield from _written(_STEPS, text, scope)
    yield from library_edits.missing_steps(text)
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div) and parent.right is node:
        yield from _written(_GUARDED_DIVISORS, text, scope)
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Add | ast.Sub) and scope.numpy:
        other = scope.parsed.operand(parent.left if parent.right is node else parent.right)
        yield f"({text} * {scope.numpy}.eye(len({other})))", "missing_term", ("number",)


def _terms(node: ast.expr, parent: ast.AST, scope: Scope) -> _Additions:
    text, variables = scope.parsed.operand(node), scope.variables(node.lineno)
    if isinstance(node, ast.Tuple) and len(node.elts) > 1:
        for term, variable in product(_TERMS, variables):
            items = (term.format(x=scope.parsed.operand(each), v=variable) for each in node.elts)
            yield f"({', '.join(items)})", "missing_term", ("list",)
    yield from _with(_TERMS + _SELECTIONS * _is_whole(parent), variables, text, scope)
    if getattr(parent, "test", None) is node:
        for condition, variable in product(_FURTHER_CONDITIONS, variables):
            yield condition.format(x=text, v=variable), "condition", ()


def _rarer_terms(node: ast.expr, parent: ast.AST, scope: Scope) -> _Additions:
    text = scope.parsed.operand(node)
    yield from _written(_RARER_STEPS, text, scope)
    if getattr(parent, "test", None) is node:
        yield from ((f"({text} {word} {each})", "condition", ()) for each in scope.phrases for word in ("and", "or"))
    yield from _with(_RARER_TERMS if _is_whole(parent) else _SELECTIONS, scope.variables(node.lineno), text, scope)


def _compound_terms(node: ast.expr, parent: ast.AST, scope: Scope) -> _Additions:
    """A term that is an expression of the same function, or the product of two values."""
    text, variables = scope.parsed.operand(node), scope.variables(node.lineno)
    if not _is_whole(parent):
        yield from _with(_RARER_TERMS, variables, text, scope)
        return
    yield from _with([*_TERMS, "{x}[{v}]"], scope.phrases, text, scope)
    if isinstance(parent, ast.stmt):
        factors = [*variables, *(each for each in scope.phrases if each.endswith("]"))]
        products = [f"{first} * {second}" for first, second in combinations_with_replacement(factors, 2)]
        yield from _with(_TERMS[:2], products, text, scope)


def _is_whole(parent: ast.AST) -> bool:
    """Whether an expression in it is a whole value or argument, which is where most terms are forgotten."""
    return isinstance(parent, ast.stmt | ast.Tuple | ast.keyword | ast.Dict) or bool(names.called(parent))


def _with(terms: list[str], values: list[str], text: str, scope: Scope) -> _Additions:
    for value, term in product(values, terms):
        if scope.numpy or "{np}" not in term:
            kinds = _SEQUENCE if term.startswith("{x}") else ("bool", *_NUMERIC, "list")
            yield term.format(x=text, v=value, np=scope.numpy), "missing_term", kinds


def _written(templates: list[tuple[str, Slip, _Kinds]], text: str, scope: Scope) -> _Additions:
    for template, slip, kinds in templates:
        if scope.numpy or "{np}" not in template:
            yield template.format(x=text, np=scope.numpy), slip, kinds
