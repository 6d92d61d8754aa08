"""Reads a source's test as a plain script, whether it was a file or a notebook's cell."""

import ast
import textwrap
from collections.abc import Sequence

from app.authoring.importing import assertions, syntax
from app.authoring.importing.questions import SourceTest
from app.authoring.importing.syntax import expression
from graders.syntax import binds, called


def as_script(test: SourceTest, entrypoints: Sequence[str]) -> list[ast.stmt]:
    """The test's statements, in which all that it checks is either asserted or printed."""
    statements = _unwrapped(syntax.parse(textwrap.dedent(test.code)), entrypoints)
    if test.output is not None and statements:
        statements[-1] = _displayed(statements[-1], test.output, statements)
    return statements


def _unwrapped(statements: list[ast.stmt], entrypoints: Sequence[str]) -> list[ast.stmt]:
    """The statements without a main guard or an import of the entrypoints, which a case does not need."""
    unguarded = (each for statement in statements for each in syntax.without_main_guard(statement))
    return [each for each in unguarded if not (isinstance(each, ast.ImportFrom) and binds(each) <= set(entrypoints))]


def _displayed(last: ast.stmt, output: str, statements: list[ast.stmt]) -> ast.stmt:
    """Reads a final expression as if it were printed, or as an assertion where it must show True."""
    if not isinstance(last, ast.Expr) or assertions.claim_of(last) or assertions.raising(last):
        return last
    shown = last.value
    prints = sum(called(node) == "print" for statement in statements for node in ast.walk(statement))
    if isinstance(shown, ast.Call) and called(shown) == "print":
        if len(shown.args) != 1 or prints > 1:
            return last
        shown = shown.args[0]
    elif prints and not isinstance(shown, ast.Compare) and not assertions.equality(shown):
        return last
    is_condition = isinstance(shown, ast.Compare | ast.BoolOp) or called(shown) == "all" or assertions.equality(shown)
    if is_condition and output.strip() in ("True", "np.True_", ""):
        return ast.copy_location(ast.Assert(shown, None), last)
    return ast.copy_location(ast.Expr(expression("print({})", shown)), last)
