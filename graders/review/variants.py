"""Runs a variant of the solution against the exercise's answers."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from graders.judge.results import CaseResult, judge
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Call

# Most mutants fall at once, so a few cases go first on their own.
_FIRST_CASES = 2


def with_limits(launcher: Launcher, **limits: float) -> Launcher:
    spec = launcher.exercise.spec
    changed = spec.model_copy(update={"limits": spec.limits.model_copy(update=limits)})
    return replace(launcher, exercise=replace(launcher.exercise, spec=changed))


def results(launcher: Launcher, runner: Launcher, source: str, answers: Sequence[Answer]) -> list[CaseResult]:
    """`runner` runs the source, and `bench` runs the checks."""
    return judge(launcher, answers, runner.run(source, [Call(answer.case.inputs) for answer in answers]))


def passing_results(
    launcher: Launcher, runner: Launcher, source: str, answers: Sequence[Answer]
) -> list[CaseResult] | None:
    """None as soon as any case fails."""
    found: list[CaseResult] = []
    with runner.start() as process:
        process.run([runner.load(source)], runner.seconds)
        for group in (answers[:_FIRST_CASES], answers[_FIRST_CASES:]):
            found += judge(launcher, group, process.run([Call(answer.case.inputs) for answer in group], runner.seconds))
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
