"""Recognises the many ways in which a test says that two values are equal, or that a call raises."""

import ast
from dataclasses import dataclass, field

from app.authoring.importing.questions import Unconvertible
from app.authoring.importing.syntax import argument, expression, fill
from graders.syntax import called, reads

Tolerance = dict[str, float]

_EXACT = {
    *("array_equal", "array_equiv", "assert_array_equal", "assert_equal", "assert_equals", "eq_"),
    *("assertEqual", "assertListEqual", "assertTupleEqual", "assertDictEqual", "assertSetEqual"),
    *("assert_list_equal", "assert_tuple_equal", "assert_dict_equal", "assert_set_equal"),
}
# Each function's default rtol and atol.
_CLOSE = {"allclose": (1e-5, 1e-8), "isclose": (1e-5, 1e-8), "assert_allclose": (1e-7, 0.0)}
_PLACES = {"assert_almost_equal": 7, "assert_array_almost_equal": 6, "assertAlmostEqual": 7}
_CONDITIONS = {
    **dict.fromkeys(("assert_true", "assertTrue", "ok_", "assert_"), "{}"),
    **dict.fromkeys(("assert_false", "assertFalse"), "not ({})"),
    **dict.fromkeys(("assert_in", "assertIn"), "({}) in ({})"),
    **dict.fromkeys(("assert_less", "assertLess"), "({}) < ({})"),
    **dict.fromkeys(("assert_greater", "assertGreater"), "({}) > ({})"),
    **dict.fromkeys(("assert_not_equal", "assertNotEqual"), "({}) != ({})"),
    **dict.fromkeys(("assert_is_instance", "assertIsInstance"), "isinstance({}, {})"),
}
_RAISES = ("raises", "assert_raises", "assertRaises", "assertRaisesRegex")
_NOISE = 1e-9


@dataclass(frozen=True)
class Equality:
    left: ast.expr
    right: ast.expr
    tolerance: Tolerance = field(default_factory=dict)


def claim_of(statement: ast.AST) -> ast.expr | None:
    """What the statement asserts, if it is an assertion."""
    if isinstance(statement, ast.Assert):
        return statement.test
    if isinstance(statement, ast.If) and not statement.orelse and isinstance(statement.body[-1], ast.Raise):
        return expression("not ({})", statement.test)
    if isinstance(statement, ast.Expr) and isinstance(call := statement.value, ast.Call):
        name = called(call)
        if name in _CONDITIONS and len(call.args) >= _CONDITIONS[name].count("{}"):
            return expression(_CONDITIONS[name], *call.args)
        if (name.startswith("assert") and name not in _RAISES) or name == "eq_":
            return call
    return None


def has_assertion(node: ast.AST) -> bool:
    return any(claim_of(each) or called(each) in _RAISES or isinstance(each, ast.Raise) for each in ast.walk(node))


def equality(claim: ast.expr) -> Equality | None:
    """The claim as two sides and a tolerance. None if it is no equality, or its tolerance is computed."""
    try:
        return _equality(claim)
    except Unconvertible:
        if called(claim).startswith("assert"):
            raise
        return None


def is_equality(claim: ast.expr) -> bool:
    return isinstance(claim, ast.Call) and called(claim) in {*_EXACT, *_CLOSE, *_PLACES}


def jumps(node: ast.AST) -> bool:
    """Whether code inside it may be passed over, by `break`, `continue` or `return`."""
    return any(isinstance(each, ast.Break | ast.Continue | ast.Return) for each in ast.walk(node))


def _equality(claim: ast.expr) -> Equality | None:
    match claim:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [ast.Constant(True)]) if found := equality(left):
            return found
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
            for value, other in ((left, right), (right, left)):
                if isinstance(other, ast.Call) and called(other) == "approx" and other.args:
                    limits = _limits(argument(other, 1, "rel"), argument(other, 2, "abs"), 1e-6, 1e-12)
                    return Equality(value, other.args[0], limits)
            return Equality(left, right)
        case ast.UnaryOp(ast.Not(), ast.Compare(left, [ast.NotEq()], [right])):
            return Equality(left, right)
        case ast.Compare(distance, [ast.Lt() | ast.LtE()], [ast.Constant(float() | int() as bound)]):
            return _within(distance, bound)
        case ast.Call(ast.Attribute(inner, "all"), []):
            return equality(inner)
        case ast.Call(args=[inner]) if called(claim) in ("all", "bool"):
            return equality(inner)
        case ast.Call(args=[left, right, *_]):
            return _by_function(claim, left, right)
    return None


