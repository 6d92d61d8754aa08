"""Other things that one expression could have been: another operator, constant, variable, function or argument."""

import ast
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations

import numpy as np

from graders.runner.locating.records import Slip
from graders.runner.locating.scopes import Scope
from graders.syntax import names

_Replacements = Iterator[tuple[str, Slip]]

SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.And: "and",
    ast.Or: "or",
}
OTHER_OPERATORS = {
    "+": "- * / | &",
    "-": "+ * /",
    "*": "/ + - @ **",
    "/": "* // - +",
    "//": "/ % *",
    "%": "// /",
    "**": "*",
    "@": "*",
    "&": "|",
    "|": "&",
    "^": "** &",
    "<<": ">>",
    ">>": "<<",
}
_COMPARISONS = [("<", "<=", ">", ">=", "==", "!="), ("in", "not in"), ("is", "is not", "==", "!=")]
# Functions and attributes that are taken for one another.
_CONFUSED = [
    group.split()
    for group in (
        "sum mean max min prod median cumsum var std",
        "max maximum argmax",
        "min minimum argmin",
        "maximum minimum",
        "argmax argmin argsort",
        "sort argsort unique",
        "any all sum",
        "cumsum cumprod",
        "mean nanmean",
        "nanmean nanmedian nansum nanstd",
        "floor ceil round trunc int",
        "zeros ones eye",
        "zeros_like ones_like",
        "add subtract multiply divide",
        "dot outer multiply matmul",
        "log log2 log10 log1p exp",
        "exp expm1",
        "sqrt square abs sign",
        "sin cos tan tanh",
        "tril triu diag",
        "trace sum",
        "hstack vstack column_stack stack concatenate",
        "repeat tile",
        "inv pinv transpose",
        "eig eigh",
        "logical_and logical_or",
        "asarray array",
        "append extend remove",
        "remove pop",
        "index count",
        "sorted reversed list",
        "sort reverse",
        "keys values items",
        "list tuple set",
        "int float",
        "size ndim",
        "lower upper",
    )
]
_TAKES_AXIS = frozenset(
    "sum mean max min amax amin prod median var std argmax argmin any all cumsum cumprod norm sort argsort "  # noqa: SIM905
    "concatenate stack repeat flip diff take split percentile quantile nanmean nanmedian nansum nanstd roll reduce "
    "count_nonzero average unique append".split()
)
_KEYWORDS = {
    **dict.fromkeys(("var", "std", "cov", "nanstd", "nanvar"), ("ddof=1", "ddof=0")),
    **dict.fromkeys(
        ("array", "asarray", "zeros_like", "ones_like", "empty_like", "full", "full_like"), ("dtype=float",)
    ),
    **dict.fromkeys(("cov", "corrcoef"), ("rowvar=False",)),
    "argsort": ('kind="stable"',),
    "sorted": ("reverse=True",),
    "sort": ("reverse=True",),
    "searchsorted": ('side="right"',),
    "svd": ("full_matrices=False",),
    "norm": ("ord=1",),
    **dict.fromkeys(("tril", "triu"), ("k=1", "k=-1")),
}
_TAKES_VARIABLE = {"bincount": "minlength", "average": "weights", "pad": "constant_values"}
_STRINGS = [("left", "right"), ("ij", "xy"), ("valid", "same", "full"), ("constant", "edge"), ("C", "F")]


def of(node: ast.expr, parent: ast.AST, scope: Scope) -> _Replacements:
    parsed = scope.parsed
    match node:
        case ast.BinOp():
            yield from _arithmetic(node, parent, scope)
        case ast.Compare():
            yield from _comparisons(node, scope)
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
            yield from _calls(node, scope)
        case ast.Subscript(value=value, ctx=ast.Load()):
            yield parsed.operand(value), "index"
            yield from ((f"{each}({parsed.text(value)})", "function") for each in ("max", "min"))
        case ast.Slice():
            yield from _slices(node, scope)
        case ast.Tuple(elts=items) | ast.List(elts=items):
            yield from _sequences(node, items, parent, scope)


