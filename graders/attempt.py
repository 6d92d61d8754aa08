"""Runs a submission, in the order that keeps hidden inputs hidden."""

import importlib.machinery
import sys
from dataclasses import dataclass, field, replace

from graders import vectorised
from graders.answers import Answer
from graders.judge import Result, judge
from graders.prepare import Prepared
from graders.sandbox.errors import SandboxError
from graders.sandbox.process import Pace
from graders.sandbox.protocol import Call, Outcome, Step, Violation


@dataclass(frozen=True)
class Attempt:
    loaded: Outcome
    # The examples' results, then the hidden tests' if they were run.
    results: list[Result]
    loop_line: int | None = None
    # Results on the counterexample candidates, from a process of their own.
    trials: list[Result] = field(default_factory=list)

    def violations(self, *, hidden: bool) -> list[Violation]:
        outcomes = [result.outcome for result in self.results if result.case.hidden == hidden]
        if not hidden:
            outcomes = [self.loaded, *outcomes]
        return [violation for outcome in outcomes if outcome for violation in outcome.violations]


def run(prepared: Prepared, source: str, *, examples_only: bool, pace: Pace = "normal") -> Attempt:
    bench = replace(prepared.bench, pace=pace)
    load = bench.load(source, with_rules=True)
    tests = [] if examples_only else prepared.tests
    loop_line = None
    with bench.start() as process:
        # Nothing hidden is sent until everything that will be shown has been received.
        loaded, *outcomes = process.run([load, *_calls(prepared.examples)], bench.seconds)
        survived = not process.has_ended
        for ladder in prepared.ladders.values() if tests else ():
            loop_line = loop_line or vectorised.per_sample_line(process, ladder, bench.seconds)
        died_in_probe = survived and process.has_ended
        outcomes += process.run(_calls(tests), bench.seconds)
    if died_in_probe:
        outcomes += bench.run(source, _calls(tests), with_rules=True)
    _refuse_to_blame_for_imports(prepared, [loaded, *outcomes])
    results = judge(prepared.bench, [*prepared.examples, *tests], outcomes)
    if fault := next((result.fault for result in results if result.fault), None):
        raise fault
    return Attempt(loaded, results, loop_line if loop_line and loop_line <= source.count("\n") + 1 else None)


def try_candidates(prepared: Prepared, source: str, pace: Pace) -> list[Result]:
    candidates = prepared.clues().candidates
    outcomes = replace(prepared.bench, pace=pace).run(source, _calls(candidates)) if candidates else []
    return judge(prepared.bench, candidates, outcomes)


def _calls(answers: list[Answer]) -> list[Step]:
    return [Call(answer.case.inputs) for answer in answers]


def _refuse_to_blame_for_imports(prepared: Prepared, outcomes: list[Outcome]) -> None:
    """Without Landlock, an allowed module that was not loaded ahead is missing through no fault of the learner."""
    exercise = prepared.bench.exercise
    missing = [o.failure.subject for o in outcomes if o.failure and o.failure.kind == "import"]
    if not missing or prepared.bench.sandbox.server(exercise.packages).ready().landlock_abi:
        return
    for name in missing:
        is_allowed = name.partition(".")[0] in {"numpy", *exercise.packages, *sys.stdlib_module_names}
        if is_allowed and _is_installed(name):
            raise SandboxError(f"This host has no Landlock, so a submission cannot import {name}.")


def _is_installed(module: str) -> bool:
    """Looks for the module's file, and imports nothing."""
    folders = None
    for part in module.split("."):
        spec = importlib.machinery.PathFinder.find_spec(part, folders) if part.isidentifier() else None
        if spec is None:
            return False
        folders = list(spec.submodule_search_locations or [])
    return True
