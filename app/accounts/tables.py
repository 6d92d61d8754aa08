"""Users, their credentials and identities, and sign-ins that are under way."""

import secrets
from datetime import datetime

from sqlmodel import Field, Index, SQLModel

from app.storage.columns import UtcTime, optional_time, owner, stamped_now

# Where the stand-in addresses of accounts without a real one are. RFC 2606 keeps it from ever taking mail.
STAND_IN_DOMAIN = "no-address.invalid"


class User(SQLModel, table=True):
    """An account, or a guest if it has no email."""

    __tablename__ = "users"

    id: str = Field(default_factory=lambda: secrets.token_hex(16), primary_key=True)
    email: str | None = Field(default=None, unique=True)
    # As a provider last gave it, if one has.
    name: str = ""
    password_hash: str | None = None
    is_instructor: bool = False
    is_operator: bool = False
    # An LMS made them an instructor, and no operator has, so the role ends when they teach no course.
    is_role_from_lms: bool = False
    # The operator, a provider or a mailed link has shown that the address is theirs.
    is_verified: bool = False
    # Seals the drafts that wait in a browser, so that its next user cannot read them.
    draft_key: str = Field(default_factory=lambda: secrets.token_hex(32))
    # The account that took over this guest's work.
    merged_into: str | None = owner(default=None, index=True)
    created_at: datetime = stamped_now()

    @property
    def role(self) -> str:
        return "operator" if self.is_operator else "instructor" if self.is_instructor else "learner"

    @property
    def has_address(self) -> bool:
        """False for a guest, and for an account that goes by a stand-in."""
        return self.email is not None and not self.email.endswith(f"@{STAND_IN_DOMAIN}")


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


class Identity(SQLModel, table=True):
    """A person as an OpenID provider or an LMS knows them. It signs them in to its account."""

    __tablename__ = "identities"
    __table_args__ = (Index("ix_identities_subject", "provider", "subject", unique=True),)

    id: int = Field(default=None, primary_key=True)
    user_id: str = owner(index=True)
    provider: str
    subject: str
    # Whether the account was made for it, and so never had another owner.
    made_account: bool = False
    # The last of the account's addresses that it proved. While the account has that one, it follows the provider's.
    proven_email: str = ""
    # As of the last sign-in.
    provider_name: str = ""
    email: str = ""
    created_at: datetime = stamped_now()


class PendingSignIn(SQLModel, table=True):
    """A sign-in that waits for a provider or for the person. See `app.accounts.pending`."""

    __tablename__ = "pending_sign_ins"

    digest: str = Field(primary_key=True)
    content: str
    expires_at: datetime = Field(sa_type=UtcTime, index=True)


class MailedLink(SQLModel, table=True):
    """A request for a link that proves an address. Its secret is made as it is mailed, and only the digest is kept."""

    __tablename__ = "mailed_links"

    id: int = Field(default=None, primary_key=True)
    email: str = Field(index=True)
    # The account that wants the address confirmed. None for someone who wants to register, or a new password.
    user_id: str | None = owner(default=None, index=True)
    next: str = "/"
    digest: str | None = Field(default=None, unique=True)
    created_at: datetime = stamped_now()
    expires_at: datetime = Field(sa_type=UtcTime, index=True)