def _arithmetic(node: ast.BinOp, parent: ast.AST, scope: Scope) -> _Replacements:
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
    if symbol not in "+*&|":
        yield f"({right} {symbol} {left})", "sign" if symbol == "-" else "order"
    yield from (
        (part, "off_by_one" if _is_one(other) else "extra_term")
        for part, other in ((left, node.right), (right, node.left))
    )
    if isinstance(inner := node.left, ast.BinOp):
        a, b, first = parsed.operand(inner.left), parsed.operand(inner.right), SYMBOLS[type(inner.op)]
        yield f"({a} {first} ({b} {symbol} {right}))", "brackets"
        yield f"(({a} {symbol} {right}) {first} {b})", "brackets"
    if isinstance(inner := node.right, ast.BinOp):
        a, b, second = parsed.operand(inner.left), parsed.operand(inner.right), SYMBOLS[type(inner.op)]
        yield f"(({left} {symbol} {a}) {second} {b})", "brackets"
        if isinstance(inner.left, ast.BinOp):
            a, c = parsed.operand(inner.left.left), parsed.operand(inner.left.right)
            yield f"(({left} {symbol} {a}) {SYMBOLS[type(inner.left.op)]} {c} {second} {b})", "brackets"
    if isinstance(node.left, ast.UnaryOp) and isinstance(node.left.op, ast.USub) and symbol in "+-":
        yield f"(-({parsed.operand(node.left.operand)} {symbol} {right}))", "brackets"
    if isinstance(node.left, ast.Call) and (inside := _main_argument(node.left, scope)):
        yield _with(node.left, inside, f"({parsed.operand(inside)} {symbol} {right})", scope), "brackets"


def _comparisons(node: ast.Compare, scope: Scope) -> _Replacements:
    parts = list(map(scope.parsed.operand, [node.left, *node.comparators]))
    symbols = [SYMBOLS[type(each)] for each in node.ops]
    for at, symbol in enumerate(symbols):
        for other in next(group for group in _COMPARISONS if symbol in group):
            chain = zip([*symbols[:at], other, *symbols[at + 1 :]], parts[1:], strict=True)
            if other != symbol:
                yield f"({parts[0]} {' '.join(f'{each} {part}' for each, part in chain)})", "comparison"


def _constants(node: ast.Constant, parent: ast.AST, scope: Scope) -> _Replacements:
    value = node.value
    if isinstance(value, bool):
        yield str(not value), "shape" if getattr(parent, "arg", "") == "keepdims" else "constant"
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
    is_axis = getattr(parent, "arg", "") == "axis" or names.called(parent) in ("swapaxes", "transpose", "moveaxis")
    return "axis" if is_axis else "index" if isinstance(parent, ast.Subscript | ast.Slice) else "constant"


def _other_subscripts(subscripts: str) -> Iterator[str]:
    letters = [at for at, each in enumerate(subscripts) if each.isalpha()]
    for at in letters:
        yield from (
            subscripts[:at] + other + subscripts[at + 1 :] for other in sorted({subscripts[k] for k in letters})
        )
        if at + 1 in letters:
            yield subscripts[:at] + subscripts[at + 1] + subscripts[at] + subscripts[at + 2 :]


def _names(node: ast.Name, parent: ast.AST, scope: Scope) -> _Replacements:
    if getattr(parent, "func", None) is node:
        numpy = [f"{scope.numpy}.{each}" for each in (node.id, f"{node.id}imum") if scope.numpy and hasattr(np, each)]
        yield from ((other, "function") for other in (*_confused_with(node.id), *scope.functions, *numpy))
    elif isinstance(node.ctx, ast.Load) or isinstance(parent, ast.Assign | ast.AugAssign):
        yield from ((name, "variable") for name in scope.variables(node.lineno))
        if isinstance(parent, ast.Subscript | ast.keyword | ast.Return) and getattr(parent, "value", None) is not node:
            yield from ((number, _constant_slip(parent)) for number in ("0", "(-1)"))


def _attributes(node: ast.Attribute, parent: ast.AST, scope: Scope) -> _Replacements:
    owner = scope.parsed.operand(node.value)
    if node.attr == "T":
        yield owner, "transpose"
        yield f"{owner}.swapaxes(-1, -2)", "transpose"
    elif owner == "self":
        yield from ((name, "variable") for name in scope.variables(node.lineno))
    elif node.attr == "size":
        yield from ((f"{owner}.shape[{axis}]", "axis") for axis in (0, 1, -1))
    is_misspelt = owner == scope.numpy and node.attr not in np.__all__
    others = get_close_matches(node.attr, np.__all__, 3) if is_misspelt else _confused_with(node.attr)
    yield from ((f"{owner}.{other}", "function") for other in others)
    if getattr(parent, "func", None) is not node and hasattr(np.ndarray, node.attr) and node.attr not in ("T", "shape"):
        yield f"{owner}.{node.attr}()", "missing_step"


def _confused_with(name: str) -> list[str]:
    return [other for group in _CONFUSED if name in group for other in group if other != name]


