"""Reads imported Python without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable

from app.authoring.importing.questions import Unconvertible
from graders import limits

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def parse(code: str, what: str = "it") -> list[ast.stmt]:
    if len(code) > limits.CODE_BYTES:
        raise Unconvertible(f"{what} is longer than {limits.CODE_BYTES // limits.KIB} KB")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(code).body
    except SyntaxError as error:
        raise Unconvertible(f"{what} is not valid Python: {error.msg} (line {error.lineno or 1})") from None
    except (ValueError, RecursionError, MemoryError):
        raise Unconvertible(f"{what} is nested too deeply, or holds characters that Python refuses") from None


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


def called(node: ast.AST) -> str:
    """The last part of the name of the function that the node calls, if it is a call."""
    return str(getattr(node.func, "id", getattr(node.func, "attr", ""))) if isinstance(node, ast.Call) else ""


def argument(call: ast.Call, position: int, *names: str) -> ast.expr | None:
    named = (keyword.value for keyword in call.keywords if keyword.arg in names)
    return call.args[position] if position < len(call.args) else next(named, None)


def reads(*nodes: ast.AST) -> set[str]:
    """The names that the code takes from around it."""
    found: set[str] = set()
    for node in nodes:
        inner = reads(*ast.iter_child_nodes(node))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            inner.add(node.id)
        elif isinstance(node, ast.AugAssign):
            inner |= binds(node.target)
        elif isinstance(node, _COMPREHENSIONS):
            inner = inner - binds(*(each.target for each in node.generators)) | reads(node.generators[0].iter)
        elif isinstance(node, ast.FunctionDef | ast.Lambda):
            own = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
            if isinstance(node, ast.FunctionDef):
                shared = {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}
                own |= binds(*node.body) - shared
            inner = inner - own | reads(node.args)
        found |= inner
    return found


def binds(*nodes: ast.AST) -> set[str]:
    """The names that the code gives a value to in its own scope."""
    found: set[str] = set()
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            found.add(node.name)
        elif isinstance(node, ast.alias):
            found.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
            found |= binds(*ast.iter_child_nodes(node))
    return found


def defined(statements: Iterable[ast.stmt]) -> list[str]:
    """The functions and classes, in order."""
    names = (
        name
        for each in statements
        if isinstance(each, DEFINITIONS) or (isinstance(each, ast.Assign) and isinstance(each.value, ast.Lambda))
        for name in sorted(binds(each))
    )
    return list(dict.fromkeys(names))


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
    """Indented with spaces and with NumPy imported, as the editor here expects."""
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
