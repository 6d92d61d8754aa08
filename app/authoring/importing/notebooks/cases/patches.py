"""Keeps to its own case what a test does to a library, as in `np.linalg.solve = None`. Cases share a process."""

import ast
from collections.abc import Collection
from dataclasses import replace

from app.authoring.importing import syntax
from app.authoring.importing.notebooks.cases.splitting import Split
from graders.syntax import IMPORTS, binds, root


def undoing_patches(case: Split) -> Split:
    statements = syntax.module(case.setup)
    modules = {"np"} | binds(*(each for each in statements if isinstance(each, IMPORTS))) - {"submission"}
    tree = (noter := _UndoNoter(modules)).visit(ast.Module(statements, []))
    if not noter.has_patches:
        return case
    opening, block = syntax.fill("from contextlib import ExitStack\nwith ExitStack() as _undo: ...")
    assert isinstance(block, ast.With)
    block.body = [*tree.body, *syntax.module(f"_result = ({case.call})")]
    return replace(case, setup=syntax.text_of([opening, block]), call="_result")


class _UndoNoter(ast.NodeTransformer):
    def __init__(self, modules: Collection[str]) -> None:
        self.has_patches = False
        self._modules = modules

    def visit_Assign(self, node: ast.Assign | ast.Delete) -> list[ast.stmt]:
        undoing = [
            statement
            for each in node.targets
            if isinstance(each, ast.Attribute) and root(each) in self._modules
            for statement in syntax.fill(
                f"_undo.callback(setattr, {{0}}, '{each.attr}', getattr({{0}}, '{each.attr}', None))", each.value
            )
        ]
        self.has_patches |= bool(undoing)
        return [*undoing, node]

    visit_Delete = visit_Assign
