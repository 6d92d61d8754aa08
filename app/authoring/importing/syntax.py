"""Reads imported Python without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable
from contextlib import suppress

from app.authoring.importing.questions import Unconvertible
from graders import limits
from graders.syntax import DEFINITIONS, binds, parse_module


def parse(code: str, what: str = "it") -> list[ast.stmt]:
    if len(code) > limits.CODE_BYTES:
        raise Unconvertible(f"{what} is longer than {limits.CODE_BYTES // limits.KIB} KB")
    try:
        with warnings.catch_warnings(action="ignore"):
            return parse_module(code).body
    except SyntaxError as error:
        raise Unconvertible(f"{what} is not valid Python: {error.msg} (line {error.lineno or 1})") from None
    except (ValueError, RecursionError, MemoryError):
        raise Unconvertible(f"{what} is nested too deeply, or holds characters that Python refuses") from None


def module(code: str) -> list[ast.stmt]:
    """The statements of a file or a cell of any length, or none if it is not valid Python."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
        return parse_module(code).body
    return []


def is_python(code: str) -> bool:
    try:
        parse(code)
    except Unconvertible:
        return False
    return True


def fill(template: str, *parts: ast.AST) -> list[ast.stmt]:
    return parse(template.format(*map(ast.unparse, parts)))


def expression(template: str, *parts: ast.AST) -> ast.expr:
    (statement,) = fill(template, *parts)
    assert isinstance(statement, ast.Expr)
    return statement.value


def text_of(statements: Iterable[ast.stmt]) -> str:
    return "".join(f"{ast.unparse(statement)}\n" for statement in statements)


def argument(call: ast.Call, position: int, *names: str) -> ast.expr | None:
    named = (keyword.value for keyword in call.keywords if keyword.arg in names)
    return call.args[position] if position < len(call.args) else next(named, None)


def defined(statements: Iterable[ast.stmt]) -> list[str]:
    """The functions and classes, in order."""
    names = (
        name
        for each in statements
        if isinstance(each, DEFINITIONS) or (isinstance(each, ast.Assign) and isinstance(each.value, ast.Lambda))
        for name in sorted(binds(each))
    )
    return list(dict.fromkeys(names))


def without_main_guard(statement: ast.stmt) -> list[ast.stmt]:
    if isinstance(statement, ast.If) and ast.unparse(statement.test) == "__name__ == '__main__'":
        return statement.body
    return [statement]


def packages(statements: Iterable[ast.stmt]) -> set[str]:
    """What the code imports besides NumPy and the standard library."""
    modules = []
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules} - sys.stdlib_module_names - {"numpy"}


def tidy(code: str) -> str:
    """The code indented with spaces and with NumPy imported, as the editor here expects."""
    code = re.sub(r"\A\s*\n", "", code.replace("\r\n", "\n")).rstrip() + "\n"
    spaced = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), code)
    if is_python(spaced) or not is_python(code):
        code = spaced
    if re.search(r"\bnp\.", code) and not re.search(r"\bnumpy as np\b", code):
        future = re.match(r"(from __future__ .*\n)*", code)
        assert future is not None
        rest = code[future.end() :]
        gap = "" if rest.startswith(("import ", "from ", "\n")) else "\n"
        code = f"{future[0]}import numpy as np\n{gap}{rest}"
    return code
