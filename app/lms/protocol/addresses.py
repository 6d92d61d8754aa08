"""Which of a platform's addresses may be used."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from app.errors import Refusal
from app.settings import is_loopback, is_private_channel


def checked(url: str, what: str, *, beside: str | None = None) -> str:
    """Refuses all but HTTPS, and plain HTTP on loopback.

    `beside` is an address of the platform that gave this one. Only a platform on loopback may point there.
    """
    is_usable = False
    with suppress(ValueError):
        is_usable = is_private_channel(url) and urlsplit(url).port != 0
    if not is_usable or not url.isprintable() or " " in url or "@" in origin(url):
        raise Refusal(422, f"The {what} must be an https address, or an http one on loopback, and not “{url[:200]}”.")
    if beside and is_loopback(urlsplit(url).hostname) and not is_loopback(urlsplit(beside).hostname):
        raise Refusal(422, f"The {what} points at this server's own machine.")
    return url


def origin(url: str) -> str:
    return re.split(r"(?<![:/])[/?#]", url, maxsplit=1)[0].lower()
