"""An account's address across the features."""

from sqlmodel import Session

from app.accounts.services import AddressUses
from app.accounts.tables import User
from app.authoring.studio import transfer as studio
from app.courses.people import claiming


class AddressUsesPlugin(AddressUses):
    def rename(self, session: Session, user: User, former: str) -> None:
        claiming.follow_address(session, user, former)
        studio.rename(session, former, user.email or "")

    claim_places = staticmethod(claiming.claim_places)
