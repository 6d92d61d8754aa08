"""Other things that an operation could have been: another operator, order or grouping."""

import ast

from graders.runner.code_records import Slip
from graders.runner.locating.call_edits import Replacements, main_argument, with_part
from graders.runner.locating.scopes import Scope
from graders.runner.locating.text import SYMBOLS

OTHER_OPERATORS = {
    "+": "- * / | &",
    "-": "+ * /",
    "*": "/ + - @ **",
    "/": "* // - +",
    "//": "/ % *",
    "%": "// /",
    "**": "*",
    "@": "*",
    "&": "| ==",
    "|": "& !=",
    "^": "** &",
    "<<": ">>",
    ">>": "<<",
}
_COMPARISONS = [("<", "<=", ">", ">=", "==", "!="), ("in", "not in"), ("is", "is not", "==", "!=")]


def other_arithmetic(node: ast.BinOp, parent: ast.AST, scope: Scope) -> Replacements:
    parsed, symbol = scope.parsed, SYMBOLS[type(node.op)]
    left, right = parsed.operand(node.left), parsed.operand(node.right)
    start, end = parsed.span(node)
    gap_start, gap_end = parsed.span(node.left)[1], parsed.span(node.right)[0]
    is_nested = any(isinstance(each, ast.BinOp) for each in (parent, node.left, node.right))
    for other in OTHER_OPERATORS[symbol].split():
        slip: Slip = "sign" if {symbol, other} == {"+", "-"} else "operator"
        # As typed, and as grouped now: the two differ where the new operator binds more or less tightly.
        gap = parsed.code[gap_start:gap_end].replace(symbol, other, 1)
        yield parsed.code[start:gap_start] + gap + parsed.code[gap_end:end], slip
        if is_nested and slip != "sign":
            yield f"({left} {other} {right})", slip
    if symbol == "**":
        yield f"abs({left})", "function"
        if scope.numpy and isinstance(node.left, ast.Constant):
            yield f"{scope.numpy}.exp({right})", "function"
    if symbol in "*@" and scope.numpy:
        yield f"{scope.numpy}.outer({left}, {right})", "operator"
    if symbol not in "+*&|":
        yield f"({right} {symbol} {left})", "sign" if symbol == "-" else "order"
    yield from (
        (part, "off_by_one" if is_step and _is_one(other) else "extra_term")
        for part, other, is_step in ((left, node.right, symbol in "+-"), (right, node.left, symbol == "+"))
    )
    if isinstance(inner := node.left, ast.BinOp):
        a, b, first = parsed.operand(inner.left), parsed.operand(inner.right), SYMBOLS[type(inner.op)]
        yield f"({a} {first} ({b} {symbol} {right}))", "brackets"
        yield f"(({a} {symbol} {right}) {first} {b})", "brackets"
        if symbol == first == "@":
            yield f"({right} @ {b} @ {a})", "order"
    if isinstance(inner := node.right, ast.BinOp):
        a, b, second = parsed.operand(inner.left), parsed.operand(inner.right), SYMBOLS[type(inner.op)]
        yield f"(({left} {symbol} {a}) {second} {b})", "brackets"
        if isinstance(inner.left, ast.BinOp):
            a, c = parsed.operand(inner.left.left), parsed.operand(inner.left.right)
            yield f"(({left} {symbol} {a}) {SYMBOLS[type(inner.left.op)]} {c} {second} {b})", "brackets"
    if isinstance(node.left, ast.UnaryOp) and isinstance(node.left.op, ast.USub) and symbol in "+-":
        yield f"(-({parsed.operand(node.left.operand)} {symbol} {right}))", "brackets"
    if isinstance(node.left, ast.Call) and (inside := main_argument(node.left, scope)):
        yield with_part(node.left, inside, f"({parsed.operand(inside)} {symbol} {right})", scope), "brackets"


def other_comparisons(node: ast.Compare, scope: Scope) -> Replacements:
    parts = list(map(scope.parsed.operand, [node.left, *node.comparators]))
    symbols = [SYMBOLS[type(each)] for each in node.ops]
    if scope.numpy and parts[1:] == [f"{scope.numpy}.nan"]:
        yield f"({'' if symbols[0] in ('==', 'is') else '~'}{scope.numpy}.isnan({parts[0]}))", "comparison"
    for at, symbol in enumerate(symbols):
        for other in next(group for group in _COMPARISONS if symbol in group):
            chain = zip([*symbols[:at], other, *symbols[at + 1 :]], parts[1:], strict=True)
            if other != symbol:
                yield f"({parts[0]} {' '.join(f'{each} {part}' for each, part in chain)})", "comparison"


def _is_one(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value == 1
