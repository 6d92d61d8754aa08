"""A fork's life: read a batch of steps, and answer each with an outcome."""

import marshal
import mmap
import os
import signal
from types import FrameType
from typing import NoReturn

import msgspec
import numpy as np

from graders.runner import arguments, channel, console, drawing, failures, loops, protocol, replay, seeding
from graders.runner.deriving.steps import derive_inputs, validate
from graders.runner.files import databases, helper_modules
from graders.runner.files.requests import shared
from graders.runner.locating.steps import LocatingSteps
from graders.runner.program import Program, evaluate
from graders.runner.protocol import (
    FRAME_HEADER,
    Batch,
    Call,
    Check,
    Derive,
    Draw,
    Failure,
    Fingerprint,
    Inputs,
    Load,
    LocatingStep,
    Measure,
    Outcome,
    Probe,
    Replay,
    Step,
    Validate,
    Watch,
)
from graders.runner.watching.tracing import watch
from graders.values import codec

_BATCHES = msgspec.msgpack.Decoder(Batch)
# Given back when a program has used up its memory, so that there is room to say so.
_reserve = mmap.mmap(-1, 4 * 1024 * 1024, flags=mmap.MAP_PRIVATE)
# A program and a case that make the commonest calls, to warm up with.
_SAMPLE = """\
import numpy as np
eps = 1e-12
def sample(X, y):
    z = np.asarray(X, dtype=float) @ np.ones(len(X[0]))
    losses = np.maximum(0, 1 - np.array(y) * z) + np.log(np.exp(-z) + eps) ** 2
    return round(float(np.mean(losses) + np.sqrt(losses.sum()) / 2), 4), np.round(z, 4)
"""
_SAMPLE_SETUP = "X, y = rng.normal(size=(n, 2)) + rng.uniform(size=2), rng.choice([-1, 1], size=n)"


class _Runner:
    def __init__(self) -> None:
        self._program: Program | None = None
        self._console = console.Console()
        self._locating = LocatingSteps()

    def answer(self, step: Step, seconds: float) -> Outcome:
        self._console.reset()
        value, failure = b"", None
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            value = codec.encode(self._perform(step), protocol.most_value_bytes(step))
        except BaseException as error:
            if isinstance(error, MemoryError):
                _reserve.close()
            failure = self._program.failure(error) if self._program else failures.from_exception(error)
        signal.setitimer(signal.ITIMER_PROF, 0)
        violations = self._program.take_violations() if self._program else ()
        skipped = self._program.skipped() if self._program and isinstance(step, Load) else ()
        return Outcome(value, failure, self._console.text(), violations, skipped)

    def stop_for_time(self, _signal: int, frame: FrameType | None) -> NoReturn:
        # Not an exception, which the program could catch.
        failure = Failure("timeout", places=failures.places_on_stack(frame))
        channel.write(protocol.frame(Outcome(failure=failure, output=self._console.text())))
        os._exit(0)

    def _perform(self, step: Step) -> object:
        if isinstance(step, LocatingStep):
            return self._locating.perform(step)
        if isinstance(step, Load):
            self._program = Program(step, self._console.attach)
            self._program.load()
            return None
        program = self._program
        assert program is not None
        match step:
            case Call(inputs, unround):
                return program.call(inputs, unround)
            case Probe(inputs, enough):
                return loops.count_lines(program, inputs, enough)
            case Fingerprint(inputs):
                return arguments.fingerprint(lambda: program.call(inputs))
            case Replay(setup, call, seed, n):
                return replay.write_out(setup, call, seed, program.scope(seed, n), program.entrypoints)
            case Derive():
                return derive_inputs(program, step)
            case Validate():
                return validate(program, step)
            case Watch():
                return watch(program, step)
            case Draw():
                return drawing.draw(program, step.inputs)
            case Check():
                return _check(program, step)
            case Measure(inputs, names):
                return evaluate(inputs, program.scope(inputs.seed, inputs.n) | arguments.snapshot(codec.decode(names)))


def _check(program: Program, step: Check) -> str | None:
    scope = program.scope(step.inputs.seed, step.inputs.n)
    exec(marshal.loads(step.inputs.setup), scope)
    for name, data in (("result", step.result), ("expected", step.expected)):
        scope[name] = arguments.snapshot(codec.decode(data))  # Decoded arrays are read-only.
    try:
        exec(marshal.loads(step.check), scope)
    except AssertionError as refusal:
        return str(refusal).strip()[: protocol.MESSAGE_CHARS]
    return None


def serve() -> None:
    signal.signal(signal.SIGPROF, _runner.stop_for_time)
    while True:
        batch = _BATCHES.decode(channel.read_frame())
        if batch.has_files and not shared.has_working_folder:
            shared.enter_working_folder()
            helper_modules.enable()
            databases.enable()
        for step in batch.steps:
            outcome = _runner.answer(step, batch.seconds)
            channel.write(protocol.frame(outcome))
            if outcome.failure and (outcome.failure.kind in protocol.FATAL or isinstance(step, Load)):
                return


def warm_up() -> None:
    """Does in the fork server, once, the first-use work that every fork would otherwise repeat."""
    seeding.remove_entropy()
    # BLAS maps its buffers on first use, and ends the process if a memory limit is in the way.
    np.linalg.solve(np.eye(200) @ np.eye(200), np.ones(200))
    setup = marshal.dumps(compile(_SAMPLE_SETUP, "setup", "exec"))
    call = Call(Inputs(setup, marshal.dumps(compile("sample(X, y)", "call", "eval")), 0, 4))
    runner = _Runner()
    # Python tunes a function's bytecode after a few calls, and a fork that did so would have to copy its pages.
    for demo in ("print(sample([[1]], [1]))", *[""] * 10):
        sent = protocol.frame(Batch([Load(_SAMPLE + demo, ("sample",), forgiving=True), call, call], 60))
        for step in _BATCHES.decode(sent[FRAME_HEADER.size :]).steps:
            protocol.frame(runner.answer(step, 60))


_runner = _Runner()
