"""Secrets that work once: an operator's leave to register a platform, and a frame's session on its way to a tab.

They are stored with the steps of `app.accounts.pending`, and unlike those can be used from any browser.
"""

import secrets
from datetime import timedelta
from typing import TypeVar

from pydantic import BaseModel
from sqlmodel import Session, col, delete

from app.accounts import credentials
from app.accounts.tables import PendingSignIn
from app.storage.columns import now

_Content = TypeVar("_Content", bound=BaseModel)


def issue(session: Session, content: BaseModel, lifetime: timedelta) -> str:
    secret = secrets.token_urlsafe(32)
    session.exec(delete(PendingSignIn).where(col(PendingSignIn.expires_at) < now()))
    digest = _digest(type(content), secret)
    session.add(PendingSignIn(digest=digest, content=content.model_dump_json(), expires_at=now() + lifetime))
    return secret


def is_valid(session: Session, kind: type[BaseModel], secret: str) -> bool:
    return _unexpired(session, kind, secret) is not None


def redeem(session: Session, kind: type[_Content], secret: str) -> _Content | None:
    if ticket := _unexpired(session, kind, secret):
        session.delete(ticket)
        return kind.model_validate_json(ticket.content)
    return None


def _unexpired(session: Session, kind: type[BaseModel], secret: str) -> PendingSignIn | None:
    ticket = session.get(PendingSignIn, _digest(kind, secret))
    return ticket if ticket and ticket.expires_at > now() else None


def _digest(kind: type[BaseModel], secret: str) -> str:
    return credentials.digest(f"{kind.__name__} {secret}")
