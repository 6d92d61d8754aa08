"""Sets cookies. They are noted on the request, and `guards` sends them with whatever response comes of it."""

from datetime import timedelta

from fastapi import Request, Response

SESSION_COOKIE = "subgrader_session"


def set_cookie(request: Request, name: str, value: str, lifetime: timedelta | None) -> None:
    carrier = Response()
    seconds = None if lifetime is None else int(lifetime.total_seconds())
    # Behind a proxy the request itself may be plain HTTP.
    is_https = request.url.scheme == "https" or request.app.state.site.settings.address().startswith("https:")
    carrier.set_cookie(name, value, seconds, secure=is_https, httponly=True, samesite="lax")
    request.state.cookies[name] = carrier.headers["set-cookie"]


def clear_cookie(request: Request, name: str) -> None:
    set_cookie(request, name, "", timedelta(0))
