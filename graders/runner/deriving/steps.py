"""Answers the steps with which inputs are derived and vetted."""

import warnings

from graders.runner import arguments
from graders.runner.deriving.conditions import Conditions
from graders.runner.deriving.search import derive
from graders.runner.deriving.trials import Trials
from graders.runner.program import Program
from graders.runner.protocol import Derive, Validate


def derive_inputs(program: Program, step: Derive) -> list[tuple[int, str, str]]:
    with warnings.catch_warnings(action="ignore"):
        trials = Trials(program, step.solution, step.valid, step.seed)
        for inputs in step.cases:
            trials.observe(inputs)
        return derive(trials, step.examples, step.seed)


def validate(program: Program, step: Validate) -> dict[int, bool]:
    conditions = Conditions(step.valid)
    verdicts: dict[int, bool] = {}

    def note(_function: str, passed: dict[str, object]) -> None:
        verdicts.update({at: holds and verdicts.get(at, True) for at, holds in conditions.judge(passed).items()})

    arguments.watch(lambda: program.call(step.inputs), [arguments.call_watcher(note)])
    return verdicts
