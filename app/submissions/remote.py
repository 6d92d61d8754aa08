"""The Grader of a server that has workers. It passes every request on, and runs no code itself."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar, cast

from app.submissions.errors import Postponed
from app.submissions.workers import Workers
from graders import PIECE_BYTES, Grader, Prepare, Request, decode_reply, encode_request, files_needed

_Reply = TypeVar("_Reply")
_KEPT_EXERCISES = 1024
# How long a page waits for a sign that a worker has taken its request.
_PAGE_SECONDS = 0.6


class RemoteGrader(Grader):
    """Has workers answer each request. Raises Postponed while none does."""

    def __init__(self, broker_url: str) -> None:
        self._workers = Workers(broker_url)
        self._preparations: OrderedDict[tuple[str, str], _Preparation] = OrderedDict()
        self._lock = threading.Lock()

    def ask(self, request: Request[_Reply], is_cancelled: Callable[[], bool] = lambda: False) -> _Reply:
        if isinstance(request, Prepare):
            return cast(_Reply, self._preparation(request).wait())
        return _ask(self._workers, request, is_cancelled=is_cancelled)

    def _preparation(self, request: Prepare) -> "_Preparation":
        """Keeps the replies to `Prepare`, since every view of an exercise's page asks for one."""
        key = (request.exercise.file, request.exercise.version)
        with self._lock:
            preparation = self._preparations.pop(key, None)
            if preparation is None or preparation.has_failed:
                preparation = _Preparation(self._workers, request)
            self._preparations[key] = preparation
            if len(self._preparations) > _KEPT_EXERCISES:
                self._preparations.popitem(last=False)
            return preparation


class _Preparation:
    """Asks for `Prepare` in a thread of its own, so that a page need not wait for workers that are away."""

    def __init__(self, workers: Workers, request: Prepare) -> None:
        self._reply: Future[list[str]] = Future()
        self._heard = threading.Event()
        self._seconds_to_wait = _PAGE_SECONDS
        threading.Thread(target=self._ask, args=(workers, request), name="Preparing", daemon=True).start()

    @property
    def has_failed(self) -> bool:
        return self._reply.done() and self._reply.exception() is not None

    def wait(self) -> list[str]:
        """The reply, if a worker takes the request soon. Only the first caller waits for one that does not."""
        if not self._heard.wait(self._seconds_to_wait):
            self._seconds_to_wait = 0
            raise Postponed("No worker has answered yet.")
        return self._reply.result()

    def _ask(self, workers: Workers, request: Prepare) -> None:
        try:
            self._reply.set_result(_ask(workers, request, on_heard=self._heard.set))
        except Exception as error:
            self._reply.set_exception(error)
        finally:
            self._heard.set()


def _ask(workers: Workers, request: Request[_Reply], **callbacks: Callable[[], Any]) -> _Reply:
    def read_piece(digest: str, offset: int) -> bytes:
        """A worker can have only the files of the request that it holds."""
        file = next((each for each in files_needed(request) if each.digest == digest), None)
        if file is None:
            return b""
        try:
            with file.path.open("rb") as content:
                content.seek(offset)
                return content.read(PIECE_BYTES)
        except OSError as error:
            raise Postponed(f"`{file.name}` cannot be sent to a worker: {error.strerror}.") from error

    return decode_reply(request, workers.ask(encode_request(request), read_piece=read_piece, **callbacks))
