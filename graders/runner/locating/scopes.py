"""What an edit inside a function has to work with."""

import ast
from functools import cached_property

from graders.runner.locating.text import ParsedCode, expressions, is_value, statements
from graders.syntax import names

_MOST_VARIABLES = 24
_MOST_PHRASES = 24
_LONGEST_PHRASE = 30


class Scope:
    def __init__(self, parsed: ParsedCode, function: ast.AST | None) -> None:
        self.parsed = parsed
        self.function = function
        aliases = (node for node in ast.walk(parsed.tree) if isinstance(node, ast.alias) and node.name == "numpy")
        # What the program calls NumPy; empty if it does not import it.
        self.numpy = next((alias.asname or alias.name for alias in aliases), "")
        self.parameters = [
            node.arg for node in ast.walk(getattr(function, "args", ast.Pass())) if isinstance(node, ast.arg)
        ]
        self._bound_at: dict[str, int] = dict.fromkeys(self.parameters, 0)
        enclosing = dict(statements(parsed.tree))
        outermost = function
        while isinstance(outermost, ast.stmt) and enclosing.get(outermost):
            outermost = enclosing[outermost]
        for node in ast.walk(outermost or ast.Pass()):
            if isinstance(node, ast.arg):
                self._bound_at.setdefault(node.arg, 0)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._bound_at[node.id] = min(node.lineno, self._bound_at.get(node.id, node.lineno))
        if self._bound_at.pop("self", None) is not None:
            stored = (node for node in ast.walk(parsed.tree) if isinstance(node, ast.Attribute))
            self._bound_at |= {f"self.{node.attr}": 0 for node in stored if isinstance(node.ctx, ast.Store)}
        self._bound_at.pop("_", None)
        functions = [node for node in parsed.tree.body if isinstance(node, names.FUNCTIONS)]
        self.functions = [node.name for node in functions]
        # The other functions that can be called on one value.
        self.helpers = [
            node.name
            for node in functions
            if node is not outermost and len(node.args.args) - len(node.args.defaults) == 1
        ]

    @cached_property
    def phrases(self) -> list[str]:
        """The function's own short expressions, such as `w[j]` or `len(y)`, the shortest first."""
        found = {
            self.parsed.operand(node)
            for statement, _ in statements(self.function or ast.Pass())
            for node, parent in expressions(statement)
            if isinstance(node, ast.Subscript | ast.Call | ast.BinOp | ast.Compare | ast.Attribute)
            and is_value(node, parent, self.parsed.modules)
        }
        short = (each for each in found - set(self._bound_at) if len(each) <= _LONGEST_PHRASE)
        return sorted(short, key=lambda each: (len(each), each))[:_MOST_PHRASES]

    def variables(self, line: int) -> list[str]:
        """Those that have a value by this line, the latest first."""
        known = [name for name, bound_at in self._bound_at.items() if bound_at <= line]
        return sorted(known, key=lambda name: -self._bound_at[name])[:_MOST_VARIABLES]
