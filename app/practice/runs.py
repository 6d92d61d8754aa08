"""Runs a learner's code without storing it: on the examples, on a call of their own, and for plots."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel

from app.errors import Refusal
from app.practice.access import checked_code
from app.practice.queue import Lane
from app.site import Site
from graders import plots, submission, tryout
from graders.figures import Figure
from graders.prepare import Prepared
from graders.report import Report
from graders.sandbox.errors import SandboxError
from graders.sandbox.pool import retried
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise
from graders.tryout import Tryout

_log = logging.getLogger(__name__)
_T = TypeVar("_T")


class PlotPair(BaseModel):
    title: str
    x_label: str
    y_label: str
    reference: Figure
    yours: Figure | None
    problem: str | None


async def run_examples(site: Site, lane: Lane, exercise: Exercise, code: str) -> Report:
    checked_code(code)
    report = await asyncio.wrap_future(
        site.queue.put(lane, lambda: site.grader.grade(exercise, code, examples_only=True))
    )
    if report.fault:
        _log.error("A run of %s could not be graded: %s", exercise.id, report.fault)
    return report


async def try_call(site: Site, lane: Lane, exercise: Exercise, code: str, call: str) -> Tryout:
    source, call = (submission.normalise(checked_code(text)) for text in (code, call))
    return await _in_sandbox(site, lane, exercise, lambda prepared: tryout.try_call(prepared.bench, source, call))


async def draw_plots(site: Site, lane: Lane, exercise: Exercise, code: str) -> list[PlotPair]:
    source = submission.normalise(checked_code(code))

    def draw(prepared: Prepared) -> list[PlotPair]:
        drawn = zip(exercise.spec.plots, prepared.reference_figures(), plots.draw(prepared.bench, source), strict=True)
        return [
            PlotPair(
                title=plot.title,
                x_label=plot.x_label,
                y_label=plot.y_label,
                reference=reference,
                yours=yours if isinstance(yours, Figure) else None,
                problem=yours if isinstance(yours, str) else None,
            )
            for plot, reference, yours in drawn
        ]

    return await _in_sandbox(site, lane, exercise, draw) if exercise.spec.plots else []


async def _in_sandbox(site: Site, lane: Lane, exercise: Exercise, work: Callable[[Prepared], _T]) -> _T:
    try:
        return await asyncio.wrap_future(
            site.queue.put(lane, lambda: retried(lambda: work(site.grader.prepare(exercise))))
        )
    except (ExerciseError, SandboxError) as error:
        _log.error("%s could not be run: %s", exercise.id, error)
        raise Refusal(
            503, "This cannot be run now. The fault is in the exercise or the server, not your code."
        ) from None