def raising(statement: ast.stmt) -> list[ast.stmt] | None:
    """For a statement that demands an exception, code that sets `raised` to whether there was one."""
    match statement:
        case ast.With([ast.withitem(ast.Call(args=[error, *_]) as call)], body) if called(call) in _RAISES:
            return _attempt(body, error)
        case ast.Expr(ast.Call(args=[error, function, *arguments]) as call) if called(call) in _RAISES:
            return _attempt([ast.Expr(ast.Call(function, arguments, call.keywords))], error)
        case ast.Try(body, [handler, *_], orelse) if not has_assertion(handler):
            if orelse and always_fails(orelse[-1]):
                return _attempt(body, handler.type)
            if len(body) > 1 and always_fails(body[-1]):
                return _attempt(body[:-1], handler.type)
    return None


def always_fails(statement: ast.stmt) -> bool:
    claim = claim_of(statement)
    return isinstance(statement, ast.Raise) or (isinstance(claim, ast.Constant) and not claim.value)


def _attempt(body: list[ast.stmt], error: ast.expr | None) -> list[ast.stmt]:
    handler = ast.ExceptHandler(error or ast.Name("Exception", ast.Load()), None, fill("raised = True"))
    return [*fill("raised = False"), ast.Try(body, [handler], [], [])]


def _by_function(call: ast.Call, left: ast.expr, right: ast.expr) -> Equality | None:
    name = called(call)
    if name in _EXACT:
        return Equality(left, right)
    if name in _CLOSE:
        defaults = (1e-9, 0.0) if "math" in reads(call.func) else _CLOSE[name]
        limits = _limits(argument(call, 2, "rtol", "rel_tol"), argument(call, 3, "atol", "abs_tol"), *defaults)
        return Equality(left, right, limits)
    if name in _PLACES:
        places = _number(argument(call, 2, "decimal", "places"), _PLACES[name])
        # unittest rounds the difference; NumPy allows one and a half units.
        is_unittest = name == "assertAlmostEqual" or any(each.arg == "places" for each in call.keywords)
        delta = _number(argument(call, 4, "delta"), float(f"{0.5 if is_unittest else 1.5}e{-int(places)}"))
        return Equality(left, right, {"atol": delta})
    return None


def _within(distance: ast.expr, bound: float) -> Equality | None:
    """Reads `abs(a - b) < bound`, with or without a norm or a maximum around it."""
    is_distance = False
    while isinstance(distance, ast.Call) and called(distance) in ("abs", "fabs", "absolute", "norm", "max", "amax"):
        is_distance |= called(distance) not in ("max", "amax")
        distance = distance.args[0] if distance.args else getattr(distance.func, "value", distance.func)
    if is_distance and isinstance(distance, ast.BinOp) and isinstance(distance.op, ast.Sub):
        return Equality(distance.left, distance.right, {"atol": bound})
    return None


def _limits(rtol: ast.expr | None, atol: ast.expr | None, default_rtol: float, default_atol: float) -> Tolerance:
    # With no absolute tolerance, float noise around zero would fail a right answer.
    return {"rtol": _number(rtol, default_rtol), "atol": _number(atol, default_atol) or _NOISE}


def _number(node: ast.expr | None, default: float) -> float:
    match node:
        case None:
            return default
        case ast.Constant(int() | float() as value) if value < 1e100:
            return value
        case ast.BinOp(ast.Constant(10), ast.Pow(), ast.UnaryOp(ast.USub(), ast.Constant(int() as power))):
            return float(f"1e-{power}")
    raise Unconvertible(f"its tolerance, `{ast.unparse(node)}`, is not a plain number")


def as_condition(claim: ast.expr) -> ast.expr:
    """The assertion as a plain condition, since assertion functions return None and may not be installed."""
    if not called(claim).startswith(("assert", "eq_")):
        return claim
    found = equality(claim)
    if found is None:
        raise Unconvertible(f"`{called(claim)}` is not an assertion that the importer knows")
    limits = "".join(f", {key}={value}" for key, value in found.tolerance.items())
    return expression(
        f"np.allclose({{}}, {{}}{limits})" if limits else "np.array_equal({}, {})", found.left, found.right
    )
