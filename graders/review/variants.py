"""Runs a variant of the solution against the exercise's answers."""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace

from graders.judge.results import CaseResult, judge
from graders.prepare.answers import Answer
from graders.prepare.cases import compile_inputs
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Call, Outcome
from graders.syntax.parsing import parse_module
from graders.values import codec
from graders.values.plain import Value

# Most mutants fall at once, so a few cases go first on their own.
_FIRST_CASES = 2
# It has to lead, whatever is put ahead of the code that holds it.
_FUTURE_IMPORT = re.compile(r"(?m)^from __future__ import .*\n")


def results(launcher: Launcher, runner: Launcher, source: str, answers: Sequence[Answer]) -> list[CaseResult]:
    """How the source does on each case. `runner` runs it, perhaps under other limits, and `launcher` the checks."""
    return judge(launcher, answers, runner.run(source, [Call(answer.case.inputs) for answer in answers]))


def passing_results(
    launcher: Launcher, runner: Launcher, source: str, answers: Sequence[Answer]
) -> list[CaseResult] | None:
    """The results of a source that passes every case, or None as soon as one fails."""
    found: list[CaseResult] = []
    with runner.start() as process:
        process.run([runner.load(source)], runner.seconds)
        for group in (answers[:_FIRST_CASES], answers[_FIRST_CASES:]):
            found += judge(launcher, group, process.run([Call(answer.case.inputs) for answer in group], runner.seconds))
            if not all(result.passed for result in found):
                return None
    return found


def judged(launcher: Launcher, answer: Answer, values: Sequence[Value]) -> list[CaseResult]:
    """How the case judges each distinct value, had a submission returned it."""
    encoded = dict.fromkeys(map(codec.encode, values))
    return judge(launcher, [answer] * len(encoded), list(map(Outcome, encoded)))


def with_code(answer: Answer, setup: str, call: str) -> Answer:
    """The answer's case with other code, on the same seed and size."""
    inputs = answer.case.inputs
    setup = "".join(_FUTURE_IMPORT.findall(setup)) + _FUTURE_IMPORT.sub("", setup)
    return replace(answer, case=replace(answer.case, inputs=compile_inputs(setup, call, inputs.seed, inputs.n)))


def listed_by(launcher: Launcher, answers: Sequence[Answer]) -> list[Value]:
    """Runs the solution on cases that were rewritten to give a list, and joins the lists of those that finish."""
    outcomes = launcher.run_solution([Call(answer.case.inputs) for answer in answers])
    return [item for outcome in outcomes if not outcome.failure for item in codec.decode(outcome.value)]


def with_preamble(source: str, preamble: str) -> str:
    """The source with other code run first, but after any `__future__` import, which has to lead."""
    tree = parse_module(source)
    futures = [index for index, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
    start = futures[-1] + 1 if futures else 0
    tree.body[start:start] = parse_module(preamble).body
    return ast.unparse(tree)
