"""The slips that are particular to pandas and PyTorch."""

import ast
from collections.abc import Iterator

from graders.runner.code_records import Slip, ValueKind
from graders.runner.locating.scopes import Scope
from graders.syntax import names

# Methods, and values of an option, that are taken for one another.
_CONFUSED = [
    group.split()
    for group in (
        "loc iloc",
        "idxmax idxmin max min",
        "nlargest nsmallest",
        "head tail",
        "first last",
        "ffill bfill",
        "isna notna",
        "sort_values sort_index",
        "nunique count size sum",
        "agg transform",
        "diff pct_change shift",
        "cummax cummin cumsum",
        "softmax log_softmax sigmoid",
        "unsqueeze squeeze",
    )
]
_OPTIONS = [group.split() for group in ("inner left right outer", "first last", "mean sum median max min count size")]
_KEYWORDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("sort_values", "sort_index", "rank"), ("ascending=False",)),
    **dict.fromkeys(("merge", "join"), ("how='left'", "how='inner'", "how='outer'")),
    "reset_index": ("drop=True",),
    "groupby": ("as_index=False", "dropna=False", "sort=False"),
    "value_counts": ("normalize=True", "dropna=False"),
    "drop_duplicates": ("keep='last'",),
    "concat": ("axis=1", "ignore_index=True"),
    "drop": ("axis=1",),
    "rolling": ("min_periods=1", "center=True"),
    "cut": ("right=False", "include_lowest=True"),
}
_REDUCTIONS = frozenset({"sum", "mean", "max", "min", "std", "var", "argmax", "norm", "logsumexp", "cat", "stack"})
_DIMENSIONS = ("dim=0", "dim=1", "dim=-1", "keepdim=True", "dim=-1, keepdim=True")
_STEPS = (
    *("reset_index(drop=True)", "reset_index()", "sort_index()", "sort_values()", "sort_values(ascending=False)"),
    *("dropna()", "fillna(0)", "drop_duplicates()", "to_frame()"),
)


def replacements(node: ast.expr, scope: Scope) -> Iterator[tuple[str, Slip]]:
    """Another method, column or option, or an option that is missing. Only code that may use the libraries has any."""
    parsed = scope.parsed
    if scope.numpy and "pandas" not in parsed.code and "torch" not in parsed.code:
        return
    match node:
        case ast.Attribute(owner, name):
            others = (other for group in _CONFUSED if name in group for other in group if other != name)
            yield from ((f"{parsed.operand(owner)}.{other}", "function") for other in others)
        case ast.Constant(str(text)):
            options = [other for group in _OPTIONS if text in group for other in group]
            yield from ((repr(other), "argument") for other in options or _strings_in(scope) if other != text)
        case ast.Call(ast.Attribute()):
            name, given = names.called(node), [parsed.text(each) for each in (*node.args, *node.keywords)]
            extra = _DIMENSIONS if name in _REDUCTIONS and "torch" in parsed.code else _KEYWORDS.get(name, ())
            for keyword in extra:
                if all(f"{each.arg}=" not in keyword for each in node.keywords):
                    slip: Slip = "axis" if keyword.startswith(("axis", "dim")) else "argument"
                    yield f"{parsed.text(node.func)}({', '.join([*given, keyword])})", slip


def missing_steps(text: str) -> Iterator[tuple[str, Slip, tuple[ValueKind, ...]]]:
    """What a DataFrame or Series may have needed next."""
    return ((f"{text}.{step}", "missing_step", ("table",)) for step in _STEPS)


def _strings_in(scope: Scope) -> list[str]:
    """The function's short strings, which are mostly the names of columns."""
    constants = (node.value for node in ast.walk(scope.function or ast.Pass()) if isinstance(node, ast.Constant))
    return list(dict.fromkeys(each for each in constants if isinstance(each, str) and 0 < len(each) < 30))[:12]
