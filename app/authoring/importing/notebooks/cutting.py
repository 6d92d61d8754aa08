"""Cuts an expression in two: the values that come from the learner's code, and what is made of them."""

import ast
import builtins
import copy
from collections.abc import Iterable
from dataclasses import dataclass, field

from app.authoring.importing.syntax import expression
from graders.syntax import DEFINITIONS, binds, called, reads, root

# Their arguments are the answer.
COMPARING_METHODS = frozenset(
    "equals eq ne lt le gt ge equal allclose isclose isin between issubset issuperset isdisjoint startswith endswith "  # noqa: SIM905
    "compare __eq__ __contains__".split()
)
# What these give is not plain data, though what they are called on is.
_VIEWS = ("keys", "values", "items")
_ABOUT_TYPES = ("isinstance", "issubclass", "hasattr", "callable")
_ROUNDING = ("round", "around")
_LAZY = ("zip", "map", "filter", "enumerate", "reversed", "iter", "range")


class Uncuttable(Exception):
    """The learner's code is called where no value can be taken beforehand."""


@dataclass
class Cutter:
    # The names whose values come from the learner's code.
    theirs: set[str]
    # The names whose functions know no answer.
    libraries: set[str]
    # By the name that stands for it in what is left.
    values: dict[str, ast.expr] = field(default_factory=dict)

    def touches(self, node: ast.AST) -> bool:
        return bool(reads(node) & self.theirs)

    def is_theirs(self, node: ast.AST) -> bool:
        """Whether it only gets a value from the learner's code, or looks into one, and compares it with nothing."""
        match node:
            case ast.Name(name):
                return name in self.theirs
            case ast.Attribute(inner) | ast.Subscript(inner) | ast.UnaryOp(ast.USub(), inner):
                return self.is_theirs(inner)
            case ast.BinOp(left, _, right):
                return self.is_theirs(left) and self.is_theirs(right)
            case ast.Call(function) if self.is_theirs(function):
                is_view = called(node) in _VIEWS and not node.args
                return isinstance(function, ast.Name) or not (is_view or called(node) in COMPARING_METHODS)
            case ast.Call(function, [first, *others], keywords) if self.touches(first):
                if called(node) in _ABOUT_TYPES:
                    return True
                options = [*others, *(each.value for each in keywords)]
                is_library = root(function) in self.libraries or root(function) in vars(builtins)
                is_unary = called(node) not in _LAZY and (not others or called(node) in (*_ROUNDING, "getattr"))
                return is_library and is_unary and self.is_theirs(first) and not any(map(self.touches, options))
            case ast.Compare(left, [operator], [right]) if self.touches(node):
                is_identity = isinstance(operator, ast.Is | ast.IsNot) and not isinstance(
                    getattr(right, "value", 0), bool
                )
                return is_identity or _is_type(left) or _is_type(right)
        return False

    def cut(self, node: ast.AST, *, may_not_run: bool = False) -> ast.AST:
        """A copy of the code, with a name in place of each of the learner's values."""
        if not self.touches(node):
            return node
        if isinstance(node, ast.expr) and self.is_theirs(node):
            is_safe = isinstance(node, ast.Name) or not may_not_run
            return self._named(node if is_safe else expression("_attempt(lambda: {})", node))
        if isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp) and self._calls_in_loop(node):
            return self._cut_comprehension(node)
        if isinstance(node, ast.Lambda) or (isinstance(node, ast.DictComp) and self._calls_in_loop(node)):
            raise Uncuttable
        result = copy.copy(node)
        for name, child in ast.iter_fields(node):
            children = child if isinstance(child, list) else [child]
            lazily = [
                may_not_run
                or (isinstance(node, ast.BoolOp) and at > 0)
                or (isinstance(node, ast.IfExp) and name != "test")
                for at in range(len(children))
            ]
            cut = [
                self.cut(each, may_not_run=is_lazy) if isinstance(each, ast.AST) else each
                for each, is_lazy in zip(children, lazily, strict=True)
            ]
            setattr(result, name, cut if isinstance(child, list) else cut[0])
        return result

    def _named(self, value: ast.expr) -> ast.Name:
        name = f"_value_{len(self.values) + 1}"
        self.values[name] = value
        return ast.Name(name, ast.Load())

    def _calls_in_loop(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> bool:
        """Whether the learner's part of it is anywhere but in what it first goes through."""
        first = node.generators[0]
        return any(self.touches(each) for each in (*ast.iter_child_nodes(node), *first.ifs) if each is not first)

    def _cut_comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> ast.AST:
        """The learner's side makes a row of values for each item, and the rest goes through the rows."""
        inner = Cutter(self.theirs, self.libraries)
        item = inner.cut(node.elt)
        loop_names = sorted(reads(item) & binds(*(each.target for each in node.generators)))
        row = ast.Tuple([*inner.values.values(), *(ast.Name(name, ast.Load()) for name in loop_names)], ast.Load())
        rows = self._named(ast.ListComp(row, node.generators))
        target = ast.Tuple([ast.Name(name, ast.Store()) for name in (*inner.values, *loop_names)], ast.Store())
        assert isinstance(item, ast.expr)
        return type(node)(item, [ast.comprehension(target, rows, [], 0)])


def _is_type(node: ast.expr) -> bool:
    return called(node) == "type" or getattr(node, "attr", "") in ("dtype", "dtypes", "__class__", "device")


def free_names(statements: Iterable[ast.stmt]) -> set[str]:
    """The names that the statements read before they set them."""
    free: set[str] = set()
    bound: set[str] = set()
    late: set[str] = set()
    for statement in statements:
        blocks = [getattr(statement, name, []) for name in ("body", "orelse", "finalbody")]
        if isinstance(statement, DEFINITIONS):
            late |= reads(statement)
        elif any(blocks):
            blocks += [each.body for each in getattr(statement, "handlers", [])]
            inside = {each for block in blocks for each in block}
            header = [
                getattr(each, "type", None) or each for each in ast.iter_child_nodes(statement) if each not in inside
            ]
            named = binds(*header) | {each.name for each in getattr(statement, "handlers", [])}
            free |= (reads(*header) | (free_names(each for block in blocks for each in block) - named)) - bound
        else:
            free |= reads(statement) - bound
        bound |= binds(statement)
    return free | (late - bound)
