"""Sends a request to a Celery worker and waits for its reply, whatever the request is for.

Celery carries the request, keeps its state and reply in the result backend, and retries a broken connection. Its own
ways to expire and redeliver a task compare clocks on different machines, and take minutes to notice a dead worker. So a
worker renews a task's state every second, and silence makes the caller try again later.

A worker that needs a file asks for it piece by piece, in the task's state. The caller puts each piece under a key that
the worker names, so the broker never holds more than one piece for a request.
"""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast

from celery import Celery, exceptions, states
from celery.result import AsyncResult
from kombu.exceptions import OperationalError
from redis import RedisError

from app.submissions.errors import Postponed
from graders import Cancelled

# Gives a piece of a file, from its digest and the offset to begin at.
ReadPiece = Callable[[str, int], bytes]
# Takes a request, a function that says whether its caller has stopped waiting, and one that reads the caller's files.
_Answer = Callable[[Any, Callable[[], bool], ReadPiece], object]
_TASK = "subgrader.request"
# The first comes early, since a page waits only briefly for it.
_FIRST_BEAT_SECONDS = 0.2
_BEAT_SECONDS = 1
# How long a caller listens before it asks itself whether it still wants the reply.
_LISTEN_SECONDS = 0.25
SILENCE_SECONDS = 8
_PIECE_KEY = "subgrader-piece-"
# A caller may itself have to fetch the file first.
_PIECE_SECONDS = 120
_RETRIES = {"max_retries": 2, "interval_start": 0, "interval_step": 0.2, "interval_max": 0.2}
# The result backend raises RuntimeError once its retries are spent.
_BROKER_ERRORS = (RedisError, OperationalError, OSError, RuntimeError)


class Workers:
    """The caller's end. Safe to share between threads."""

    def __init__(self, broker_url: str) -> None:
        self._app = _celery(broker_url)

    def ask(
        self,
        request: object,
        on_heard: Callable[[], None] = lambda: None,
        is_cancelled: Callable[[], bool] = lambda: False,
        read_piece: ReadPiece = lambda _digest, _offset: b"",
    ) -> Any:
        """A worker's reply to a request; both are JSON data. Calls `on_heard` at each sign that one has it.

        Raises Postponed if there is no reply to be had now, and Cancelled once `is_cancelled` is true.
        """
        try:
            return _reply(self._app.send_task(_TASK, [request], argsrepr=""), on_heard, is_cancelled, read_piece)
        except _BROKER_ERRORS as error:
            raise Postponed(f"The broker cannot be reached: {error.__cause__ or error}") from error


def serve(broker_url: str, answer: _Answer, threads: int) -> None:
    """The worker's end: replies to each request with `answer`, until the process is told to stop."""
    app = _celery(broker_url)
    _register(app, answer)
    app.Worker(pool="threads", concurrency=threads, quiet=True, redirect_stdouts=False, without_heartbeat=True).start()


def _celery(broker_url: str) -> Celery:
    app = Celery("subgrader", broker=broker_url, backend=broker_url, set_as_current=False)
    app.conf.update(
        task_default_queue="subgrader",
        task_publish_retry_policy=_RETRIES,
        result_expires=60,
        result_backend_transport_options={"retry_policy": _RETRIES},
        redis_socket_connect_timeout=5,
        redis_socket_timeout=SILENCE_SECONDS,
        broker_pool_limit=64,
        broker_connection_max_retries=None,
        broker_connection_retry_on_startup=True,
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
        worker_prefetch_multiplier=1,
    )
    return app


def _reply(
    result: "AsyncResult[object]", on_heard: Callable[[], None], is_cancelled: Callable[[], bool], read_piece: ReadPiece
) -> object:
    last_heard = time.monotonic()

    def hear(news: dict[str, Any]) -> None:
        nonlocal last_heard
        if news["task_id"] == result.id:
            on_heard()
            if news["status"] == states.STARTED and (wanted := news["result"]):
                piece = read_piece(wanted["digest"], wanted["offset"])
                key, client = _PIECE_KEY + wanted["key"], cast(Any, result.backend).client
                client.pipeline().rpush(key, piece).expire(key, _PIECE_SECONDS).execute()
            last_heard = time.monotonic()

    while time.monotonic() - last_heard < SILENCE_SECONDS:
        with suppress(exceptions.TimeoutError):
            reply = result.get(_LISTEN_SECONDS, propagate=False, on_message=hear)
            if not result.successful():
                raise Postponed(f"A worker failed; is it another version? {reply!r}")
            return reply
        if is_cancelled():
            result.forget()  # The worker sees that nobody is listening.
            raise Cancelled
    result.forget()
    raise Postponed("No worker answered.")


def _register(app: Celery, answer: _Answer) -> None:
    @app.task(name=_TASK, bind=True, shared=False)
    def task(call: Any, request: object) -> object:
        task_id = call.request.id
        if not _is_awaited(app.backend, task_id):
            raise exceptions.Ignore
        with _heartbeat(app.backend, task_id):
            return answer(
                request, lambda: not _is_awaited(app.backend, task_id), partial(_ask_for_piece, app.backend, task_id)
            )


def _ask_for_piece(backend: Any, task_id: str, digest: str, offset: int) -> bytes:
    key, deadline = secrets.token_hex(16), time.monotonic() + _PIECE_SECONDS
    backend.store_result(task_id, {"digest": digest, "offset": offset, "key": key}, states.STARTED)
    while time.monotonic() < deadline and _is_awaited(backend, task_id):
        if popped := backend.client.blpop(_PIECE_KEY + key, _BEAT_SECONDS):
            return bytes(popped[1])
    raise TimeoutError("The server did not send a file.")


def _is_awaited(backend: Any, task_id: str) -> bool:
    """A caller listens for the reply until it gives up or dies. Work that piled up meanwhile is not done for nobody."""
    ((_, listeners),) = backend.client.pubsub_numsub(backend.get_key_for_task(task_id))
    return bool(listeners)


@contextmanager
def _heartbeat(backend: Any, task_id: str) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        pause = _FIRST_BEAT_SECONDS
        while not finished.wait(pause):
            pause = _BEAT_SECONDS
            with suppress(*_BROKER_ERRORS):
                backend.store_result(task_id, None, states.STARTED)

    (thread := threading.Thread(target=beat, daemon=True)).start()
    try:
        yield
    finally:
        finished.set()
        # A late beat would take the reply's place.
        thread.join()
