"""Users and their credentials."""

import secrets
from datetime import datetime

from sqlmodel import Field, SQLModel

from app.storage.columns import optional_time, owner, stamped_now


class User(SQLModel, table=True):
    """An account, or a guest if it has no email."""

    __tablename__ = "users"

    id: str = Field(default_factory=lambda: secrets.token_hex(16), primary_key=True)
    email: str | None = Field(default=None, unique=True)
    password_hash: str | None = None
    is_instructor: bool = False
    # The operator vouches that the address is theirs. Anyone can register any address.
    is_verified: bool = False
    # Seals the drafts that wait in a browser, so that its next user cannot read them.
    draft_key: str = Field(default_factory=lambda: secrets.token_hex(32))
    # The account that took over this guest's work.
    merged_into: str | None = owner(default=None, index=True)
    created_at: datetime = stamped_now()


class Credential(SQLModel, table=True):
    """A session, an API token or a one-time link. Only a digest of the secret is kept."""

    __tablename__ = "credentials"

    id: int = Field(default=None, primary_key=True)
    user_id: str = owner(index=True)
    kind: str
    digest: str = Field(unique=True)
    label: str = ""
    created_at: datetime = stamped_now()
    expires_at: datetime | None = optional_time()
