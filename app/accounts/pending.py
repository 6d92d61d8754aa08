"""Keeps a sign-in between two requests. It takes both a key from the address and the browser's cookie to go on."""

import secrets
from datetime import timedelta
from typing import TypeVar

from fastapi import Request
from pydantic import BaseModel
from sqlmodel import Session, col, delete

from app.accounts import credentials
from app.accounts.tables import PendingSignIn
from app.errors import Refusal
from app.storage.columns import now
from app.web.cookies import set_cookie

_Step = TypeVar("_Step", bound=BaseModel)
COOKIE = "subgrader_sign_in"
_LIFETIME = timedelta(minutes=30)


def keep(request: Request, session: Session, step: BaseModel) -> str:
    """Stores a step, and gives its key."""
    # The cookie is shared, so that a sign-in in one tab does not end that in another.
    browser = request.cookies.get(COOKIE) or secrets.token_urlsafe(32)
    set_browser(request, browser)
    return store(session, step, _LIFETIME, browser)


def store(session: Session, step: BaseModel, lifetime: timedelta, browser: str = "") -> str:
    """As `keep`. With no `browser`, the key alone finds the step."""
    key = secrets.token_urlsafe(32)
    session.exec(delete(PendingSignIn).where(col(PendingSignIn.expires_at) < now()))
    digest = _digest(type(step), browser, key)
    session.add(PendingSignIn(digest=digest, content=step.model_dump_json(), expires_at=now() + lifetime))
    return key


def set_browser(request: Request, browser: str) -> None:
    # An LMS answers by a form that is posted from its own site.
    set_cookie(request, COOKIE, browser, _LIFETIME, is_cross_site=True)


def read(request: Request, session: Session, kind: type[_Step], key: str) -> _Step:
    return kind.model_validate_json(_row(request, session, kind, key).content)


def take(request: Request, session: Session, kind: type[_Step], key: str) -> _Step:
    """Reads a step for the last time."""
    row = _row(request, session, kind, key)
    session.delete(row)
    return kind.model_validate_json(row.content)


def find(session: Session, kind: type[BaseModel], key: str, browser: str = "") -> PendingSignIn | None:
    row = session.get(PendingSignIn, _digest(kind, browser, key))
    return row if row and row.expires_at > now() else None


def redeem(session: Session, kind: type[_Step], key: str) -> _Step | None:
    """Uses up a step that was stored for any browser."""
    if row := find(session, kind, key):
        session.delete(row)
    return kind.model_validate_json(row.content) if row else None


def _row(request: Request, session: Session, kind: type[BaseModel], key: str) -> PendingSignIn:
    row = find(session, kind, key, request.cookies.get(COOKIE, ""))
    if row is None:
        raise Refusal(400, "This sign-in is finished, has expired, or began in another browser. Start it again.")
    return row


def _digest(kind: type[BaseModel], browser: str, key: str) -> str:
    return credentials.digest(f"{kind.__name__} {browser} {key}")
