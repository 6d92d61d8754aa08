"""The services that accounts work with, and what they ask of the features above them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Protocol

from fastapi import Depends
from sqlmodel import Session

from app.accounts.tables import User
from app.settings import Settings
from app.storage.database import Database
from app.web.parameters import running_site
from app.web.throttle import Throttle


@dataclass(frozen=True)
class WorkSummary:
    """Enough of a guest's work for someone to tell whether it is theirs."""

    exercise_ids: list[str]
    submissions: int
    drafts: int
    last_at: datetime | None


class OwnData(Protocol):
    """All that the features hold for one user. `app.server.plugins` supplies it."""

    def summarise(self, session: Session, user: User) -> WorkSummary: ...

    def move(self, session: Session, guest: User, account: User) -> None:
        """Gives a guest's work to an account."""

    def export(self, session: Session, user: User) -> dict[str, Any]: ...

    def record_keepers(self, session: Session, user: User) -> list[str]:
        """The titles of the courses whose record of the user would outlive their account."""

    def delete_account(self, database: Database, user: User) -> None: ...


class AddressUses(Protocol):
    """What the features keep under an account's address. `app.server.addresses` supplies it."""

    def rename(self, session: Session, user: User, former: str) -> None:
        """Follows an account from its former address to the one that it has now."""

    def claim_places(self, session: Session, user: User) -> list[str]:
        """Gives a newly proven address its places on rosters. Gives those courses' titles."""


class Outbox(Protocol):
    """Mails links in the background, by durable jobs. `app.server.outbox` supplies it."""

    def add(self, session: Session, link_id: int) -> None: ...


@dataclass(frozen=True, kw_only=True)
class AccountServices:
    """The part of the `Site` that accounts may use."""

    settings: Settings
    database: Database
    throttle: Throttle
    own_data: OwnData
    address_uses: AddressUses
    outbox: Outbox

    def takes_password_of(self, user: User) -> bool:
        return self.settings.passwords and user.password_hash is not None


CurrentServices = Annotated[AccountServices, Depends(running_site)]
