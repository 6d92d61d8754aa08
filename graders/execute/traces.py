"""Runs a learner's code on one input that they can see, in a process of its own, and takes its trace."""

import msgspec

from graders.prepare.launcher import Launcher
from graders.runner.protocol import Failure, Outcome, Watch
from graders.runner.watching.records import Trace
from graders.values import codec

# On top of the run's own time, for the top level, the rewriting and the trace.
_SPARE_SECONDS = 2
_TRACES = msgspec.msgpack.Decoder(Trace)
_GARBLED = Failure("crash", message="it sent the grader more data than it may, or data that is not a trace")


def take_trace(launcher: Launcher, source: str, step: Watch) -> tuple[Trace, Outcome, bool]:
    """The trace, the outcome that holds what was printed, and whether the code loaded.

    The program can forge all of the trace. It is well typed and within its limits, and its lines are in the source.
    """
    with launcher.loaded(source) as (process, loaded):
        outcome = [loaded, *process.run([step], launcher.seconds + _SPARE_SECONDS)][-1]
    trace = Trace(failure=outcome.failure) if outcome.failure else _checked(outcome.value, source.count("\n") + 1)
    return trace, outcome, loaded.failure is None


def _checked(data: bytes, line_count: int) -> Trace:
    try:
        trace = _TRACES.decode(codec.decode(data, 1))
    except (ValueError, TypeError, RecursionError):
        return Trace(failure=_GARBLED)
    spans = [span for each in trace.operations for span in (each.operator, each.left, each.right)]
    lines = [
        *(line for span in spans for line in span[::2]),
        *(line for block in trace.blocks for line in (block.line, block.last_line)),
        *(value.line for block in trace.blocks for each in block.passes for value in each.values),
    ]
    return trace if all(0 < line <= line_count for line in lines) else Trace(failure=_GARBLED)
