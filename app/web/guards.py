"""What every request passes through: a size limit, a cross-site check, and protective headers."""

import secrets
import time
from typing import Any
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import metrics
from app.storage.columns import now
from app.web import cookies, framing
from graders.limits import MIB

REQUEST_BYTES = MIB
FILE_BYTES = 10 * MIB
# Room for a file in base 64, as a refused form carries it.
UPLOAD_BYTES = 16 * MIB
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action {form_action}; base-uri 'none'; frame-ancestors {ancestors}"
)
_HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The page of a refused form is drawn within a request that has been through here.
        if scope["type"] != "http" or scope.get("state", {}).get("refused"):
            await self._app(scope, receive, send)
            return
        # The editor writes its own style element, which the nonce lets in.
        state = scope.setdefault("state", {})
        state.update(nonce=secrets.token_urlsafe(16), cookies={}, form_action="'self'")
        # For `app.web.forms`.
        state.update(page_id=secrets.token_urlsafe(16), page_owner="", sent=None, refused=None)
        started, request = time.monotonic(), Request(scope)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                sent = MutableHeaders(scope=message)
                policy = _POLICY.format(ancestors=framing.ancestors(request), **state)
                sent.update(_HEADERS)
                sent.setdefault("Content-Security-Policy", policy)
                # A window that an LMS opened, to register the tool or pick an assignment, reports back to it.
                if not scope["path"].startswith("/lti/"):
                    sent["Cross-Origin-Opener-Policy"] = "same-origin"
                # Going back after signing out must not show the last person's pages.
                sent.setdefault("Cache-Control", "no-store")
                for cookie in cookies.headers(request):
                    sent.append("Set-Cookie", cookie)
                route = getattr(scope.get("route"), "path", "other")
                metrics.REQUEST_SECONDS.labels(route, message["status"]).observe(time.monotonic() - started)
            await send(message)

        headers, app = request.headers, self._app
        is_write = scope["method"] not in ("GET", "HEAD", "OPTIONS")
        if is_write and _is_cross_site(headers) and not framing.is_from_platform(request):
            app = JSONResponse({"detail": "Requests from another site are refused."}, 403)
        elif detour := framing.detour(request):
            app = RedirectResponse(detour, 303)
        await app(scope, _limited(receive, headers, state), send_guarded)


def _is_cross_site(headers: Headers) -> bool:
    """Whether another site's page made the request.

    Browsers send at least one of these with every write. A script that sends neither holds no victim's cookie.
    """
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] not in ("same-origin", "none")
    try:
        return "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
    except ValueError:
        return True


def _limited(receive: Receive, headers: Headers, state: dict[str, Any]) -> Receive:
    """Refuses a body that is too large, whether it announces its length or comes in chunks."""
    announced = int(headers.get("content-length", 0))
    usual = UPLOAD_BYTES if headers.get("content-type", "").startswith("multipart/form-data") else REQUEST_BYTES
    received = 0

    async def receive_limited() -> Message:
        nonlocal received
        # A route that streams an upload to disk sets a limit of its own, once it knows who is calling.
        most = state.get("most_bytes", usual)
        too_large = f"The request is larger than the limit of {most // MIB} MB."
        if announced > most:
            raise HTTPException(413, too_large)
        message = await receive()
        received += len(message.get("body", b""))
        if received > most:
            raise HTTPException(413, too_large)
        # Lateness goes by the last byte, so a request cannot be begun on time and finished after.
        state["received_at"] = now()
        return message

    return receive_limited
