"""What the features above hold for a user. The server's assembly plugs them in, so that accounts import none."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Protocol

from fastapi import Depends, Request
from sqlmodel import Session

from app.accounts.tables import User
from app.site import Site


@dataclass(frozen=True)
class WorkSummary:
    """Enough of a guest's work for someone to tell whether it is theirs."""

    exercise_ids: list[str]
    submissions: int
    drafts: int
    last_at: datetime | None


class Holdings(Protocol):
    def summarise(self, session: Session, user: User) -> WorkSummary: ...

    def move(self, site: Site, session: Session, guest: User, account: User) -> None:
        """Gives a guest's work to an account."""

    def export(self, site: Site, session: Session, user: User) -> dict[str, Any]: ...

    def record_keepers(self, session: Session, user: User) -> list[str]:
        """The titles of the courses whose record of the user would outlive their account."""

    def delete_account(self, session: Session, user: User) -> None: ...


async def _holdings(request: Request) -> Holdings:
    holdings: Holdings = request.app.state.own_data
    return holdings


CurrentHoldings = Annotated[Holdings, Depends(_holdings)]
