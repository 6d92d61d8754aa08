"""Runs a variant of the solution against the exercise's answers."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from graders.answers import Answer
from graders.bench import Bench
from graders.judge import Result, judge
from graders.sandbox.protocol import Call

# Most mutants fall at once, so a few cases go first on their own.
_FIRST_CASES = 2


def with_limits(bench: Bench, **limits: float) -> Bench:
    spec = bench.exercise.spec
    changed = spec.model_copy(update={"limits": spec.limits.model_copy(update=limits)})
    return replace(bench, exercise=replace(bench.exercise, spec=changed))


def results(bench: Bench, runner: Bench, source: str, answers: Sequence[Answer]) -> list[Result]:
    """`runner` runs the source, and `bench` runs the checks."""
    return judge(bench, answers, runner.run(source, [Call(answer.case.inputs) for answer in answers]))


def passing_results(bench: Bench, runner: Bench, source: str, answers: Sequence[Answer]) -> list[Result] | None:
    """None as soon as any case fails."""
    found: list[Result] = []
    with runner.start() as process:
        process.run([runner.load(source)], runner.seconds)
        for group in (answers[:_FIRST_CASES], answers[_FIRST_CASES:]):
            found += judge(bench, group, process.run([Call(answer.case.inputs) for answer in group], runner.seconds))
            if not all(result.passed for result in found):
                return None
    return found


def with_preamble(source: str, preamble: str) -> str:
    """The source with other code run first, but after any `__future__` import, which has to lead."""
    tree = ast.parse(source)
    futures = [index for index, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
    start = futures[-1] + 1 if futures else 0
    tree.body[start:start] = ast.parse(preamble).body
    return ast.unparse(tree)
