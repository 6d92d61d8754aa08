"""The tool's key, with which it signs what it sends to a platform."""

import secrets
import time
from functools import cache
from typing import TYPE_CHECKING, Any

from sqlmodel import Session, delete, select

from app.lms.tables import ToolKey
from app.storage.database import Database

if TYPE_CHECKING:
    from joserfc.jwk import RSAKey

ALGORITHM = "RS256"
_LIFETIME_SECONDS = 300
# Moodle refuses a token that was issued after its own clock's time.
_BACKDATED_SECONDS = 30


def public_set(database: Database) -> dict[str, Any]:
    return {"keys": [_key(database).as_dict(private=False)]}


def sign(database: Database, claims: dict[str, Any]) -> str:
    """A token with these claims, a short life and an id of its own."""
    from joserfc import jwt

    key, issued = _key(database), int(time.time()) - _BACKDATED_SECONDS
    claims = claims | {"iat": issued, "exp": issued + _LIFETIME_SECONDS, "jti": secrets.token_urlsafe(16)}
    return jwt.encode({"alg": ALGORITHM, "kid": key.kid}, claims, key)


def withdraw(session: Session) -> None:
    """Ends the key's use and its publication. The next is made when one is needed."""
    session.exec(delete(ToolKey))


def _key(database: Database) -> "RSAKey":
    """The key, which is made when it is first needed."""
    from joserfc.jwk import RSAKey

    with database.read() as session:
        stored = session.exec(select(ToolKey)).first()
    if stored is None:
        new = RSAKey.generate_key(2048)
        with database.write() as session:
            stored = session.exec(select(ToolKey)).first() or ToolKey(
                kid=new.thumbprint(), pem=new.as_pem(private=True).decode()
            )
            session.add(stored)
    return _parsed(stored.kid, stored.pem)


@cache
def _parsed(kid: str, pem: str) -> "RSAKey":
    from joserfc.jwk import RSAKey

    return RSAKey.import_key(pem, {"kid": kid, "alg": ALGORITHM, "use": "sig"})
