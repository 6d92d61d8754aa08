"""Sets cookies. They are noted on the request, and `guards` sends them with whatever response comes of it.

Inside another site's frame a browser keeps only partitioned cookies, which it holds apart for each framing site.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Literal

from fastapi import Request, Response

SESSION_COOKIE = "subgrader_session"
# It marks a partition, since a script's requests do not say whether they come from a frame.
_PARTITION_COOKIE = "subgrader_partition"
_PARTITION_LIFETIME = timedelta(days=400)  # As long as any other cookie can last.


def set_cookie(
    request: Request, name: str, value: str, lifetime: timedelta | None, *, is_cross_site: bool = False
) -> None:
    """`is_cross_site` has the browser send it even with a form that another site posts here."""
    is_secure = is_https(request)
    same_site: Literal["lax", "none"] | None = "lax"
    if _is_partitioned(request):
        is_secure, same_site = True, "none"
    elif is_cross_site:
        # Browsers take "none" only over HTTPS. Left unsaid, it holds for a cookie's first two minutes.
        same_site = "none" if is_secure else None
    carrier = Response()
    seconds = None if lifetime is None else int(lifetime.total_seconds())
    carrier.set_cookie(name, value, seconds, secure=is_secure, httponly=True, samesite=same_site)
    request.state.cookies[name] = carrier.headers["set-cookie"]


def clear_cookie(request: Request, name: str) -> None:
    set_cookie(request, name, "", timedelta(0))


def headers(request: Request) -> Iterator[str]:
    """The values of the response's Set-Cookie headers."""
    for name, header in request.state.cookies.items():
        # A frame on the LMS's own domain has the ordinary cookies too, and one would hide its partitioned namesake.
        # And a cookie that is only set again does not begin its two minutes again.
        if _is_partitioned(request) or "SameSite" not in header:
            yield f"{name}=; Max-Age=0; Path=/; SameSite=lax{'; Secure' if is_https(request) else ''}"
        yield f"{header}; Partitioned" if _is_partitioned(request) else header


def begin_partition(request: Request) -> None:
    """Makes cookies partitioned from here on. `has_partition` then shows whether the browser keeps them."""
    request.state.cookies[_PARTITION_COOKIE] = ""
    set_cookie(request, _PARTITION_COOKIE, "1", _PARTITION_LIFETIME)


def has_partition(request: Request) -> bool:
    return _PARTITION_COOKIE in request.cookies


def is_https(request: Request) -> bool:
    # Behind a proxy the request itself may be plain HTTP.
    return request.scope["scheme"] == "https" or bool(request.app.state.site.settings.address().startswith("https:"))


def _is_partitioned(request: Request) -> bool:
    return has_partition(request) or _PARTITION_COOKIE in request.state.cookies
