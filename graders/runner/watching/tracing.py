"""Answers the Watch step."""

import ast
import builtins
import signal
import sys
import traceback
from contextlib import suppress
from types import FrameType

from msgspec.msgpack import encode

from graders.runner import failures
from graders.runner.locating.instrumenting import HOOK, Instrumented
from graders.runner.locating.text import ParsedCode
from graders.runner.program import Program, evaluate
from graders.runner.protocol import Failure, Watch, most_value_bytes
from graders.runner.watching.operators import OperatorWatcher
from graders.runner.watching.passes import PassRecorder
from graders.runner.watching.records import Trace
from graders.runner.watching.snapshots import glimpse, take

_ENVELOPE_BYTES = 100


class _OutOfTime(BaseException):
    """Ends a watched run that has used up its time.

    It is no Exception, and is raised again at every value, so that the program cannot catch it for long.
    """


def watch(program: Program, step: Watch) -> bytes:
    """Runs the case with a hook round each value, and gives the encoded Trace however it ends."""
    tracer = _instrument(program, step)
    # The top level runs unwatched, since a demo there is no part of this call.
    scope = program.scope(step.inputs.seed, step.inputs.n)
    try:
        try:
            tracer.start(step.seconds)
            result = evaluate(step.inputs, scope)
        finally:
            tracer.stop()
    except _OutOfTime as error:
        return tracer.encoded(Trace(failure=Failure("timeout", places=failures.from_exception(error).places)), error)
    except BaseException as error:
        return tracer.encoded(Trace(failure=program.failure(error)), error)
    return tracer.encoded(Trace(result=glimpse(take(result))), None)


def _instrument(program: Program, step: Watch) -> "_Tracer":
    source, top_level = program.taken_apart()
    if top_level:
        with suppress(RecursionError):
            tracer = _Tracer(source, ast.Module(top_level.outline.statements, []), step)
            top_level.rewrite_with(tracer.program.with_hooks)
            vars(builtins)[HOOK] = tracer.observe
            return tracer
    raise failures.KnownFailure(Failure("crash", message="an expression is nested too deeply to be watched"))


class _Tracer:
    def __init__(self, source: str, tree: ast.Module, step: Watch) -> None:
        self.program = Instrumented(source, tree)
        self._passes = PassRecorder(self.program, tree.body)
        self._operators = OperatorWatcher(self.program, ParsedCode(source, tree))
        self._sources = self._passes.sources if step.with_values else {}
        self._most_bytes = most_value_bytes(step) - _ENVELOPE_BYTES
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

    def encoded(self, trace: Trace, error: BaseException | None) -> bytes:
        """The trace with all that was recorded, or with as many passes as fit."""
        trace.operations = self._operators.finish(error)
        stopped_at = list(traceback.walk_tb(error.__traceback__)) if error else []
        if isinstance(error, MemoryError):
            traceback.clear_frames(error.__traceback__)
        while True:
            trace.blocks, trace.stopped_in = self._passes.finish(stopped_at)
            if len(data := encode(trace)) <= self._most_bytes or not self._passes.keep_fewer():
                return data

    def _run_out(self, _signal: int, _frame: FrameType | None) -> None:
        self._is_late = True
        if self._is_on:
            raise _OutOfTime
