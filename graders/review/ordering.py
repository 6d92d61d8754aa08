"""Finds answers that rest on an order which nobody promised: that of a set, or of ties in an unstable sort."""

import ast
import inspect
from collections.abc import Callable, Iterator

from graders.prepare.answers import Answer
from graders.prepare.prepared import Prepared
from graders.review import other_orders, variants
from graders.spec.errors import ExerciseError
from graders.syntax.names import called, root
from graders.syntax.parsing import parse_expression, parse_module

_SORTS = ("argsort", "argpartition", "partition", "sort_values")
# Calls that go through their arguments in order. Ties make `sorted`, `min` and `max` depend on it too.
_ITERATING = frozenset(
    "list tuple iter enumerate zip map filter sorted min max join extend fromiter fromkeys dict deque Counter "  # noqa: SIM905
    "chain islice product combinations permutations reduce accumulate nsmallest nlargest".split()
)
_SLOWDOWN = 5


def check_set_order(prepared: Prepared) -> Iterator[ExerciseError]:
    spec = prepared.launcher.exercise.spec
    cases = (parse_module(f"{each.setup}\n{each.call}") for each in spec.cases("examples", "tests"))
    if any(map(uses_sets, (parse_module(spec.solution), *cases))):
        tree = _SetReorderer(lambda _: True).visit(parse_module(spec.solution))
        if name := _case_that_changes(prepared, tree, reorder_calls=True):
            yield set_order_error(prepared, name)


def set_order_error(prepared: Prepared, case_name: str) -> ExerciseError:
    cause = (
        f"the solution is not deterministic: “{case_name}” comes out differently when a set's order changes; "
        "sort it and say so in the prompt, or compare `up_to: order`"
    )
    return prepared.launcher.exercise.error(("solution",), cause)


def check_sort_ties(prepared: Prepared) -> Iterator[ExerciseError]:
    exercise = prepared.launcher.exercise
    tree = parse_module(exercise.spec.solution)
    sorts = [node for node in ast.walk(tree) if isinstance(node, ast.Call) and called(node) in _SORTS]
    unstable = [node for node in sorts if "stable" not in ast.unparse(node)]
    shown = [(called(node), node.lineno) for node in unstable or sorts]
    for node in sorts:
        node.func, node.args = ast.Name("_sort_in_order"), [node.func, *node.args]
    if sorts and (name := _case_that_changes(prepared, tree, reorder_calls=False)):
        function, line = shown[0]
        freedom = "leaves ties in any order" if "sort" in function else "leaves each side in any order"
        stable = 'sort_values(..., kind="stable")' if function == "sort_values" else 'np.argsort(..., kind="stable")'
        cause = (
            f"`{function}` {freedom}, and the answer to “{name}” rests on that order; "
            f"use `{stable}` and say in the prompt how ties are broken, or test without ties"
        )
        yield exercise.error(("solution",), cause, line)


def uses_sets(tree: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Set | ast.SetComp)
        or getattr(node, "id", "") in ("set", "frozenset", "hash")
        or getattr(node, "attr", "") == "keys"  # `a.keys() & b.keys()` is a set.
        for node in ast.walk(tree)
    )


def _case_that_changes(prepared: Prepared, solution: ast.AST, *, reorder_calls: bool) -> str | None:
    launcher = prepared.launcher
    runner = launcher.with_limits(seconds=launcher.seconds * _SLOWDOWN)
    entrypoints = launcher.exercise.spec.entrypoint
    for is_reversed in (False, True):
        helpers = f"{inspect.getsource(other_orders)}\n_is_reversed = {is_reversed}\n"
        answers = [_reordered(each, helpers, entrypoints) if reorder_calls else each for each in prepared.answers]
        source = variants.with_preamble(ast.unparse(solution), helpers)
        for result in variants.results(launcher, runner, source, answers):
            if result.returned and not result.is_right:
                return result.case.name
    return None


def _reordered(answer: Answer, helpers: str, entrypoints: list[str]) -> Answer:
    """The case with `list(f(x))` reordered too. Any other set in it is part of the input, and stays."""
    reorderer = _SetReorderer(lambda node: root(node) in entrypoints)
    call = ast.unparse(reorderer.visit(parse_expression(answer.case.call)))
    return variants.with_code(answer, helpers + answer.case.spec.setup, call) if "_in_order(" in call else answer


class _SetReorderer(ast.NodeTransformer):
    """Wraps each value that the code goes through in order, since only running it tells which are sets."""

    def __init__(self, is_chosen: Callable[[ast.expr], bool]) -> None:
        self._is_chosen = is_chosen

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = self._in_order(node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.YieldFrom() | ast.Assign(targets=[ast.Tuple() | ast.List()]):
                node.value = self._in_order(node.value)
            case ast.Call(ast.Attribute(owner, "pop"), []) if self._is_chosen(owner):
                return ast.Call(ast.Name("_pop_in_order"), [owner], [])
            case ast.Call() if called(node) in _ITERATING:
                node.args = [each if isinstance(each, ast.Starred) else self._in_order(each) for each in node.args]
        return node

    def _in_order(self, node: ast.expr) -> ast.expr:
        return ast.Call(ast.Name("_set_in_order"), [node], []) if self._is_chosen(node) else node
