"""Requests to one site. Every one that the client makes is safe to repeat, so each is tried until it is answered."""

from __future__ import annotations

import gzip
import json
import ssl
import time
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from .errors import NoAnswer, Problem, Refused
from .memory import Memory

_T = TypeVar("_T")
_PAUSES = (0.5, 1, 2, 4, 8)
_TIMEOUT_SECONDS = 120
_PASSING = (429, 502, 503, 504)


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the token, or the work, to another address."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


class Connection:
    def __init__(self, site: str | None) -> None:
        self.site = (site or _own_site()).rstrip("/")
        if urlsplit(self.site).scheme not in ("http", "https"):
            raise Problem(f"`{self.site}` is not a site's address, which starts with https://.")
        self.memory = Memory(self.site)
        self.token: str | None = self.memory.get("token")
        self._opener = build_opener(_NoRedirects)

    def get(self, path: str) -> Any:
        return self.send("GET", path, None, _decoded, compressed=True)

    def post(self, path: str, body: object) -> Any:
        """Sends bytes as they are, and anything else as JSON."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self.send("POST", path, data, _decoded, compressed=True)

    def send(
        self, method: str, path: str, data: bytes | None, read: Callable[[HTTPResponse], _T], compressed: bool = False
    ) -> _T:
        headers = {"Content-Type": "application/json", "User-Agent": "subgrader-client"}
        headers |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= {"Accept-Encoding": "gzip"} if compressed else {}
        request = Request(self.site + path, data, headers, method=method)
        for pause in (*_PAUSES, 0):
            try:
                with self._opener.open(request, timeout=_TIMEOUT_SECONDS) as response:
                    return read(response)
            except HTTPError as error:
                problem: Problem = _refusal(error)
                if error.code not in _PASSING:
                    break
            except (OSError, HTTPException, EOFError) as error:
                cause = getattr(error, "reason", error)
                problem = NoAnswer(f"{self.site} cannot be reached: {cause}.")
                if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
                    break
            time.sleep(pause)
        raise problem


def _own_site() -> str:
    """The site that this copy was installed from."""
    try:
        return Path(__file__).with_name("site.txt").read_text(encoding="utf-8")
    except FileNotFoundError:
        raise Problem("This copy did not come from a site. Give one with --site.") from None


def _body(response: HTTPResponse | HTTPError) -> bytes:
    data = response.read()
    return gzip.decompress(data) if response.headers.get("Content-Encoding") == "gzip" else data


def _decoded(response: HTTPResponse) -> Any:
    try:
        return json.loads(_body(response))
    except ValueError:
        raise NoAnswer("Something other than the site answered, such as a network's sign-in page.") from None


def _refusal(error: HTTPError) -> Problem:
    try:
        message = str(json.loads(_body(error))["detail"])
    except (ValueError, LookupError, TypeError, OSError, HTTPException):
        message = f"The site answered with status {error.code}."
    if error.code < 400:
        return NoAnswer(f"The site sends the client on to {error.headers['Location']}. Install it from there.")
    return NoAnswer(message) if error.code >= 500 else Refused(error.code, message)
