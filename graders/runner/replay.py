"""Writes a generated case out with its random draws as literals.

The result is what a learner is shown and also all that their process is sent, so the generator stays hidden.
"""

import ast
import re
from contextlib import suppress
from typing import Any

from graders.syntax.names import COMPREHENSIONS, IMPORTS, binds, mentions
from graders.values.from_libraries import is_network
from graders.values.source import as_source, imports_for

TORCH_DRAW = re.compile(r"\btorch\.(rand|normal|bernoulli|multinomial)")
_READER = re.compile(r"read_\w+|load(txt)?|genfromtxt")
_SCOPES = (ast.Lambda, *COMPREHENSIONS)
_MOVABLE = ast.Call | ast.BinOp | ast.UnaryOp | ast.Compare | ast.Subscript | ast.ListComp | ast.SetComp | ast.DictComp


def write_out(setup: str, call: str, seed: int, scope: dict[str, Any], entrypoints: tuple[str, ...]) -> tuple[str, str]:
    statements = ast.parse(setup).body
    uses_program = set(entrypoints)
    making: list[ast.stmt] = []
    kept: list[ast.stmt] = []
    last = ast.Expr(ast.parse(call, mode="eval").body)
    draws = {"rng", "torch"}
    hoister = _Hoister(uses_program, draws, making)
    for statement in [*statements, last]:
        if statement is last or mentions(statement) & uses_program:
            kept.append(hoister.visit(statement))
            uses_program |= binds(statement)
        else:
            making.append(statement)
            if _is_function(statement) and _draws_from(statement, mentions(statement) & draws):
                draws |= binds(statement)
    exec(compile(ast.fix_missing_locations(ast.Module(making, [])), "setup", "exec"), scope)

    literals: dict[str, str] = {}
    helpers: set[ast.stmt] = set()
    wanted = mentions(*kept)
    settled = {"np", *entrypoints}
    while unsettled := (wanted & scope.keys()) - settled:
        settled |= unsettled
        for name in unsettled:
            if not _is_read_from_file(name, making):
                with suppress(TypeError):
                    literals[name] = f"np.random.default_rng({seed})" if name == "rng" else as_source(scope[name])
            if name not in literals:  # A function, a module or a file's data: show the statements that define it.
                defining = [statement for statement in making if name in binds(statement)]
                helpers.update(defining)
                wanted |= mentions(*defining)
    lines = [f"{name} = {literals[name]}" for name in scope if name in literals]
    # A network is shown as it was built, and then given the weights that it drew.
    networks = [name for name in scope if name in settled and is_network(scope[name])]
    weights = [f"{name}.load_state_dict({as_source(dict(scope[name].state_dict()))})" for name in networks]
    shown = [statement for statement in making if statement in helpers]
    imports = [ast.unparse(statement) for statement in shown if isinstance(statement, IMPORTS)]
    imports = list(dict.fromkeys([*imports, *imports_for("\n".join([*lines, *weights]))]))
    lines += [ast.unparse(statement) for statement in shown if not isinstance(statement, IMPORTS)]
    return "\n".join([*imports, *lines, *weights, *map(ast.unparse, kept[:-1])]), ast.unparse(last)


def _is_read_from_file(name: str, making: list[ast.stmt]) -> bool:
    """Whether the variable holds all of a file that learners have, as after `df = pd.read_csv("train.csv")`."""

    def may_change(statement: ast.stmt) -> bool:
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement]
        return name in mentions(*targets)

    match list(filter(may_change, making)):
        case [
            ast.Assign([ast.Name()], ast.Call(ast.Attribute(ast.Name(module), reader), [ast.Constant(str())]) as call)
        ]:
            return bool(_READER.fullmatch(reader)) and mentions(call) == {module}
    return False


class _Hoister(ast.NodeTransformer):
    """Moves `rng.normal(size=n)` out of `f(rng.normal(size=n))`, into a statement of its own."""

    def __init__(self, uses_program: set[str], draws: set[str], making: list[ast.stmt]) -> None:
        self._uses_program = uses_program
        self._draws = draws
        self._making = making
        self._count = 0

    def visit(self, node: ast.AST) -> Any:
        names = mentions(node)
        if isinstance(node, _MOVABLE) and _draws_from(node, names & self._draws) and not names & self._uses_program:
            return self._hoist(node)
        # Inside a loop or a scope, an expression may depend on local names, or run more than once.
        is_straight = isinstance(node, ast.Expr | ast.Assign | ast.expr | ast.keyword) and not isinstance(node, _SCOPES)
        return self.generic_visit(node) if is_straight else node

    def _hoist(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
            return node
        self._count += 1
        name = f"arg{self._count}"
        self._making.append(ast.Assign([ast.Name(name, ast.Store())], node))
        return ast.Name(name, ast.Load())


def _draws_from(node: ast.AST, sources: set[str]) -> bool:
    """Whether the expression is random. Only some of PyTorch's functions are."""
    return bool(sources - {"torch"} or (sources and TORCH_DRAW.search(ast.unparse(node))))


def _is_function(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) or isinstance(getattr(statement, "value", None), ast.Lambda)
