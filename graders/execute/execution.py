"""Runs a submission, in the order that keeps hidden inputs hidden.

A process can repeat anything that it has been sent, in its output, its errors or its results. So secrecy rests on one
rule: whatever a learner will be shown comes from a process that has not yet been sent anything hidden.
"""

import importlib.machinery
import sys
from dataclasses import dataclass, field, replace

from graders.execute import vectorised
from graders.judge.results import CaseResult, compared, judge
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher, Started
from graders.prepare.prepared import Prepared
from graders.runner.protocol import FATAL, Outcome, Step, Violation
from graders.sandbox.errors import SandboxError
from graders.sandbox.process import Priority


@dataclass(frozen=True)
class Execution:
    """What came of running a submission. Of a hidden case's result, a report may tell only the kind of failure."""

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
    """Runs the examples, then the hidden tests, and for a wrong answer the counterexample candidates."""
    launcher = replace(prepared.launcher, priority=priority)
    tests = [] if examples_only else prepared.tests

    # 1. What may be shown: how the code loads, the examples, and the candidates if it is already known to be wrong.
    with launcher.begin(launcher.load(source, with_rules=True), _calls(prepared.examples)) as started:
        candidate_outcomes = _try_candidates_early(prepared, started) if tests else None
        # 2. What is hidden. All of step 1 has been received, and nothing that this process says from now on is shown.
        loop_line, hidden_outcomes = _run_hidden(prepared, launcher, started) if tests else (None, [])

    outcomes = [*started.outcomes, *hidden_outcomes]
    _refuse_to_blame_for_imports(prepared, [started.loaded, *outcomes])
    results = judge(prepared.launcher, [*prepared.examples, *tests], outcomes)
    if fault := next((result.fault for result in results if result.fault), None):
        raise fault

    # 3. If only the hidden tests showed it to be wrong, the candidates get a new process, which has seen none of them.
    candidates = prepared.feedback_data().candidates if tests and _is_worth_investigating(results) else []
    if candidates and candidate_outcomes is None:
        candidate_outcomes = launcher.run_again(started, _calls(candidates))
    candidate_results = judge(prepared.launcher, candidates, candidate_outcomes or []) if candidates else []
    return Execution(started.loaded, results, loop_line, candidate_results)


def _try_candidates_early(prepared: Prepared, started: Started) -> list[Outcome] | None:
    """Saves a second process where an example has failed. None if the candidates were not run."""
    if started.process.has_ended or all(result.passed for result in map(compared, prepared.examples, started.outcomes)):
        return None
    return started.process.run(_calls(prepared.feedback_data().candidates), prepared.launcher.seconds)


def _run_hidden(prepared: Prepared, launcher: Launcher, started: Started) -> tuple[int | None, list[Outcome]]:
    """The line that loops over samples, if any, and the hidden tests' outcomes."""
    if not started.ran_every_step:
        return None, []
    source, spec = started.load.source, launcher.exercise.spec
    loop_line = None
    if spec.rules.vectorised and vectorised.could_loop(source, spec.entrypoint):
        loop_line = vectorised.per_sample_line(started.process, prepared.loop_probes(), launcher.seconds)
    if loop_line and loop_line > source.count("\n") + 1:
        loop_line = None  # It is shown, so it must not carry a number of the program's choosing.
    if started.process.has_ended:
        # It ended on a candidate or a probe, and those are not graded.
        return loop_line, launcher.run_again(started, _calls(prepared.tests))
    return loop_line, started.process.run(_calls(prepared.tests), launcher.seconds)


def _is_worth_investigating(results: list[CaseResult]) -> bool:
    """Whether to look for a counterexample: it is wrong, and would not use up its time or memory a second time."""
    ran_to_end = all(each.outcome and not (each.failure and each.failure.kind in FATAL) for each in results)
    return ran_to_end and not all(result.passed for result in results)


def _calls(answers: list[Answer]) -> list[Step]:
    return [answer.call for answer in answers]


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
