"""Answers the Watch step."""

import ast
import builtins
import signal
import sys
import traceback
from types import FrameType

from msgspec.msgpack import encode

from graders.runner import failures
from graders.runner.locating.instrumenting import HOOK, Instrumented
from graders.runner.locating.text import ParsedCode
from graders.runner.program import Program, evaluate
from graders.runner.protocol import Failure, Watch
from graders.runner.watching.operators import OperatorWatcher
from graders.runner.watching.passes import PassRecorder
from graders.runner.watching.records import Trace
from graders.runner.watching.snapshots import glimpse, take


class _OutOfTime(BaseException):
    """Not an Exception, and raised again at every value, so that the program cannot catch it for long."""


def watch(program: Program, step: Watch) -> bytes:
    """Runs the case with a hook round each value, and gives the encoded Trace however it ends."""
    source, top_level = program.taken_apart()
    if top_level is None:
        raise RecursionError
    tracer = _Tracer(source, ast.Module(top_level.outline.statements, []), with_values=step.with_values)
    vars(builtins)[HOOK] = tracer.observe
    top_level.rewrite_with(tracer.program.with_hooks)
    # The top level runs unwatched, since a demo there is no part of this call.
    scope = program.scope(step.inputs.seed, step.inputs.n)
    try:
        try:
            tracer.start(step.seconds)
            result = evaluate(step.inputs, scope)
        finally:
            tracer.stop()
    except _OutOfTime as error:
        return encode(tracer.trace(error, Failure("timeout", places=failures.from_exception(error).places)))
    except BaseException as error:
        return encode(tracer.trace(error, program.failure(error)))
    trace = tracer.trace(None, None)
    trace.result = glimpse(take(result))
    return encode(trace)


class _Tracer:
    def __init__(self, source: str, tree: ast.Module, *, with_values: bool) -> None:
        self.program = Instrumented(source, tree)
        self._passes = PassRecorder(self.program, tree.body)
        self._operators = OperatorWatcher(self.program, ParsedCode(source, tree))
        self._sources = self._passes.sources if with_values else {}
        self._watched = self._operators.operands | self._sources.keys()
        # False inside the hook too, which may run the program's own code when it looks at a value.
        self._is_on = False
        self._is_late = False

    def start(self, seconds: float) -> None:
        # By the clock, so that a loop which sleeps is stopped too.
        signal.signal(signal.SIGALRM, self._run_out)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        self._is_on = True

    def stop(self) -> None:
        self._is_on = False
        signal.setitimer(signal.ITIMER_REAL, 0)

    def observe(self, site: int, value: object) -> object:
        if self._is_on and site in self._watched:
            if self._is_late:
                raise _OutOfTime
            self._is_on = False
            try:
                if site in self._operators.operands:
                    self._operators.record(site, value, sys._getframe(1))
                if source := self._sources.get(site):
                    self._passes.record(source, value, sys._getframe(1))
            finally:
                self._is_on = True
        return value

    def trace(self, error: BaseException | None, failure: Failure | None) -> Trace:
        operations = self._operators.finish(error)
        stopped_at = list(traceback.walk_tb(error.__traceback__)) if error else []
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
        blocks, stopped_in = self._passes.finish(stopped_at)
        return Trace(blocks, operations, failure=failure, stopped_in=stopped_in)

    def _run_out(self, _signal: int, _frame: FrameType | None) -> None:
        self._is_late = True
        if self._is_on:
            raise _OutOfTime
