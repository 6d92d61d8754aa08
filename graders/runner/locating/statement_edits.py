"""Changes to a whole statement: one too many, a missing `return`, the wrong kind of assignment or indentation."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import indent

from graders.runner.code_records import Slip
from graders.runner.locating.operator_edits import OTHER_OPERATORS
from graders.runner.locating.scopes import Scope
from graders.runner.locating.text import SYMBOLS
from graders.syntax import names

_Changes = Iterator[tuple[int, int, str, Slip]]
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue, ast.Delete)


def of(statement: ast.stmt, scope: Scope) -> _Changes:
    span = scope.parsed.span(statement)
    yield from ((*span, text, slip) for text, slip in _rewritten(statement, scope))
    if scope.function is None:
        return
    if isinstance(statement, names.FUNCTIONS):
        yield from _returns_added(statement, scope)
    for block in (getattr(statement, field, []) for field in ("body", "orelse")):
        yield from _reordered(block, scope)
    if isinstance(statement, ast.For | ast.While | ast.If):
        yield from _moved_out(statement, scope)


def forgotten_updates(statement: ast.stmt, scope: Scope) -> _Changes:
    """Another variable that should change along with the one assigned: in the same way, to zero, or to a third."""
    if not (isinstance(statement, ast.Assign) and isinstance(target := statement.targets[0], ast.Name)):
        return
    value, variables = scope.parsed.text(statement.value), scope.variables(statement.lineno)
    for other in (each for each in variables if each != target.id):
        values = [re.sub(rf"\b{target.id}\b", other, value)] if target.id in names.reads(statement.value) else []
        # Only in a block is a variable reset, or kept in step with another.
        if statement.col_offset > getattr(scope.function, "body", [statement])[0].col_offset:
            values += ["0", *(variables if isinstance(statement.value, ast.Name) else ())]
        span = scope.parsed.span(statement)
        yield from ((*span, f"{target.id}, {other} = ({value}), ({each})", "missing_update") for each in values)


def _rewritten(statement: ast.stmt, scope: Scope) -> Iterator[tuple[str, Slip]]:
    text = scope.parsed.text
    if isinstance(statement, _SIMPLE) and not isinstance(getattr(statement, "value", None), ast.Constant):
        yield "pass", "stray_line"
    match statement:
        case ast.Assign(targets=[target], value=value):
            yield from ((f"{text(target)} {each}= ({text(value)})", "update") for each in "+-*")
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                yield text(value), "update"
        case ast.AugAssign(target=target, op=operator, value=value):
            symbol = SYMBOLS[type(operator)]
            for other in OTHER_OPERATORS[symbol].split():
                yield (
                    f"{text(target)} {other}= ({text(value)})",
                    "sign" if {symbol, other} == {"+", "-"} else "operator",
                )
            yield f"{text(target)} = ({text(value)})", "update"
            yield f"{text(target)} = {text(target)} {symbol} ({text(value)})", "copy"
            yield f"{text(target)}.append({text(value)})", "container"
            yield text(value), "update"
            if isinstance(target, ast.Subscript) and scope.numpy:
                yield f"{scope.numpy}.add.at({text(target.value)}, ({text(target.slice)}), ({text(value)}))", "update"
        case ast.Expr(value=ast.Call(args=[printed]) as call) if names.called(call) == "print":
            yield f"return {text(printed)}", "missing_return"
        case ast.Expr(value=value) if not isinstance(value, ast.Constant):
            yield f"return {text(value)}", "missing_return"
            used = sorted(names.reads(value).intersection(scope.variables(statement.lineno)))
            yield from ((f"{name} = {text(value)}", "update") for name in used)
        case ast.Return(value=value):
            yield from ((each, "control_flow") for each in ("pass", "break", "continue"))
            results = [*scope.variables(statement.lineno), *(f"len({each})" for each in scope.parameters), "0", "[]"]
            yield from ((f"return {each}", "variable") for each in results)
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                yield f"{text(value)}; return {text(value.func.value)}", "update"
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from ((each, "control_flow") for each in ("break", "continue"))
        case ast.If() if text(statement).startswith("if"):
            yield "while" + text(statement).removeprefix("if"), "control_flow"


def _returns_added(function: ast.FunctionDef | ast.AsyncFunctionDef, scope: Scope) -> _Changes:
    last = function.body[-1]
    if not isinstance(last, ast.Return):
        end = scope.parsed.span(last)[1]
        variables = scope.variables(last.end_lineno or 0)
        for result in (*variables, *(f"len({each})" for each in scope.parameters), "True", "False", "0", "[]"):
            yield end, end, f"\n{_margin(last, scope)}return {result}", "missing_return"


def _reordered(block: list[ast.stmt], scope: Scope) -> _Changes:
    """Two neighbours swapped, or a statement moved into the block that ends before it."""
    parsed = scope.parsed
    for first, second in pairwise(block):
        (start, first_end), (second_start, end) = parsed.span(first), parsed.span(second)
        if isinstance(first, ast.For | ast.While | ast.If):
            inner = _margin((first.orelse or first.body)[-1], scope)
            yield second_start, end, _shifted(second, inner, scope).removeprefix(_margin(second, scope)), "indentation"
        if not isinstance(getattr(first, "value", None), ast.Constant) and not isinstance(second, ast.Return):
            yield (
                start,
                end,
                parsed.text(second) + parsed.code[first_end:second_start] + parsed.text(first),
                "statement_order",
            )


def _moved_out(outer: ast.For | ast.While | ast.If, scope: Scope) -> _Changes:
    """The last statement inside a block, or its first, put outside it."""
    parsed, margin = scope.parsed, _margin(outer, scope)
    block = outer.orelse or outer.body
    while True:
        last = block[-1]
        start, end = parsed.line_start(last.lineno), parsed.span(last)[1]
        padding = "" if len(block) > 1 else f"{_margin(last, scope)}pass\n"
        yield start, end, padding + _shifted(last, margin, scope), "indentation"
        if not isinstance(last, ast.If) or not isinstance(outer, ast.For | ast.While):
            break
        block = last.orelse or last.body
    first = outer.body[0]
    if len(outer.body) > 1 and isinstance(first, ast.Assign) and not isinstance(outer, ast.If):
        start, (first_start, end) = parsed.span(outer)[0], parsed.span(first)
        yield start, end, f"{parsed.text(first)}\n{margin}{parsed.code[start:first_start]}pass", "indentation"


def _margin(statement: ast.stmt, scope: Scope) -> str:
    line = scope.parsed.lines[statement.lineno - 1]
    return line[: len(line) - len(line.lstrip())]


def _shifted(statement: ast.stmt, margin: str, scope: Scope) -> str:
    old = _margin(statement, scope)
    return indent(scope.parsed.text(statement).replace(f"\n{old}", "\n"), margin)
