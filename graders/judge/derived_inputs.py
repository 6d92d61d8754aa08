"""Vouches for the inputs derived from an exercise's examples, and finds the smallest on which a submission fails.

They play no part in a verdict, in recognising a listed mistake or in a signature.
"""

from collections.abc import Iterator

from graders.execute.execution import run_briefly
from graders.judge.results import CaseResult, judge
from graders.prepare.answers import Answer
from graders.prepare.derived import derive
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared, once_per_exercise
from graders.runner.protocol import FATAL, Load, Outcome


@once_per_exercise
def derived_inputs(prepared: Prepared) -> list[Answer]:
    """Smallest first. The solution and every alternative pass each."""
    launcher = prepared.launcher
    derived = derive(launcher, prepared.answers)
    own_results = judge(launcher, derived, [Outcome(answer.encoded) for answer in derived])
    agreed = [result.answer for result in own_results if result.passed]
    for code in launcher.exercise.spec.alternatives:
        agreed = [result.answer for result in _results(launcher, launcher.load(code), agreed) if result.passed]
    return agreed


def smallest_failure(prepared: Prepared, launcher: Launcher, load: Load, graded: list[CaseResult]) -> CaseResult | None:
    """The first derived input that shows a fault of the kind that the graded cases showed."""
    only_unrounded = all(result.is_right for result in graded)
    was_stopped = any(result.failure and result.failure.kind in FATAL for result in graded)
    for result in _results(launcher, load, derived_inputs(prepared)):
        # The limit here is short, so running past it counts only against code that was stopped on a graded case too.
        is_cut_short = (
            result.failure and result.failure.kind == "timeout" and not (was_stopped and result.failure.places)
        )
        if not (result.passed or result.fault or is_cut_short) and result.is_right == only_unrounded:
            return result
    return None


def _results(launcher: Launcher, load: Load, answers: list[Answer]) -> Iterator[CaseResult]:
    for batch, outcomes in run_briefly(launcher, load, answers):
        yield from judge(launcher, batch, outcomes)
