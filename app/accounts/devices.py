"""The browser that a session belongs to."""

from fastapi import Request

from app.accounts import credentials
from app.web.cookies import SESSION_COOKIE, set_cookie

_BROWSERS = {"Firefox": "Firefox", "Edg": "Edge", "Chrom": "Chrome", "Safari": "Safari", "": "A browser"}
_SYSTEMS = {"Android": "Android", "iPhone": "iPhone", "Windows": "Windows", "Mac": "macOS", "Linux": "Linux"}


def describe(request: Request) -> str:
    """A name for the list of signed-in devices, such as "Firefox on Linux"."""
    agent = request.headers.get("user-agent", "")
    browser = next(name for mark, name in _BROWSERS.items() if mark in agent)
    return browser + next((f" on {name}" for mark, name in _SYSTEMS.items() if mark in agent), "")


def keep_session(request: Request, secret: str) -> None:
    set_cookie(request, SESSION_COOKIE, secret, credentials.LIFETIMES["session"])
