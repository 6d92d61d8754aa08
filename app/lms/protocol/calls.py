"""Makes one HTTP request of a platform, within limits of time and size."""

import asyncio
import json
import ssl
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from app.accounts.identities import one_line
from app.storage.columns import now
from graders.limits import MIB

_T = TypeVar("_T")
TIMEOUT_SECONDS = 10
_LARGEST_REPLY = 32 * MIB
_LONGEST_PAUSE_SECONDS = 3600


class CallFailed(Exception):
    """A platform did not do what was asked. The message is for instructors."""

    def __init__(self, message: str, status: int = 0, retry_after: float = 0) -> None:
        super().__init__(message)
        # 0 where no answer came.
        self.status = status
        self.retry_after = retry_after

    @property
    def is_outage(self) -> bool:
        """Whether any other call would fail too just now."""
        return self.status in (0, 401, 408, 429) or self.status >= 500


@dataclass(frozen=True)
class Reply:
    body: bytes
    next_page: str | None

    def read(self, kind: type[_T]) -> _T:
        try:
            return TypeAdapter(kind).validate_json(self.body)
        except ValidationError as error:
            fault = error.errors()[0]
            cause = one_line(" ".join([".".join(map(str, fault["loc"])), fault["msg"]]))
            raise CallFailed(f"The LMS's answer cannot be read: {cause}.", 200) from None


def call(method: str, url: str, headers: dict[str, str] | None = None, body: str | None = None) -> Reply:
    """Raises CallFailed unless the platform says yes. A redirect is not followed, since a token may go with it."""
    import httpx2  # Most sites never call a platform.

    # Canvas turns away a request without a user agent.
    sent = {"User-Agent": f"Subgrader/{version('subgrader')}", "Accept": "application/json", **(headers or {})}

    async def exchange() -> Reply:
        received = bytearray()
        # One limit for the whole exchange, which a platform that answers a byte at a time cannot stretch.
        async with (
            asyncio.timeout(TIMEOUT_SECONDS),
            httpx2.AsyncClient(verify=_trusted_authorities(), timeout=None) as client,
            client.stream(method, url, headers=sent, content=body) as response,
        ):
            async for chunk in response.aiter_bytes():
                received += chunk
                if len(received) > _LARGEST_REPLY:
                    raise CallFailed(f"The LMS's answer is larger than {_LARGEST_REPLY // MIB} MB.")
        if not response.is_success:
            retry_after = response.headers.get("retry-after", "")
            raise _failure(response.status_code, response.reason_phrase, bytes(received), retry_after)
        return Reply(bytes(received), response.links.get("next", {}).get("url"))

    try:
        return asyncio.run(exchange())
    except TimeoutError:
        raise CallFailed(f"The LMS did not answer within {TIMEOUT_SECONDS} seconds.") from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise CallFailed(f"The LMS cannot be reached: {one_line(error).rstrip('.') or 'it hung up'}.") from None


@cache
def _trusted_authorities() -> ssl.SSLContext:
    return ssl.create_default_context()


def _failure(status: int, reason: str, body: bytes, retry_after: str) -> CallFailed:
    message = f"The LMS answered {status}: {one_line(_explanation(body) or reason).rstrip('.')}."
    # Canvas has long said this with 403.
    is_throttled = status == 403 and b"Rate Limit Exceeded" in body
    return CallFailed(message, 429 if is_throttled else status, min(_seconds(retry_after), _LONGEST_PAUSE_SECONDS))


def _explanation(body: bytes) -> object:
    """The sentence in an error of Canvas's, of Moodle's or of OAuth's."""
    with suppress(ValueError, AttributeError):
        error = json.loads(body)
        error = error["errors"] if isinstance(error.get("errors"), dict) else error
        keys = ("message", "errorMessage", "error_description", "reason", "error", "errors")
        return next(filter(None, map(error.get, keys)), None)
    return None


def _seconds(retry_after: str) -> float:
    with suppress(ValueError, TypeError):
        return (
            int(retry_after) if retry_after.isdigit() else (parsedate_to_datetime(retry_after) - now()).total_seconds()
        )
    return 0
