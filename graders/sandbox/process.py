"""The decider's handle on one fork: sends it steps, holds it to its limits, and collects what it says."""

import os
import resource
import select
import signal
import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, Self

import msgspec

from graders import limits
from graders.runner.protocol import (
    FATAL,
    FRAME_HEADER,
    Batch,
    Failure,
    FileRequest,
    Hello,
    Load,
    Outcome,
    Step,
    frame,
    most_value_bytes,
)
from graders.sandbox.errors import REMEDY, SandboxLost, SandboxUnavailable
from graders.sandbox.file_access import FileAccess
from graders.sandbox.fork_server import ForkServer
from graders.sandbox.stopwatch import TICK_SECONDS, Stopwatch, cpu_seconds
from graders.spec.files import ExerciseFile

# A quick process raises TooSlow early on. A yielding one gives way to others for the CPU. Neither changes a verdict.
Priority = Literal["normal", "quick", "yielding"]

_QUICK_SECONDS = 0.05
_YIELDING_NICENESS = 15
_MESSAGES: msgspec.msgpack.Decoder[Outcome | FileRequest] = msgspec.msgpack.Decoder(Outcome | FileRequest)
# Room in an outcome for all but its value: output, a traceback and notes.
_REPORT_BYTES = 512 * limits.KIB
_READ_BYTES = 64 * limits.KIB
_HELLO_SECONDS = 60
_GARBLED = Failure("crash", message="it sent the grader more data than it may, or data that is not a result")


class _Ended(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Process:
    """A locked fork, good for one program."""

    def __init__(
        self, server: ForkServer, memory_bytes: int, priority: Priority, files: Sequence[ExerciseFile]
    ) -> None:
        self._priority = priority
        self._server = server
        self._files = FileAccess(files, server.ready().shared_libraries)
        self._ticket = b""
        self._channel = server.take_fork()
        server.users.add(self)
        self._received = bytearray()
        self._pid: int | None = None
        self.has_ended = False
        try:
            self._greet(server.ready().address_space + memory_bytes)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        assert self._pid is not None
        return self._pid

    @property
    def cpu_seconds(self) -> float | None:
        """What it has used so far. None once it has been reaped."""
        return None if self._pid is None else cpu_seconds(self._pid)

    def run(self, steps: Sequence[Step], seconds: float) -> list[Outcome]:
        """One outcome for each step, up to and including the one that ended the process."""
        outcomes: list[Outcome] = []
        if steps and not self.has_ended:
            try:
                self._exchange(steps, seconds, outcomes)
            except _Ended as ended:
                outcomes.append(Outcome(failure=ended.failure))
                self.has_ended = True
        return outcomes

    def close(self) -> None:
        if self._pid is not None:
            self._server.release(self._pid)
            self._pid = None
        self._channel.close()
        self._server.users.discard(self)

    def _greet(self, address_space: int) -> None:
        try:
            self._channel.settimeout(_HELLO_SECONDS)
            hello = msgspec.msgpack.decode(self._channel.recv(_READ_BYTES)[FRAME_HEADER.size :], type=Hello)
            self._pid = hello.pid
            if hello.refusal:
                raise SandboxUnavailable(f"The sandbox cannot start: {hello.refusal}. {REMEDY}")
            resource.prlimit(hello.pid, resource.RLIMIT_AS, (address_space, address_space))
            if self._priority == "yielding":
                os.setpriority(os.PRIO_PROCESS, hello.pid, max(_YIELDING_NICENESS, os.nice(0)))
        except (OSError, msgspec.DecodeError) as error:
            self._server.close()
            raise SandboxLost(f"A fork ended before it began: {error}") from error
        self._channel.setblocking(False)

    def _exchange(self, steps: Sequence[Step], seconds: float, outcomes: list[Outcome]) -> None:
        stopwatch = Stopwatch(self.pid, seconds, _QUICK_SECONDS if self._priority == "quick" else None)
        unsent = memoryview(frame(Batch(list(steps), seconds, self._files.has_working_folder)))
        allowance = limits.BATCH_BYTES
        poller = select.poll()
        while True:
            # A program can stop reading, so even sending has to be done under the stopwatch.
            if unsent:
                unsent = unsent[self._send(unsent) :]
            poller.register(self._channel, select.POLLIN | (select.POLLOUT if unsent else 0))
            poller.poll(TICK_SECONDS * 1000)
            allowance -= self._receive()
            while (message := self._next_message(step := steps[len(outcomes)])) is not None:
                if isinstance(message, FileRequest):
                    if unsent or message.ticket != self._ticket:
                        raise _Ended(_GARBLED)
                    unsent = self._start_reply(message)
                    continue
                outcomes.append(message)
                if message.failure and (message.failure.kind in FATAL or isinstance(step, Load)):
                    self.has_ended = True
                if self.has_ended or len(outcomes) == len(steps):
                    return
                stopwatch.next_step()
            if allowance < 0:
                raise _Ended(_GARBLED)
            if stopwatch.is_over(lambda: poller.poll(0)):
                raise _Ended(Failure("timeout"))

    def _start_reply(self, request: FileRequest) -> memoryview:
        """Sends the descriptor, if any, with as much of the reply as the socket takes, and gives the rest."""
        reply, descriptor = self._files.answer(request.verb, os.fsdecode(request.path))
        reply.ticket = self._ticket = os.urandom(8)
        data = memoryview(frame(reply))
        try:
            return data[self._send(data, descriptor) :]
        finally:
            if descriptor is not None:
                os.close(descriptor)

    def _send(self, data: memoryview, descriptor: int | None = None) -> int:
        try:
            if descriptor is None:
                return self._channel.send(data)
            return socket.send_fds(self._channel, [data], [descriptor])
        except BlockingIOError:
            return 0
        except ConnectionError:
            return len(data)  # Reading comes next, and finds out why.

    def _receive(self) -> int:
        data = b""
        try:
            with suppress(ConnectionError):
                data = self._channel.recv(_READ_BYTES)
        except BlockingIOError:
            return 0
        if not data:
            raise _Ended(self._cause_of_death())
        self._received += data
        return len(data)

    def _next_message(self, step: Step) -> Outcome | FileRequest | None:
        """The step's next message, once all of it has come. One that claims to be too long is refused unread."""
        if len(self._received) < FRAME_HEADER.size:
            return None
        end = FRAME_HEADER.size + FRAME_HEADER.unpack_from(self._received)[0]
        if end > most_value_bytes(step) + _REPORT_BYTES:
            raise _Ended(_GARBLED)
        if len(self._received) < end:
            return None
        body = self._received[FRAME_HEADER.size : end]
        del self._received[:end]
        try:
            return _MESSAGES.decode(body)
        except ValueError:
            raise _Ended(_GARBLED) from None

    def _cause_of_death(self) -> Failure:
        pid, self._pid = self.pid, None
        code = self._server.autopsy(pid)
        if code == -signal.SIGKILL:
            # A program can send no signal, so this one came from outside.
            raise SandboxLost("A fork was killed from outside.")
        if code >= 0:
            return Failure("exit")
        return Failure("crash", message=f"Python stopped with signal {-code}, {signal.strsignal(-code)}")
