"""Turns code and the output that it must give, as in a doctest, into code that asserts it."""

import ast
import re
import textwrap
from collections.abc import Iterable

from app.authoring.importing import assertions, syntax
from app.authoring.importing.notebooks.worksheet import AS_SOLUTION, as_python
from graders.notebooks.reading import Cell
from graders.syntax import DEFINITIONS, called, mentions

# These give a truth value and nothing else, whatever they are given.
_CONDITIONS = {
    *("all", "any", "allclose", "isclose", "array_equal", "equals", "isinstance", "hasattr", "callable", "bool"),
    *("issubset", "issuperset", "startswith", "endswith"),
}
_CAPTURE = """\
from contextlib import redirect_stdout
from io import StringIO
with redirect_stdout(StringIO()) as printed:
"""


def printers(cells: Iterable[Cell]) -> set[str]:
    """`print`, and the notebook's functions and classes that use it."""
    found = {"print"}
    for code in (as_python(cell.source) for cell in cells if cell.is_code):
        for statement in syntax.module(code):
            if isinstance(statement, DEFINITIONS) and mentions(statement) & found:
                found.add(statement.name)
    return found


def expecting(code: str, output: str, printing: set[str]) -> str:
    """The code, asserting that it shows the output. Where none was saved, it must show what the solution does."""
    if not (statements := syntax.module(code)):
        return code
    *earlier, last = statements
    output = output.strip()
    if raised := re.match(r"(?s)Traceback .*\n(\w+)[^\n]*\Z", output):
        body = textwrap.indent(syntax.text_of(statements), "    ")
        return f"from unittest import TestCase\nwith TestCase().assertRaises({raised[1]}):\n{body}"
    value = last.value if isinstance(last, ast.Expr) and not assertions.has_assertion(last) else None
    if value and _is_condition(value) and (truth := re.fullmatch(r"(?:np\.)?(True|False)_?|", output)):
        claim = ast.UnaryOp(ast.Not(), value) if truth[1] == "False" else value
        return syntax.text_of([*earlier, ast.Assert(claim, None)])
    if output and mentions(*statements) & printing:
        if value and called(value) != "print":
            statements = [*earlier, *syntax.fill("if (last := ({})) is not None:\n    print(repr(last))", value)]
        body = textwrap.indent(syntax.text_of(statements), "    ")
        return f"{_CAPTURE}{body}assert {AS_SOLUTION}(printed.getvalue(), {output!r})\n"
    if value is None or called(value) == "print":
        return code
    return f"{syntax.text_of(earlier)}assert {AS_SOLUTION}(repr(({ast.unparse(value)})), {output!r})\n"


def _is_condition(node: ast.expr) -> bool:
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
        case ast.BoolOp(_, operands):
            return all(map(_is_condition, operands))
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr(), right):
            return _is_condition(left) and _is_condition(right)
    return called(node) in _CONDITIONS
