"""Runs a form's route once, however often the form is sent, on any number of servers.

A browser shows the reply to the last click, so each must get the first one's: its new token, or its session cookie.
Replies are therefore stored under a key that is derived from the form itself, and the database alone reveals none.
"""

import asyncio
import base64
import hashlib
import logging
from collections.abc import Awaitable, Callable
from datetime import timedelta
from http.cookies import SimpleCookie

import msgspec
from cryptography.fernet import Fernet
from fastapi import Request, Response
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import col, delete, update
from starlette.concurrency import run_in_threadpool

from app.errors import Refusal
from app.storage.columns import now
from app.storage.database import Database
from app.web.cookies import SESSION_COOKIE
from app.web.forms.sent import SentForm
from app.web.forms.tables import FormReceipt

_log = logging.getLogger(__name__)
_KEPT_FOR = timedelta(hours=12)
_POLL_SECONDS = 0.1
_LONGEST_RUN = timedelta(minutes=1)
# Only previews and downloads are larger, and those can safely run again.
_LARGEST_REPLY = 256 * 1024


class _Reply(msgspec.Struct):
    status: int
    headers: dict[str, str]
    body: bytes
    cookies: dict[str, str]
    # The session cookie before and after. Whoever is next at the browser, and resends the form, has neither.
    sessions: tuple[str, str]


async def run_once(request: Request, sent: SentForm, route: Callable[[], Awaitable[Response]]) -> Response:
    database: Database = request.app.state.site.database
    files = {name: (upload.name, upload.data) for name, upload in sent.files.items()}
    content = msgspec.msgpack.encode([sent.origin.id, request.url.path, request.url.query, sent.typed, files])
    key = hashlib.sha256(content).digest()
    digest, cipher = hashlib.sha256(key).hexdigest(), Fernet(base64.urlsafe_b64encode(key))
    if earlier := await _wait_for_turn(database, digest):
        return _replay(request, msgspec.msgpack.decode(cipher.decrypt(earlier), type=_Reply))
    try:
        response = await route()
    except Exception:  # Not a cancellation: the route's thread goes on, so the form must not run afresh.
        await run_in_threadpool(_settle, database, digest, None)
        raise
    is_kept = response.status_code < 400 and len(response.body) <= _LARGEST_REPLY
    stored = cipher.encrypt(msgspec.msgpack.encode(_record(request, response))) if is_kept else None
    await run_in_threadpool(_settle, database, digest, stored)
    return response


async def _wait_for_turn(database: Database, digest: str) -> bytes | None:
    """The reply to an earlier sending, or None once it falls to this request to run the route."""
    for _ in range(round(_LONGEST_RUN.total_seconds() / _POLL_SECONDS)):
        earlier = await run_in_threadpool(_claim, database, digest)
        if earlier is None or earlier.reply:
            return earlier.reply if earlier else None
        if now() - earlier.created_at > _LONGEST_RUN:  # Its server was probably stopped.
            break
        await asyncio.sleep(_POLL_SECONDS)
    raise Refusal(409, "You sent this before, and no answer came. See whether it took effect before you repeat it.")


def _claim(database: Database, digest: str) -> FormReceipt | None:
    with database.write(is_repeatable=True) as session:
        session.exec(delete(FormReceipt).where(col(FormReceipt.created_at) < now() - _KEPT_FOR))
        earlier = session.get(FormReceipt, digest)
        if earlier is None:
            session.add(FormReceipt(digest=digest))
        return earlier


def _settle(database: Database, digest: str, reply: bytes | None) -> None:
    """Stores the reply, or without one lets the form be sent afresh."""
    mine = col(FormReceipt.digest) == digest
    try:
        with database.write(is_repeatable=True) as session:
            session.exec(
                update(FormReceipt).where(mine).values(reply=reply) if reply else delete(FormReceipt).where(mine)
            )
    except SQLAlchemyError as error:  # The route has run, and an error now would tell its sender otherwise.
        _log.warning("A form's receipt could not be stored: %s", getattr(error, "orig", error))


def _record(request: Request, response: Response) -> _Reply:
    before = request.cookies.get(SESSION_COOKIE, "")
    changed = SimpleCookie(request.state.cookies.get(SESSION_COOKIE, "")).get(SESSION_COOKIE)
    sessions = (before, before if changed is None else changed.value)
    return _Reply(response.status_code, dict(response.headers), bytes(response.body), request.state.cookies, sessions)


def _replay(request: Request, reply: _Reply) -> Response:
    if request.cookies.get(SESSION_COOKIE, "") not in reply.sessions:
        raise Refusal(409, "This form has been sent already, under another sign-in.")
    request.state.cookies.update(reply.cookies)
    return Response(reply.body, reply.status, reply.headers)
