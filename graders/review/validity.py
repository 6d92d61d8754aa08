"""Holds the `valid` conditions against the author's own cases."""

from collections.abc import Iterator

from graders.prepare.counterexamples import conditions_met
from graders.prepare.prepared import Prepared
from graders.spec.errors import ExerciseError


def check_valid_inputs(prepared: Prepared) -> Iterator[ExerciseError]:
    """A condition that a case breaks is wrong, or the case is. One that applies to no call protects nobody."""
    exercise = prepared.launcher.exercise
    cases = [answer.case for answer in prepared.answers]
    verdicts = conditions_met(prepared.launcher, cases)
    for index, condition in enumerate(exercise.spec.valid):
        if breaking := [case for case, met in zip(cases, verdicts, strict=True) if met.get(index) is False]:
            cause = f"`{condition}` is false, or raises, on “{breaking[0].name}”; correct the condition or the case"
            yield exercise.error(("valid", index), cause)
        elif not any(index in met for met in verdicts):
            cause = f"`{condition}` applies to no call; name only parameters of one of the solution's functions"
            yield exercise.error(("valid", index), cause)
