"""Shows a learner the values that their own code makes, on a call that they give as text."""

from pydantic import BaseModel, Field

from graders.execute.traces import take_trace
from graders.explain.errors.failures import failure_finding
from graders.explain.own_calls import own_inputs
from graders.explain.shapes import explain_operation
from graders.notebooks.cells import line_name
from graders.prepare.cases import example_cases
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Inputs, Watch
from graders.runner.watching.records import Block, Operation
from graders.spec.model import Spec


class ShapeNote(BaseModel):
    operation: Operation
    message: str


class WatchReport(BaseModel):
    """What the code made, until it returned or was stopped."""

    result: str | None = Field(description="A glimpse of the call's value, or null where it gave none.")
    output: str
    problem: str | None = None
    line: int | None = Field(None, description="Where the problem arose.")
    blocks: list[Block] = Field(description="Each function that was called and each run of a loop, outer ones first.")
    stopped_in: list[int] = Field(description="The ids of the passes that were under way when the problem arose.")
    shapes: list[ShapeNote]


def watch(launcher: Launcher, source: str, call: str) -> WatchReport:
    """Nothing of the exercise enters the process but what the learner can read."""
    spec, lines = launcher.exercise.spec, source.split("\n")
    trace, outcome, has_loaded = take_trace(launcher, source, Watch(_inputs(spec, call), launcher.seconds))
    report = WatchReport(
        result=trace.result,
        output=outcome.output,
        blocks=trace.blocks,
        stopped_in=trace.stopped_in,
        shapes=[ShapeNote(operation=each, message=explain_operation(each, lines)) for each in trace.operations],
    )
    if trace.failure:
        found = failure_finding(trace.failure, spec, lines, "The run" if has_loaded else "")
        report.problem, report.line = found.sentence, found.line or None
        if trace.failure.kind == "timeout" and has_loaded:
            where = f", at {line_name(lines, found.line)}" if found.line else ""
            report.problem = (
                f"The run was stopped after {launcher.seconds:g} s{where}. Code runs more slowly while it is watched."
            )
    return report


def _inputs(spec: Spec, call: str) -> Inputs:
    """An example's text stands for the example, so that it draws the same random numbers as it does on Run."""
    for case in example_cases(spec):
        if f"{case.setup.rstrip()}\n{case.call}".strip() == call.strip():
            return case.inputs
    return own_inputs(call)
