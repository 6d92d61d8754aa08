"""Other things that a call could have been: another function, axis, keyword or order of arguments."""

import ast
from collections.abc import Iterator
from itertools import combinations

from graders.runner.code_records import Slip
from graders.runner.locating.scopes import Scope
from graders.runner.locating.text import SYMBOLS
from graders.syntax import names

Replacements = Iterator[tuple[str, Slip]]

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


def confused_with(name: str) -> list[str]:
    return [other for group in _CONFUSED if name in group for other in group if other != name]


def other_calls(node: ast.Call, scope: Scope) -> Replacements:
    parsed, name = scope.parsed, names.called(node)
    function, given = parsed.text(node.func), [parsed.text(each) for each in (*node.args, *node.keywords)]
    keywords, count = [each.arg for each in node.keywords], len(node.args)

    def call(*arguments: str) -> str:
        return f"{function}({', '.join(arguments)})"

    if inside := main_argument(node, scope):
        yield parsed.operand(inside), "extra_step"
        if isinstance(inside, ast.BinOp):
            left, right, symbol = parsed.operand(inside.left), parsed.operand(inside.right), SYMBOLS[type(inside.op)]
            yield f"({with_part(node, inside, left, scope)} {symbol} {right})", "brackets"
            yield f"({left} {symbol} {with_part(node, inside, right, scope)})", "brackets"
        elif isinstance(inside, ast.Call) and (innermost := main_argument(inside, scope)):
            yield (
                with_part(inside, innermost, with_part(node, inside, parsed.operand(innermost), scope), scope),
                "order",
            )
        if name in ("abs", "sqrt"):
            yield f"({parsed.operand(inside)} ** 2)", "function"
        if name == "len":
            yield from ((f"{parsed.operand(inside)}.{size}", "axis") for size in ("shape[1]", "shape[-1]", "size"))
    for first, second in combinations(range(count), 2):
        yield call(*swapped(given, first, second)), "order"
    for at in range(len(given)) if len(given) > 1 or keywords else ():
        yield call(*given[:at], *given[at + 1 :]), _keyword_slip(keywords[at - count] if at >= count else "")
    extra = list(_KEYWORDS.get(name, ()))
    if name in _TAKES_AXIS and scope.numpy:
        axes = ["axis=0", "axis=1", "axis=-1"]
        extra += ["axis=(-2, -1)", *axes, "keepdims=True", *(f"{axis}, keepdims=True" for axis in axes)]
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


def main_argument(call: ast.Call, scope: Scope) -> ast.expr | None:
    """What the call works on: `x` in `x.sum()`, in `np.sum(x)` and in `np.maximum(0, x)`."""
    if isinstance(call.func, ast.Attribute) and names.root(call.func) not in {*scope.parsed.modules, "self"}:
        return call.func.value
    if isinstance(call.func, ast.Attribute) and isinstance(call.func.value, ast.Call | ast.Subscript):
        return call.func.value
    return next((each for each in call.args if not isinstance(each, ast.Constant | ast.Starred)), None)


def with_part(node: ast.expr, part: ast.expr, text: str, scope: Scope) -> str:
    (start, end), (part_start, part_end) = scope.parsed.span(node), scope.parsed.span(part)
    return scope.parsed.code[start:part_start] + text + scope.parsed.code[part_end:end]


def swapped(items: list[str], first: int, second: int) -> list[str]:
    result = list(items)
    result[first], result[second] = items[second], items[first]
    return result
