"""Follows the shapes that meet at each operator, to find those that do not fit or that broadcast by accident."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from types import FrameType
from typing import Any, Literal

from graders.runner.locating.instrumenting import Instrumented
from graders.runner.locating.text import ParsedCode, expressions, statements
from graders.runner.protocol import PROGRAM_FILE
from graders.runner.watching.records import MOST_AXES, MOST_OPERATIONS, SHAPE_ERROR, Operation, Rule, Span
from graders.runner.watching.snapshots import is_array, shape_of
from graders.syntax import names

_Shape = tuple[int, ...]
_PRODUCTS = ("dot", "matmul")
_ELEMENTWISE = ("add", "subtract", "multiply", "divide", "power", "maximum", "minimum")
# From the end of a left operand, past brackets and comments.
_SYMBOL = re.compile(r"(?:[\s)\\]|#.*)*([-+*/@%&|^<>=!]{0,3}?=|\*\*|//|<<|>>|.)")


@dataclass
class _Operator:
    node: Any
    rule: Rule
    left: ast.expr
    right: ast.expr
    function: ast.AST


class OperatorWatcher:
    def __init__(self, program: Instrumented, parsed: ParsedCode) -> None:
        self._parsed = parsed
        self._sites = {node: site for site, (node, _) in enumerate(program.nodes)}
        self._operators = [each for each in self._find_operators() if each.right in self._sites]
        self._by_right_operand = {self._sites[each.right]: each for each in self._operators}
        lefts = (self._sites[each.left] for each in self._operators if each.left in self._sites)
        self.operands = {*lefts, *self._by_right_operand}
        # Each operand's last shape, and whether it was an array. By frame too, as the other operand may recurse.
        self._seen: dict[tuple[int, int | None], tuple[_Shape | None, bool]] = {}
        self._broadcasts: dict[ast.AST, Operation | None] = {}

    def record(self, site: int, value: object, frame: FrameType) -> None:
        right, right_is_array = self._seen[id(frame), site] = shape_of(value), is_array(value)
        operator = self._by_right_operand.get(site) if right and right[0] > 1 else None
        if right and operator and operator.rule == "elementwise" and operator.node not in self._broadcasts:
            left, left_is_array = self._last_seen(operator.left, frame)
            if left and {left, right} == {(right[0], 1), (right[0],)} and (left_is_array or right_is_array):
                is_meant = _asks_for_column(operator.left if len(left) == 2 else operator.right, operator.function)
                found = None if is_meant else self._operation("column_with_vector", operator, left, right)
                self._broadcasts[operator.node] = found

    def finish(self, error: BaseException | None) -> list[Operation]:
        """The operation that raised the error, if its shapes did not fit, and then the broadcasts."""
        found = [self._mismatch(error) if error else None, *self._broadcasts.values()]
        return [each for each in found if each][:MOST_OPERATIONS]

    def _mismatch(self, error: BaseException) -> Operation | None:
        if type(error) not in (ValueError, RuntimeError) or not SHAPE_ERROR.search(str(error)):
            return None
        entry, innermost = error.__traceback__, None
        while entry is not None:
            innermost = entry if entry.tb_frame.f_code.co_filename == PROGRAM_FILE else innermost
            entry = entry.tb_next
        if innermost is None:
            return None
        frame = innermost.tb_frame
        place = next(islice(frame.f_code.co_positions(), innermost.tb_lasti // 2, None))
        for operator in self._operators:
            node = operator.node
            if place == (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset):
                is_target = isinstance(node, ast.AugAssign)
                left = _shape_of_target(node.target, frame) if is_target else self._last_seen(operator.left, frame)[0]
                right = self._last_seen(operator.right, frame)[0]
                if left is not None and right is not None and max(len(left), len(right)) <= MOST_AXES:
                    return self._operation("mismatch", operator, left, right)
        return None

    def _last_seen(self, operand: ast.expr, frame: FrameType) -> tuple[_Shape | None, bool]:
        return self._seen.get((id(frame), self._sites.get(operand)), (None, False))

    def _find_operators(self) -> Iterator[_Operator]:
        for statement, function in statements(self._parsed.tree):
            for node in (statement, *(each for each, _ in expressions(statement))):
                if function and (parts := self._parts_of(node)):
                    yield _Operator(node, *parts, function)

    def _parts_of(self, node: ast.AST) -> tuple[Rule, ast.expr, ast.expr] | None:
        match node:
            case ast.BinOp(left, ast.MatMult(), right) | ast.AugAssign(left, ast.MatMult(), right):
                return "product", left, right
            case ast.Compare(_, [ast.In() | ast.NotIn() | ast.Is() | ast.IsNot()]):
                return None
            case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
                return "elementwise", left, right
            case ast.AugAssign(left, _, right):
                return "in_place", left, right
            case ast.Call(ast.Attribute(left, "dot"), [right]):
                return "product", left, right
            case ast.Call(callee, [left, right]) if names.root(callee) in self._parsed.modules:
                is_direct = isinstance(getattr(callee, "value", callee), ast.Name)
                if is_direct and names.called(node) in (*_PRODUCTS, *_ELEMENTWISE):
                    return "product" if names.called(node) in _PRODUCTS else "elementwise", left, right
        return None

    def _operation(
        self, kind: Literal["mismatch", "column_with_vector"], operator: _Operator, left: _Shape, right: _Shape
    ) -> Operation:
        span = self._parsed.span
        if isinstance(operator.node, ast.Call):
            end = span(operator.node.func)[1]
            symbol = end - len(names.called(operator.node)), end
        else:
            found = _SYMBOL.match(self._parsed.code, span(operator.left)[1])
            symbol = found.span(1) if found else span(operator.node)
        places = (self._span(*each) for each in (symbol, span(operator.left), span(operator.right)))
        return Operation(kind, operator.rule, next(places), next(places), next(places), list(left), list(right))

    def _span(self, start: int, end: int) -> Span:
        code = self._parsed.code
        first, last = ((code.count("\n", 0, at) + 1, at - code.rfind("\n", 0, at)) for at in (start, end))
        return (*first, *last)


def _shape_of_target(target: ast.expr, frame: FrameType) -> _Shape | None:
    """Reads the left side of `+=` again, since no hook can go round it."""
    if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target)):
        return None
    try:
        return shape_of(eval(ast.unparse(target), frame.f_globals, frame.f_locals))
    except Exception:
        return None


def _asks_for_column(node: ast.AST, function: ast.AST | None, *, is_inline: bool = True) -> bool:
    """Whether the code made this a column in order to pair every element with every other, as `a[:, None]` does.

    A `reshape` counts only beside the operator: `y = y.reshape(-1, 1)` further up is how the accident often starts.
    """
    match node:
        case ast.Subscript(_, index):
            return bool(re.search(r"\b(None|newaxis)\b", ast.unparse(index)))
        case ast.Name(name) if function:
            assignments = (each for each in ast.walk(function) if isinstance(each, ast.Assign))
            values = (each.value for each in assignments if name in names.binds(each))
            return any(_asks_for_column(value, None, is_inline=False) for value in values)
        case ast.Call() if names.called(node) in ("expand_dims", "reshape"):
            return is_inline or names.called(node) == "expand_dims"
        case ast.BinOp(_, ast.MatMult(), _):
            return False
        case ast.Call(_, arguments) if len(arguments) > 1 or names.called(node) in _PRODUCTS:
            return False  # Unlike `np.exp(column)`, it may have made a column of its own.
    return any(_asks_for_column(part, function, is_inline=is_inline) for part in ast.iter_child_nodes(node))
