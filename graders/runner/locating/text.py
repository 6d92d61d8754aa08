"""A program's text together with its syntax tree."""

import ast
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from graders.runner import magics
from graders.syntax import names, slicing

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
_ATOMS = (ast.Name, ast.Call, ast.Attribute, ast.Subscript, ast.List, ast.Dict, ast.Set, *names.COMPREHENSIONS)
_NOT_EVALUATED = ("annotation", "returns", "decorator_list", "pattern", "type_params")


class ParsedCode:
    def __init__(self, code: str, tree: ast.Module | None = None) -> None:
        self.code = code
        self.tree = tree or ast.parse(code)
        self.lines = code.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.modules = names.binds(*(node for node in ast.walk(self.tree) if isinstance(node, names.IMPORTS)))

    def span(self, node: Any) -> tuple[int, int]:
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno, node.end_col_offset)

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1]

    def start_of_lines(self, statement: ast.stmt) -> int:
        """The offset of a statement's first line, counting its decorators."""
        return self.line_start(min(each.lineno for each in (statement, *getattr(statement, "decorator_list", []))))

    def text(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.code[start:end]

    def operand(self, node: ast.AST) -> str:
        """The expression's text, in brackets unless it can stand beside any operator."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        # The syntax tree counts columns in bytes.
        return self._line_starts[line - 1] + (column if text.isascii() else len(text.encode()[:column].decode()))


def graded_code(source: str, entrypoints: tuple[str, ...]) -> str:
    """The source with blanks for the top-level statements that the entrypoints do not need, so offsets stay."""
    lines = zip(magics.compile_pasted(source, entrypoints)[1].split("\n"), source.split("\n"), strict=True)
    # A short command in a block is blanked by a `pass` that is longer than it, and offsets must stay.
    source = "\n".join(
        line.ljust(len(old)) if len(line) <= len(old) else line.replace("pass", "0").ljust(len(old))
        for line, old in lines
    )
    parsed = ParsedCode(source)
    # An edit may need NumPy where the program, as it is, does not.
    needed = set(slicing.positions_needed({*entrypoints, "np"}, parsed.tree.body))
    kept_lines = {parsed.tree.body[index].lineno for index in needed}
    code = source
    for index, statement in enumerate(parsed.tree.body):
        is_setting = isinstance(statement, ast.Expr) and names.called(statement.value).startswith("set")
        is_future = getattr(statement, "module", "") == "__future__"
        if index not in needed and statement.lineno not in kept_lines and not is_setting and not is_future:
            start, end = parsed.start_of_lines(statement), parsed.line_start((statement.end_lineno or 0) + 1)
            code = code[:start] + re.sub(r"[^\n]", " ", code[start:end]) + code[end:]
    return code


def statements(node: ast.AST, function: ast.AST | None = None) -> Iterator[tuple[ast.stmt, ast.AST | None]]:
    """Every statement in the order of the text, with the function that it is in."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child, function
        if not isinstance(child, ast.expr):
            yield from statements(child, child if isinstance(child, names.FUNCTIONS) else function)


def expressions(node: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    """The expressions of one statement, outermost first, each with its parent. Blocks inside it are left out."""
    if isinstance(node, ast.JoinedStr | ast.Raise | ast.Assert) or (
        isinstance(node, ast.Expr) and _is_prose(node.value)
    ):
        return
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and not isinstance(child, ast.stmt) and field not in _NOT_EVALUATED:
                if isinstance(child, ast.expr):
                    yield child, node
                yield from expressions(child)


def is_value(node: ast.expr, parent: ast.AST, modules: set[str]) -> bool:
    """Whether the expression gives data: it is not a target, a slice, a module or the function of a call."""
    if (
        isinstance(node, ast.Slice | ast.Starred | ast.Lambda | ast.GeneratorExp)
        or getattr(parent, "func", None) is node
    ):
        return False
    if isinstance(node, ast.Tuple) and any(isinstance(each, ast.Slice | ast.Starred) for each in node.elts):
        return False
    inner = node
    while isinstance(inner, ast.Attribute):
        inner = inner.value
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and getattr(inner, "id", "") not in modules


def _is_prose(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) or names.called(node) in ("print", "display")
