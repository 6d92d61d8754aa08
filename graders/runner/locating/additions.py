"""What may be missing around an expression: a sign, a transpose, a step such as a root, or a whole term."""

import ast
from collections.abc import Iterator
from itertools import product

from graders.runner.code_records import Slip, ValueKind
from graders.runner.locating.scopes import Scope
from graders.syntax import names

_Kinds = tuple[ValueKind, ...]
_Additions = Iterator[tuple[str, Slip, _Kinds]]
_MATRIX: _Kinds = ("matrix",)
_ARRAY: _Kinds = ("vector", "matrix")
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
    ("{x}.swapaxes(1, 2)", "transpose", _MATRIX),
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
    ("tuple({x})", "container", ("list",)),
    ("{np}.asarray({x}, dtype=float)", "container", _SEQUENCE),
    *((each, "missing_step", ("list",)) for each in ("len({x})", "sorted({x})", "range(len({x}))", "enumerate({x})")),
    ("range({x})", "missing_step", ("number",)),
    ("int({x})", "missing_step", ("number",)),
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
_TERMS = ["({x} + {v})", "({x} - {v})", "({x} * {v})", "({x} / {v})"]
# These are tried only where a whole statement, argument or bracket may lack them.
_RARER_TERMS = [
    "({x} / len({v}))",
    "({x} * (1 - {v}))",
    "({x} ** {v})",
    "({v} - {x})",
    "({x} @ {v})",
    "{x}[{v}]",
    "{x}[:{v}]",
    "{v}[{x}]",
]
_FURTHER_CONDITIONS = ["({x} and {v})", "({x} and not {v})", "({x} and len({v}))", "({x} or {v})"]
_GUARDED_DIVISORS: list[tuple[str, Slip, _Kinds]] = [("{np}.where({x} == 0, 1, {x})", "missing_step", _NUMERIC)]


def common_slips(node: ast.expr, parent: ast.AST, scope: Scope) -> _Additions:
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


def steps_and_terms(node: ast.expr, parent: ast.AST, scope: Scope) -> _Additions:
    text = scope.parsed.operand(node)
    yield from ((f"{helper}({text})", "missing_step", ()) for helper in scope.helpers)
    if isinstance(parent, ast.Attribute) and parent.attr in ("shape", "size", "T"):
        return
    yield from _written(_STEPS, text, scope)
    if isinstance(node, ast.Tuple) and len(node.elts) > 1:
        for term, variable in product(_TERMS, scope.variables(node.lineno)):
            items = (term.format(x=scope.parsed.operand(each), v=variable) for each in node.elts)
            yield f"({', '.join(items)})", "missing_term", ("list",)
    is_whole = isinstance(parent, ast.stmt | ast.Tuple) or bool(names.called(parent))
    if isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Div) and parent.right is node:
        yield from _written(_GUARDED_DIVISORS, text, scope)
    for variable in scope.variables(node.lineno):
        for term in _TERMS + _RARER_TERMS * is_whole:
            kinds = _SEQUENCE if term.startswith("{x}") else _NUMERIC
            yield term.format(x=text, v=variable), "missing_term", kinds
        if getattr(parent, "test", None) is node:
            yield from ((each.format(x=text, v=variable), "condition", ()) for each in _FURTHER_CONDITIONS)


def _written(templates: list[tuple[str, Slip, _Kinds]], text: str, scope: Scope) -> _Additions:
    for template, slip, kinds in templates:
        if scope.numpy or "{np}" not in template:
            yield template.format(x=text, np=scope.numpy), slip, kinds
