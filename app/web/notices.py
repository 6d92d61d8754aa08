"""A sentence that the next page shows once, such as "Saved."."""

from datetime import timedelta
from urllib.parse import quote, unquote

from fastapi import Request

from app.web.cookies import clear_cookie, set_cookie

_COOKIE = "subgrader_notice"
# A cookie holds 4,096 bytes, and a character can take 12.
_LONGEST = 320


def leave(request: Request, notice: str) -> None:
    set_cookie(request, _COOKIE, quote(notice[:_LONGEST], safe=""), timedelta(minutes=1))


def take(request: Request) -> str:
    notice = unquote(request.cookies.get(_COOKIE, ""))
    if notice:
        clear_cookie(request, _COOKIE)
    return notice
