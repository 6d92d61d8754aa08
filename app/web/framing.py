"""Lets an LMS show the pages of a course's work in its frame. No page can be framed otherwise.

A launch leaves the LMS's origins in a cookie, so the permission to frame is that browser's alone, and that LMS's.
"""

import re
from collections.abc import Iterable
from datetime import timedelta
from urllib.parse import urlencode

from fastapi import Request

from app.web import cookies

NEW_TAB_PAGE = "/lti/tab"
# An LMS's own pages send these requests. They rest on a signed message or a secret, and never on a session.
_FROM_PLATFORM = re.compile(r"/lti/(login|launch|register/[^/]+)")
# Until a launch has been checked, its LMS may be at any address that a platform can have.
ANY_PLATFORM = "https: http://localhost:* http://127.0.0.1:*"
_FRAMEABLE = re.compile(r"/(lti/|exercises/|submissions/|courses/\d)")
_ORIGIN = re.compile(r"https?://[a-z0-9.-]+(:\d+)?", re.ASCII)
_LIFETIME = timedelta(days=30)
_MOST_ORIGINS = 12


def is_from_platform(request: Request) -> bool:
    return _FROM_PLATFORM.fullmatch(request.scope["path"]) is not None


def is_framed(request: Request) -> bool:
    """Whether the browser says that the page is for a frame."""
    return request.headers.get("sec-fetch-dest") in ("iframe", "frame")


def allow(request: Request, origins: Iterable[str]) -> None:
    """Lets these origins frame this browser's pages of work, as well as those of its other recent launches."""
    allowed = dict.fromkeys([*filter(_ORIGIN.fullmatch, origins), *_allowed(request)])
    cookies.set_cookie(request, _cookie_name(request), "|".join(list(allowed)[:_MOST_ORIGINS]), _LIFETIME)


def ancestors(request: Request) -> str:
    """Who may frame the response, as its Content-Security-Policy says it."""
    if is_from_platform(request):
        return ANY_PLATFORM
    return " ".join(_allowed(request) if _FRAMEABLE.match(request.scope["path"]) else ()) or "'none'"


def detour(request: Request) -> str | None:
    """Where to send an LMS's frame that asks for a page which cannot be framed, and would show only an error."""
    path, query = request.scope["path"], request.scope["query_string"].decode(errors="replace")
    if not is_framed(request) or request.method != "GET" or _FRAMEABLE.match(path) or path.startswith("/api/"):
        return None
    return f"{NEW_TAB_PAGE}?{urlencode({'next': f'{path}?{query}' if query else path})}" if _allowed(request) else None


def _allowed(request: Request) -> list[str]:
    return list(filter(_ORIGIN.fullmatch, request.cookies.get(_cookie_name(request), "").split("|")))


def _cookie_name(request: Request) -> str:
    # With the prefix, a browser takes it from no other host of the same domain.
    return f"{'__Host-' if cookies.is_https(request) else ''}subgrader_framed_by"
