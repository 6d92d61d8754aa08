"""Runs a learner's code without storing it: on the examples, on a call of their own, watched, and for plots."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from app.errors import Refusal
from app.practice.access import checked_code
from app.site import Site
from app.submissions import missing_packages
from app.submissions.errors import Postponed
from app.submissions.fair_queue import Lane
from app.submissions.policy import Policy
from graders import (
    DrawFigures,
    DrawPlots,
    OwnCallReport,
    PlotPair,
    Priority,
    Report,
    Request,
    RunExamples,
    SandboxError,
    TryCall,
    VisibleCase,
    WatchCall,
    WatchReport,
    WithFigures,
)
from graders.spec import Exercise, ExerciseError, PackagesMissing

_log = logging.getLogger(__name__)
_T = TypeVar("_T")
_EXAMPLES_ONLY = "While results are withheld, Run shows only what your code gives on the examples."


async def run_examples(site: Site, lane: Lane, exercise: Exercise, code: str, policy: Policy) -> Report:
    checked_code(code)
    report = await _ask(site, lane, exercise, lambda priority: RunExamples(exercise, code, priority=priority))
    if report.fault:
        _log.error("A run of %s could not be graded: %s", exercise.id, report.fault)
    return report if policy.allows("results") else _without_diagnosis(report)


def _without_diagnosis(report: Report) -> Report:
    """What Run shows in an exam: no more than running the examples on their own computer would.

    They are still told if the code cannot be loaded or breaks a stated rule, since either would cost them everything.
    """
    examples = [
        case.model_copy(update={"difference": None, "grids": [], "tables": []})
        for case in report.cases
        if isinstance(case, VisibleCase)
    ]
    is_unusable = report.status == "rule_broken" or all(case.failure == "not_run" for case in examples)
    feedback = report.feedback[:1] if is_unusable and report.status != "accepted" else []
    feedback.append(_EXAMPLES_ONLY)
    kept = {name: getattr(report, name) for name in ("status", "score", "traceback", "figures", "figures_note")}
    return Report(**kept, cases=[*examples], feedback=feedback)


async def try_call(site: Site, lane: Lane, exercise: Exercise, code: str, call: str) -> OwnCallReport:
    code, call = checked_code(code), checked_code(call)
    return await _ask(site, lane, exercise, lambda priority: TryCall(exercise, code, call, priority))


async def watch_call(site: Site, lane: Lane, exercise: Exercise, policy: Policy, code: str, call: str) -> WatchReport:
    if not policy.allows("locating"):
        raise Refusal(403, "Your assignment keeps “Watch it run” closed.")
    code, call = checked_code(code), checked_code(call)
    return await _ask(site, lane, exercise, lambda priority: WatchCall(exercise, code, call, priority))


async def draw_plots(site: Site, lane: Lane, exercise: Exercise, policy: Policy, code: str) -> list[PlotPair]:
    checked_code(code)
    if not exercise.spec.plots:
        return []
    return await _ask(
        site, lane, exercise, lambda priority: DrawPlots(exercise, code, policy.allows("plots"), priority)
    )


async def draw_figures(site: Site, lane: Lane, exercise: Exercise, code: str) -> WithFigures:
    return await _ask(site, lane, exercise, lambda priority: DrawFigures(exercise, code, priority=priority))


async def _ask(site: Site, lane: Lane, exercise: Exercise, request: Callable[[Priority], Request[_T]]) -> _T:
    """Puts a request to the grader in the learner's turn, at the priority that the queue gives it."""
    try:
        return await asyncio.wrap_future(site.queue.put(lane, lambda priority: site.grader.ask(request(priority))))
    except PackagesMissing as error:
        raise missing_packages.refusal(error) from None
    except (ExerciseError, SandboxError, Postponed) as error:
        _log.error("%s could not be run: %s", exercise.id, error)
        raise Refusal(
            503, "This cannot be run now. The fault is in the exercise or the server, not your code."
        ) from None
