"""Finds cases whose answer turns on the last bits of a float, where two right programs would disagree."""

import ast
import inspect
import sys
from collections.abc import Iterator

from graders.prepare.prepared import Prepared
from graders.review import perturbation, variants
from graders.spec.errors import ExerciseError
from graders.syntax.names import called
from graders.syntax.parsing import parse_module

# Every float down, every float up, and two scatterings.
_SALTS = (0, 15, 0x243F6A88, 0x13198A2E)
# How many arguments each call only reads, and so can be handed perturbed copies of. A later one may be its `out`.
_OPERANDS = {
    **dict.fromkeys("sum mean cumsum prod var std norm exp log sqrt inv eig eigh svd".split(), 1),  # noqa: SIM905
    **dict.fromkeys(("add", "subtract", "multiply", "divide", "dot", "inner", "matmul", "solve", "lstsq"), 2),
    **dict.fromkeys(("average", "einsum"), sys.maxsize),
}
_SLOWDOWN = 5


def check_noise(prepared: Prepared) -> Iterator[ExerciseError]:
    launcher = prepared.launcher
    noisy = ast.unparse(_Perturber().visit(parse_module(launcher.exercise.spec.solution)))
    runner = launcher.with_limits(seconds=launcher.seconds * _SLOWDOWN)
    answers = [answer for answer in prepared.answers if not answer.case.spec.exact]
    fragile = {}
    for salt in _SALTS:
        source = variants.with_preamble(noisy, f"{inspect.getsource(perturbation)}\n_perturbation_salt = {salt}")
        for result in variants.results(launcher, runner, source, answers):
            if result.returned and not result.is_right:
                fragile[result.case.path] = result.case.name
    for path, name in sorted(fragile.items()):
        cause = (
            f"tiny float noise changes the answer to “{name}”, so a right program may fail it; move its data away "
            "from the tie or threshold, use numbers that are exact in binary, or loosen `compare`; "
            "if the last bits are the point, set `exact: true`"
        )
        yield launcher.exercise.error(path, cause)


class _Perturber(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        node.left, node.right = _perturbed(node.left), _perturbed(node.right)
        return _perturbed(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        node.value = _perturbed(node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if count := _OPERANDS.get(called(node)):
            node.args[:count] = [
                each if isinstance(each, ast.Starred) else _perturbed(each) for each in node.args[:count]
            ]
            if isinstance(node.func, ast.Attribute):
                node.func.value = _perturbed(node.func.value)
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node


def _perturbed(node: ast.expr) -> ast.expr:
    is_done = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "_perturb"
    return node if is_done else ast.Call(ast.Name("_perturb", ast.Load()), [node], [])
