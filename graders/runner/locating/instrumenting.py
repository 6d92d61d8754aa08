"""Rewrites a program so that each value that it computes passes through a hook, which may record or replace it."""

import ast
import copy
from collections.abc import Iterator
from types import CodeType
from typing import Any

from graders.runner.code_records import CodeSite, SiteRole
from graders.runner.locating.text import ParsedCode, expressions, is_value, statements
from graders.runner.protocol import PROGRAM_FILE
from graders.syntax import names

# The program calls it with a site's index and value, and goes on with what it returns.
HOOK = "__observe__"
_ROLES: dict[type, tuple[str, SiteRole]] = {
    ast.Assign: ("value", "assigned"),
    ast.AnnAssign: ("value", "assigned"),
    ast.AugAssign: ("value", "assigned"),
    ast.Return: ("value", "returned"),
    ast.If: ("test", "control"),
    ast.While: ("test", "control"),
    ast.For: ("iter", "control"),
}


class Instrumented:
    def __init__(self, code: str, tree: ast.Module | None = None) -> None:
        self.sites: list[CodeSite] = []
        # For each site, its expression and the statement that it is in.
        self.nodes: list[tuple[ast.AST, ast.stmt]] = []
        self.statements: list[int] = []
        self._parsed = ParsedCode(code, tree)
        self._hooked: dict[ast.AST, int] = {}
        self._followed_by: dict[ast.AST, list[ast.stmt]] = {}
        for statement, function in list(statements(self._parsed.tree)):
            self.statements.append(self._parsed.span(statement)[0])
            if function is not None or isinstance(statement, names.FUNCTIONS):
                self._find_sites(statement, function or statement)

    def compiled(self) -> CodeType:
        return compile(self.with_hooks(self._parsed.tree), PROGRAM_FILE, "exec", dont_inherit=True)

    def with_hooks(self, module: ast.Module) -> ast.Module:
        """A rewritten copy of a module that holds some of the program's top-level statements."""
        rewritten: ast.Module = ast.fix_missing_locations(self._rewritten(module))
        return rewritten

    def _find_sites(self, statement: ast.stmt, function: ast.AST) -> None:
        if isinstance(statement, names.FUNCTIONS):
            signature = ast.iter_child_nodes(statement.args)  # Not ast.walk: a default may be a lambda.
            parameters = [each for each in signature if isinstance(each, ast.arg) and each.arg != "self"]
            variables = [ast.copy_location(ast.Name(each.arg, ast.Load()), each) for each in parameters]
            self._observe_after(statement, statement, variables)
            return
        field, role = _ROLES.get(type(statement), ("", "part"))
        whole, changed = getattr(statement, field, None), list(self._changed_by(statement))
        for node, parent in expressions(statement):
            if node is whole and not isinstance(node, ast.GeneratorExp):
                name = self._parsed.text(changed[0]) if role == "assigned" and len(changed) == 1 else ""
                if role == "returned":
                    name = "self." * ("self" in names.mentions(function)) + getattr(function, "name", "")
                self._hooked[node] = self._add(node, role, statement, function, name, node)
            elif is_value(node, parent, self._parsed.modules) and not isinstance(node, ast.Constant):
                self._hooked[node] = self._add(node, "part", statement, function, "", node)
        is_plain = isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name | ast.Attribute)
        self._observe_after(statement, function, [] if is_plain else changed)

    def _changed_by(self, statement: ast.stmt) -> Iterator[ast.expr]:
        """The variables that a statement assigns or changes in place, such as `w` in `w[0] = 1` or `w.append(1)`."""
        targets: list[Any] = [*getattr(statement, "targets", []), getattr(statement, "target", None)]
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
            targets = [getattr(statement.value.func, "value", None)]
        elif isinstance(statement, ast.Delete) or (isinstance(statement, ast.AnnAssign) and not statement.value):
            targets = []
        for target in targets:
            while isinstance(target, ast.Subscript | ast.Starred):
                target = target.value
            if isinstance(target, ast.Tuple | ast.List):
                targets += target.elts
            elif (
                isinstance(getattr(target, "value", target), ast.Name)
                and names.root(target) not in self._parsed.modules
            ):
                yield target

    def _observe_after(self, statement: ast.stmt, function: ast.AST, variables: Any) -> None:
        assigned = names.binds(statement) if not isinstance(statement, names.FUNCTIONS) else set()
        for variable in variables:
            name = ast.unparse(variable)
            head = getattr(statement, "iter", variable if isinstance(statement, names.FUNCTIONS) else statement)
            site = self._add(variable, "changed", statement, function, name, head)
            value = _hook(site, ast.parse(name, mode="eval").body)
            # Assigning to any other name would make it a local of this function.
            observation: ast.stmt = (
                ast.Assign([ast.Name(name, ast.Store())], value) if name in assigned else ast.Expr(value)
            )
            for node in ast.walk(observation):
                ast.copy_location(node, variable)
            self._followed_by.setdefault(statement, []).append(observation)

    def _add(
        self, node: ast.AST, role: SiteRole, statement: ast.stmt, function: ast.AST, name: str, user: ast.AST
    ) -> int:
        parts = list(ast.walk(user))
        reads = {each.id for each in parts if isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Store)}
        reads |= {
            f"self.{each.attr}" for each in parts if isinstance(each, ast.Attribute) and names.root(each) == "self"
        }
        if isinstance(user, ast.AugAssign):
            reads.add(name)
        span = self._parsed.span
        self.sites.append(
            CodeSite(*span(node), role, span(statement)[0], span(function)[0], name, tuple(sorted(reads)))
        )
        self.nodes.append((node, statement))
        return len(self.sites) - 1

    def _rewritten(self, node: Any) -> Any:
        if isinstance(node, list):
            return [each for item in node for each in self._with_observations(item)]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        rewritten = copy.copy(node)
        for field, value in ast.iter_fields(node):
            setattr(rewritten, field, self._rewritten(value))
        return ast.copy_location(_hook(self._hooked[node], rewritten), node) if node in self._hooked else rewritten

    def _with_observations(self, node: Any) -> list[Any]:
        rewritten = self._rewritten(node)
        observations = self._followed_by.get(node, []) if isinstance(node, ast.stmt) else []
        if observations and hasattr(node, "body"):
            rewritten.body = [*observations, *rewritten.body]
            return [rewritten]
        return [rewritten, *observations]


def _hook(site: int, value: Any) -> ast.expr:
    return ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(site), value], [])