def _calls(node: ast.Call, scope: Scope) -> _Replacements:
    parsed, name = scope.parsed, names.called(node)
    function, given = parsed.text(node.func), [parsed.text(each) for each in (*node.args, *node.keywords)]
    keywords, count = [each.arg for each in node.keywords], len(node.args)

    def call(*arguments: str) -> str:
        return f"{function}({', '.join(arguments)})"

    if inside := _main_argument(node, scope):
        yield parsed.operand(inside), "extra_step"
        if isinstance(inside, ast.BinOp):
            left, right, symbol = parsed.operand(inside.left), parsed.operand(inside.right), SYMBOLS[type(inside.op)]
            yield f"({_with(node, inside, left, scope)} {symbol} {right})", "brackets"
            yield f"({left} {symbol} {_with(node, inside, right, scope)})", "brackets"
        elif isinstance(inside, ast.Call) and (innermost := _main_argument(inside, scope)):
            yield _with(inside, innermost, _with(node, inside, parsed.operand(innermost), scope), scope), "order"
        if name in ("abs", "sqrt"):
            yield f"({parsed.operand(inside)} ** 2)", "function"
        if name == "len":
            yield from ((f"{parsed.operand(inside)}.{size}", "axis") for size in ("shape[1]", "shape[-1]", "size"))
    for first, second in combinations(range(count), 2):
        yield call(*_swapped(given, first, second)), "order"
    for at in range(len(given)) if len(given) > 1 or keywords else ():
        yield call(*given[:at], *given[at + 1 :]), _keyword_slip(keywords[at - count] if at >= count else "")
    extra = list(_KEYWORDS.get(name, ()))
    if name in _TAKES_AXIS and scope.numpy:
        axes = ["axis=0", "axis=1", "axis=-1"]
        extra += [*axes, "keepdims=True", *(f"{axis}, keepdims=True" for axis in axes)]
    for keyword in extra:
        if (key := keyword.partition("=")[0]) not in keywords and not (
            "keepdims" in keyword and "keepdims" in keywords
        ):
            yield call(*given, keyword), _keyword_slip(key)
    if name in _TAKES_VARIABLE:
        yield from (
            (call(*given, f"{_TAKES_VARIABLE[name]}={each}"), "argument") for each in scope.variables(node.lineno)
        )
    if name in ("zeros", "ones", "empty") and scope.numpy and count:
        yield from ((f"{scope.numpy}.full({given[0]}, {each})", "variable") for each in scope.parameters)
    if name == "range" and count == 1:
        yield from (
            (call("1", *given), "off_by_one"),
            (call("1", f"{given[0]} + 1"), "off_by_one"),
            (call(f"len({given[0]})"), "missing_step"),
        )
    if name in scope.functions or names.root(node) == "self":
        yield from ((call(*given[:count], each, *given[count:]), "argument") for each in scope.variables(node.lineno))
    elif scope.numpy:
        yield from ((call(*given, f"{each}={each}"), "argument") for each in scope.parameters if each not in keywords)


def _keyword_slip(keyword: str | None) -> Slip:
    return "axis" if keyword == "axis" else "shape" if keyword == "keepdims" else "argument"


def _main_argument(call: ast.Call, scope: Scope) -> ast.expr | None:
    """What the call works on: `x` in `x.sum()`, in `np.sum(x)` and in `np.maximum(0, x)`."""
    if isinstance(call.func, ast.Attribute) and names.root(call.func) not in {*scope.parsed.modules, "self"}:
        return call.func.value
    if isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Call | ast.Subscript):
        return call.func.value
    return next((each for each in call.args if not isinstance(each, ast.Constant | ast.Starred)), None)


def _with(node: ast.expr, part: ast.expr, text: str, scope: Scope) -> str:
    (start, end), (part_start, part_end) = scope.parsed.span(node), scope.parsed.span(part)
    return scope.parsed.code[start:part_start] + text + scope.parsed.code[part_end:end]


def _slices(node: ast.Slice, scope: Scope) -> _Replacements:
    lower, upper, step = (scope.parsed.text(each) if each else "" for each in (node.lower, node.upper, node.step))
    tail = f":{step}" if step else ""
    bounds = [(upper, lower), ("", upper), (lower, ""), (lower or "1", upper), (lower, upper or "-1")]
    bounds += [(f"-({upper})", "")] if upper else [("", f"-({lower})")] if lower else []
    yield from ((f"{first}:{last}{tail}", "index") for first, last in bounds)


def _sequences(node: ast.expr, items: list[ast.expr], parent: ast.AST, scope: Scope) -> _Replacements:
    texts, is_list = list(map(scope.parsed.text, items)), isinstance(node, ast.List)
    is_index = isinstance(parent, ast.Subscript) and not is_list
    opening, closing = ("", "") if is_index else "[]" if is_list else "()"
    for first, second in combinations(range(min(len(texts), 5)), 2):
        yield opening + ", ".join(_swapped(texts, first, second)) + closing, "axis" if is_index else "order"
    if len(texts) <= 1 and not is_index:
        yield f"({''.join(f'{each},' for each in texts)})" if is_list else f"[{''.join(texts)}]", "container"
        yield from ((f"({each})", "container") for each in texts)


def _swapped(items: list[str], first: int, second: int) -> list[str]:
    swapped = list(items)
    swapped[first], swapped[second] = items[second], items[first]
    return swapped


def _is_one(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value == 1
