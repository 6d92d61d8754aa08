"""Issues, finds and revokes the secrets by which an account is known."""

import hashlib
import re
import secrets
from datetime import timedelta
from typing import Literal

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, or_, select, update

from app.accounts.tables import Credential, User
from app.errors import Refusal
from app.storage.columns import now

Kind = Literal["session", "token", "link"]
LIFETIMES: dict[Kind, timedelta | None] = {"session": timedelta(days=30), "token": None, "link": timedelta(days=7)}
_MOST_TOKENS = 50
_LONGEST_LABEL = 100
_BY_DIGEST = select(User, Credential).join(Credential).where(Credential.digest == bindparam("digest"))


def digest(secret: str) -> str:
    """What is stored in place of a secret. They are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(session: Session, user: User, kind: Kind, label: str = "") -> str:
    """Gives a new secret, of which only the digest is stored."""
    secret = new_secret()
    register(session, user, kind, digest(secret), label)
    return secret


def new_secret() -> str:
    # The prefix keeps a leading `-` from looking like an option on a command line.
    return f"sg_{secrets.token_urlsafe(32)}"


def register(session: Session, user: User, kind: Kind, secret_digest: str, label: str) -> None:
    """Makes the secret that has this digest one of the user's."""
    if len(label) > _LONGEST_LABEL or re.search(r"[\x00-\x1f]", label):
        raise Refusal(422, f"A label is one line of up to {_LONGEST_LABEL} characters.", field="label")
    if kind == "token" and len(active(session, user, kind)) >= _MOST_TOKENS:
        raise Refusal(409, f"An account can have {_MOST_TOKENS} tokens. Revoke one first.")
    session.exec(delete(Credential).where(col(Credential.user_id) == user.id, col(Credential.expires_at) < now()))
    lifetime = LIFETIMES[kind]
    expires_at = now() + lifetime if lifetime else None
    session.add(Credential(user_id=user.id, kind=kind, digest=secret_digest, label=label, expires_at=expires_at))


def backdate(session: Session, secret: str, original: Credential) -> None:
    """Makes the copy of a session as old as that is, so that it is no recent sign-in and lasts no longer."""
    times = original.model_dump(include={"created_at", "expires_at"})
    session.exec(update(Credential).where(col(Credential.digest) == digest(secret)).values(times))


def find(session: Session, secret: str, kind: Kind) -> tuple[User, Credential] | None:
    found = session.exec(_BY_DIGEST, params={"digest": digest(secret)}).first()
    if found is None or found[1].kind != kind or (found[1].expires_at and found[1].expires_at < now()):
        return None
    return found[0], found[1]


def active(session: Session, user: User, kind: Kind) -> list[Credential]:
    unexpired = or_(col(Credential.expires_at).is_(None), col(Credential.expires_at) > now())
    query = select(Credential).where(Credential.user_id == user.id, Credential.kind == kind, unexpired)
    return list(session.exec(query.order_by(col(Credential.id).desc())))


def revoke(session: Session, user: User, credential_id: int) -> None:
    session.exec(delete(Credential).where(col(Credential.user_id) == user.id, col(Credential.id) == credential_id))


def revoke_all(session: Session, user: User, *kinds: Kind) -> None:
    session.exec(delete(Credential).where(col(Credential.user_id) == user.id, col(Credential.kind).in_(kinds)))
