"""Finds an answer that a script works out under `if __name__ == "__main__":`, a block that is otherwise not run."""

import ast
from collections.abc import Collection

from graders.syntax import names

_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")


def opened_if_needed(statements: list[ast.stmt], variables: Collection[str]) -> list[ast.stmt]:
    """The statements, with the block's own in its place if it sets one of the variables that nothing else does."""
    blocks = [each for each in statements if isinstance(each, ast.If) and ast.unparse(each.test) in _TESTS]
    outside = [each for each in statements if each not in blocks]
    functions = [each for each in statements if isinstance(each, names.FUNCTIONS)]
    unset = set(variables) - _names_set(outside, functions)
    bodies = {block: block.body for block in blocks}
    if unset.isdisjoint(_names_set([each for body in bodies.values() for each in body], functions)):
        return statements
    return [part for each in statements for part in (bodies.get(each, [each]) if isinstance(each, ast.If) else [each])]


def _names_set(statements: list[ast.stmt], functions: list[ast.FunctionDef | ast.AsyncFunctionDef]) -> set[str]:
    """The names that the statements give a value to, themselves or through a `global` in a function that they use."""
    running = [each for each in statements if not isinstance(each, names.FUNCTIONS) and not _is_placeholder(each)]
    found, used = names.binds(*running), names.reads(*running)
    waiting = list(functions)
    while function := next((each for each in waiting if each.name in used), None):
        waiting.remove(function)
        found |= names.declared_global(function)
        used |= names.reads(function)
    return found


def _is_placeholder(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(value=ast.Constant(value)) | ast.AnnAssign(value=ast.Constant(value)):
            return value in (..., None)
    return False
