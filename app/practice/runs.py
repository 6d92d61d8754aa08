"""Runs a learner's code without storing it: on the examples, on a call of their own, and for plots."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from pydantic import BaseModel

from app.errors import Refusal
from app.practice.access import checked_code
from app.site import Site
from app.submissions.errors import Postponed
from app.submissions.fair_queue import Lane
from app.submissions.policy import Policy
from graders import learner_code
from graders.explain import own_calls
from graders.explain.own_calls import OwnCallReport
from graders.plots import drawing
from graders.plots.figures import Figure
from graders.prepare.prepared import Prepared
from graders.report import Report
from graders.sandbox.errors import SandboxError
from graders.sandbox.pool import retried
from graders.sandbox.process import Priority
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise

_log = logging.getLogger(__name__)
_T = TypeVar("_T")


class PlotPair(BaseModel):
    """One plot, as the solution draws it and as the learner's code does."""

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
    report = await _run_queued(
        site, lane, exercise, lambda priority: site.grading.grade(exercise, code, examples_only=True, priority=priority)
    )
    if report.fault:
        _log.error("A run of %s could not be graded: %s", exercise.id, report.fault)
    return report


async def try_call(site: Site, lane: Lane, exercise: Exercise, code: str, call: str) -> OwnCallReport:
    source, call = (learner_code.normalise(checked_code(text)) for text in (code, call))
    return await _run_queued(
        site,
        lane,
        exercise,
        lambda priority: own_calls.try_call(
            replace(site.grader.prepare(exercise).launcher, priority=priority), source, call
        ),
    )


async def draw_plots(site: Site, lane: Lane, exercise: Exercise, policy: Policy, code: str) -> list[PlotPair]:
    source = learner_code.normalise(checked_code(code))
    if not exercise.spec.plots:
        return []
    return await _run_queued(
        site,
        lane,
        exercise,
        lambda priority: plot_pairs(
            site.grader.prepare(exercise), source, priority, with_reference=policy.allows("plots")
        ),
    )


def plot_pairs(prepared: Prepared, source: str, priority: Priority, *, with_reference: bool) -> list[PlotPair]:
    drawn = drawing.draw(replace(prepared.launcher, priority=priority), source)
    return [
        PlotPair(
            **plot.model_dump(include={"title", "x_label", "y_label", "log_y", "equal_axes"}),
            reference=reference if with_reference else None,
            yours=yours if isinstance(yours, Figure) else None,
            problem=yours if isinstance(yours, str) else None,
        )
        for plot, reference, yours in zip(
            prepared.launcher.exercise.spec.plots, prepared.reference_figures(), drawn, strict=True
        )
    ]


async def _run_queued(site: Site, lane: Lane, exercise: Exercise, work: Callable[[Priority], _T]) -> _T:
    try:
        return await asyncio.wrap_future(site.queue.put(lane, lambda priority: retried(lambda: work(priority))))
    except (ExerciseError, SandboxError, Postponed) as error:
        _log.error("%s could not be run: %s", exercise.id, error)
        raise Refusal(
            503, "This cannot be run now. The fault is in the exercise or the server, not your code."
        ) from None
