"""Separates a value from how a test presents it, so that a right answer in another container or precision passes."""

import ast

from app.authoring.importing.assertions import Tolerance
from app.authoring.importing.syntax import argument, expression
from graders.syntax import called

_FIXED_POINT = "f"


def half_unit(places: int) -> float:
    return float(f"5e{-places - 1}")


def loosest(*tolerances: Tolerance) -> Tolerance:
    keys = sorted({key for each in tolerances for key in each}, reverse=True)
    return {key: max(each.get(key, 0) for each in tolerances) for key in keys}


class Unwrapper:
    """Takes rounding and formatting off expressions, and gathers the tolerance that they stood for."""

    def __init__(self) -> None:
        self.tolerance: Tolerance = {}

    def values(self, node: ast.expr) -> list[ast.expr]:
        """The values that one argument of `print` shows."""
        if not isinstance(node, ast.JoinedStr):
            return [self.value(node)]
        fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        for field in fields:
            match field.format_spec:
                case ast.JoinedStr([ast.Constant(str() as layout)]) if layout.endswith(_FIXED_POINT):
                    places = layout.partition(".")[2].removesuffix(_FIXED_POINT)
                    if places.isdecimal():
                        self._allow(int(places))
        return [self.value(field.value) for field in fields]

    def value(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.Call(ast.Attribute(inner, "tolist"), []) | ast.Call(ast.Name("float"), [inner]):
                return self.value(inner)
            case ast.Call() if rounding := rounded(node):
                self._allow(rounding[1])
                return self.value(rounding[0])
            case ast.Attribute(inner, "shape"):
                return expression("np.shape({})", inner)
            case ast.Tuple(items) | ast.List(items):
                return type(node)([self.value(item) for item in items], ast.Load())
            case ast.ListComp(item, loops):
                return ast.ListComp(self.value(item), loops)
            case ast.DictComp(key, item, loops):
                return ast.DictComp(key, self.value(item), loops)
        return node

    def _allow(self, places: int) -> None:
        self.tolerance = loosest(self.tolerance, {"atol": half_unit(places)})


def rounded(node: ast.AST) -> tuple[ast.expr, int] | None:
    """What a rounding call rounds, and to how many places, where that is a number above zero."""
    if not isinstance(node, ast.Call) or called(node) not in ("round", "around"):
        return None
    owner = getattr(node.func, "value", None)
    is_method = owner is not None and getattr(owner, "id", "") not in ("np", "numpy")
    value = owner if is_method else argument(node, 0)
    match argument(node, 0 if is_method else 1, "ndigits", "decimals"):
        case ast.Constant(int() as places) if value is not None and places > 0:
            return value, places
    return None
