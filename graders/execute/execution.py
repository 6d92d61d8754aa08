"""Runs a submission, in the order that keeps hidden inputs hidden."""

import importlib.machinery
import sys
from dataclasses import dataclass, field, replace

from graders.execute import vectorised
from graders.judge.results import CaseResult, compared, judge
from graders.prepare.answers import Answer
from graders.prepare.prepared import Prepared
from graders.runner.protocol import FATAL, Call, Outcome, Step, Violation
from graders.sandbox.errors import SandboxError
from graders.sandbox.process import Priority


@dataclass(frozen=True)
class Execution:
    loaded: Outcome
    # The examples' results, then the hidden tests' if they were run.
    results: list[CaseResult]
    loop_line: int | None = None
    # Results on the counterexample candidates.
    candidate_results: list[CaseResult] = field(default_factory=list)

    @property
    def is_diagnosable(self) -> bool:
        return _is_worth_investigating(self.results)

    def violations(self, *, hidden: bool) -> list[Violation]:
        outcomes = [result.outcome for result in self.results if result.case.hidden == hidden]
        if not hidden:
            outcomes = [self.loaded, *outcomes]
        return [violation for outcome in outcomes if outcome for violation in outcome.violations]


def run(prepared: Prepared, source: str, *, examples_only: bool, priority: Priority = "normal") -> Execution:
    launcher = replace(prepared.launcher, priority=priority)
    tests = [] if examples_only else prepared.tests
    loop_line = None
    tried: list[Outcome] | None = None
    with launcher.start() as process:
        # Nothing hidden is sent until everything that will be shown has been received.
        loaded, *outcomes = process.run(
            [launcher.load(source, with_rules=True), *_calls(prepared.examples)], launcher.seconds
        )
        survived = not process.has_ended
        if tests and survived and not all(result.passed for result in map(compared, prepared.examples, outcomes)):
            tried = process.run(_calls(prepared.feedback_data().candidates), launcher.seconds)
        needs_probe = (
            tests and prepared.loop_probes and vectorised.could_loop(source, launcher.exercise.spec.entrypoint)
        )
        for probe_inputs in prepared.loop_probes.values() if needs_probe else ():
            loop_line = loop_line or vectorised.per_sample_line(process, probe_inputs, launcher.seconds)
        died_on_the_way = survived and process.has_ended
        outcomes += process.run(_calls(tests), launcher.seconds)
    if died_on_the_way:
        outcomes += launcher.run(source, _calls(tests), with_rules=True)
    _refuse_to_blame_for_imports(prepared, [loaded, *outcomes])
    results = judge(prepared.launcher, [*prepared.examples, *tests], outcomes)
    if fault := next((result.fault for result in results if result.fault), None):
        raise fault
    candidate_results = []
    if tests and _is_worth_investigating(results) and (candidates := prepared.feedback_data().candidates):
        # A process that has seen the hidden inputs cannot be asked for anything that is shown.
        candidate_results = judge(
            prepared.launcher, candidates, launcher.run(source, _calls(candidates)) if tried is None else tried
        )
    return Execution(
        loaded, results, loop_line if loop_line and loop_line <= source.count("\n") + 1 else None, candidate_results
    )


def _is_worth_investigating(results: list[CaseResult]) -> bool:
    """Not if it is right, or cannot load, or would use up its time or memory a second time."""
    ran_to_end = all(each.outcome and not (each.failure and each.failure.kind in FATAL) for each in results)
    return ran_to_end and not all(result.passed for result in results)


def _calls(answers: list[Answer]) -> list[Step]:
    return [Call(answer.case.inputs) for answer in answers]


def _refuse_to_blame_for_imports(prepared: Prepared, outcomes: list[Outcome]) -> None:
    """Without Landlock, an allowed module that was not loaded ahead is missing through no fault of the learner."""
    exercise = prepared.launcher.exercise
    missing = [o.failure.subject for o in outcomes if o.failure and o.failure.kind == "import"]
    if not missing or prepared.launcher.sandbox.server(exercise.packages).ready().landlock_abi:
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
