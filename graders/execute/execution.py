"""Runs a submission, in the order that keeps hidden inputs hidden.

A process can repeat anything that it has been sent, in its output, its errors or its results. So secrecy rests on one
rule: whatever a learner will be shown comes from a process that has not yet been sent anything hidden.
"""

import importlib.machinery
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from graders.execute import vectorised
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher, Started
from graders.prepare.prepared import Prepared
from graders.runner.protocol import Failure, Load, Outcome, Step
from graders.sandbox.errors import SandboxError
from graders.sandbox.process import Priority

# Most wrong programs fail one of the first few derived inputs.
_FIRST_BATCH, _LATER_BATCH = 8, 40
_MOST_PROCESSES = 3


@dataclass(frozen=True)
class Execution:
    """What a submission's process gave, not yet judged."""

    launcher: Launcher
    started: Started
    # The examples' outcomes, then the hidden tests'.
    outcomes: list[Outcome]
    loop_line: int | None
    # None unless the counterexample candidates were run before anything hidden.
    early_candidate_outcomes: list[Outcome] | None

    def on_candidates(self, candidates: list[Answer]) -> list[Outcome]:
        """The outcomes on the counterexample candidates, from a process that has seen nothing hidden."""
        if self.early_candidate_outcomes is not None:
            return self.early_candidate_outcomes
        return self.launcher.run_again(self.started, _calls(candidates))


def run(
    prepared: Prepared,
    source: str,
    tests: list[Answer],
    candidates_if_wrong: Callable[[list[Outcome]], list[Answer]],
    priority: Priority,
    stopped: Failure | None = None,
) -> Execution:
    """Runs the examples and then `tests`. The judge's `candidates_if_wrong` is given the examples' outcomes.

    `stopped` is how the top level ended an earlier process, if it did.
    """
    launcher = replace(prepared.launcher, priority=priority)
    loop_line, hidden_outcomes, candidate_outcomes = None, list[Outcome](), None
    load = launcher.load(source, with_rules=True)
    load.stopped = stopped

    # 1. What may be shown: how the code loads, the examples, and the candidates if it is already known to be wrong.
    with launcher.begin(load, _calls(prepared.examples)) as started:
        if tests and not started.process.has_ended and (candidates := candidates_if_wrong(started.outcomes)):
            candidate_outcomes = started.process.run(_calls(candidates), launcher.seconds)

        # 2. What is hidden. All of step 1 has been received, and nothing that this process says from now on is shown.
        if tests and started.ran_every_step:
            loop_line, hidden_outcomes = _run_hidden(prepared, launcher, started, tests)

    # 3. If only the hidden tests show it to be wrong, `on_candidates` starts a new process, which has seen none.
    outcomes = [*started.outcomes, *hidden_outcomes]
    _refuse_to_blame_for_imports(prepared, [started.loaded, *outcomes])
    return Execution(launcher, started, outcomes, loop_line, candidate_outcomes)


def run_briefly(launcher: Launcher, load: Load, derived: list[Answer]) -> Iterator[tuple[list[Answer], list[Outcome]]]:
    """Runs derived inputs a batch at a time under their short limit, in new processes that are sent nothing hidden.

    An input may end its process, as an endless loop does. After a few of those the rest are left.
    """
    done = 0
    for _ in range(_MOST_PROCESSES):
        if done == len(derived):
            return
        with launcher.begin(load, []) as started:
            while done < len(derived) and not started.process.has_ended:
                batch = derived[done : done + (_LATER_BATCH if done else _FIRST_BATCH)]
                outcomes = started.process.run(_calls(batch), batch[0].case.seconds or launcher.seconds)
                done += len(outcomes)
                yield batch[: len(outcomes)], outcomes


def _run_hidden(
    prepared: Prepared, launcher: Launcher, started: Started, tests: list[Answer]
) -> tuple[int | None, list[Outcome]]:
    """The line that loops over samples, if any, and the hidden tests' outcomes."""
    source, spec = started.load.source, launcher.exercise.spec
    loop_line = None
    if spec.rules.vectorised and vectorised.could_loop(source, spec.entrypoint):
        loop_line = vectorised.per_sample_line(started.process, vectorised.fair_probes(prepared), launcher.seconds)
    if loop_line and loop_line > source.count("\n") + 1:
        loop_line = None  # It is shown, so it must not carry a number of the program's choosing.
    if started.process.has_ended:
        # It ended on a candidate or a probe, and those are not graded.
        return loop_line, launcher.run_again(started, _calls(tests))
    return loop_line, started.process.run(_calls(tests), launcher.seconds)


def _calls(answers: list[Answer]) -> list[Step]:
    return [answer.call for answer in answers]


def _refuse_to_blame_for_imports(prepared: Prepared, outcomes: list[Outcome]) -> None:
    """Raises SandboxError if an allowed module was missing only because this host has no Landlock."""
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
