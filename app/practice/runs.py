"""Runs a learner's code without storing it: on the examples, on a call of their own, and for plots."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pydantic import BaseModel

from app.courses.policy import Policy
from app.errors import Refusal
from app.grading.errors import Postponed
from app.grading.fair_line import Lane
from app.practice.access import checked_code
from app.site import Site
from graders import plots, submission, tryout
from graders.figures import Figure
from graders.prepare import Prepared
from graders.report import Report
from graders.sandbox.errors import SandboxError
from graders.sandbox.pool import retried
from graders.sandbox.process import Pace
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise
from graders.tryout import Tryout

_log = logging.getLogger(__name__)
_T = TypeVar("_T")


class PlotPair(BaseModel):
    title: str
    x_label: str
    y_label: str
    log_y: bool
    equal_axes: bool
    # Null where an assignment locks it.
    reference: Figure | None
    yours: Figure | None
    problem: str | None


async def run_examples(site: Site, lane: Lane, exercise: Exercise, code: str) -> Report:
    checked_code(code)
    report = await _in_turn(
        site, lane, exercise, lambda pace: site.grading.grade(exercise, code, examples_only=True, pace=pace)
    )
    if report.fault:
        _log.error("A run of %s could not be graded: %s", exercise.id, report.fault)
    return report


async def try_call(site: Site, lane: Lane, exercise: Exercise, code: str, call: str) -> Tryout:
    source, call = (submission.normalise(checked_code(text)) for text in (code, call))
    return await _in_turn(
        site,
        lane,
        exercise,
        lambda pace: tryout.try_call(replace(site.grader.prepare(exercise).bench, pace=pace), source, call),
    )


async def draw_plots(site: Site, lane: Lane, exercise: Exercise, policy: Policy, code: str) -> list[PlotPair]:
    source = submission.normalise(checked_code(code))
    if not exercise.spec.plots:
        return []
    return await _in_turn(
        site,
        lane,
        exercise,
        lambda pace: plot_pairs(site.grader.prepare(exercise), source, pace, with_reference=policy.allows("plots")),
    )


def plot_pairs(prepared: Prepared, source: str, pace: Pace, *, with_reference: bool) -> list[PlotPair]:
    drawn = plots.draw(replace(prepared.bench, pace=pace), source)
    return [
        PlotPair(
            **plot.model_dump(include={"title", "x_label", "y_label", "log_y", "equal_axes"}),
            reference=reference if with_reference else None,
            yours=yours if isinstance(yours, Figure) else None,
            problem=yours if isinstance(yours, str) else None,
        )
        for plot, reference, yours in zip(
            prepared.bench.exercise.spec.plots, prepared.reference_figures(), drawn, strict=True
        )
    ]


async def _in_turn(site: Site, lane: Lane, exercise: Exercise, work: Callable[[Pace], _T]) -> _T:
    try:
        return await asyncio.wrap_future(site.queue.put(lane, lambda pace: retried(lambda: work(pace))))
    except (ExerciseError, SandboxError, Postponed) as error:
        _log.error("%s could not be run: %s", exercise.id, error)
        raise Refusal(
            503, "This cannot be run now. The fault is in the exercise or the server, not your code."
        ) from None
