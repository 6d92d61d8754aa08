"""Which account has which address. Proof takes an address from an account that merely claimed it."""

import re
import secrets

from sqlmodel import Session, col, delete

from app.accounts import credentials, users
from app.accounts.services import AccountServices
from app.accounts.tables import STAND_IN_DOMAIN, MailedLink, User

_LONGEST_HINT = 50


def stand_in(hint: str) -> str:
    """An address for an account that has none, since courses and pages know each account by one."""
    words = re.findall(r"\w+", hint.lower()[:_LONGEST_HINT])
    return f"{'.'.join([*words, secrets.token_hex(4)])}@{STAND_IN_DOMAIN}"


def vacate(services: AccountServices, session: Session, email: str) -> None:
    """Frees an address for its owner. The account that had it keeps all else, under a stand-in."""
    if holder := users.by_email(session, email):
        holder.is_verified = False
        _rename(services, session, holder, stand_in(email))


def prove(services: AccountServices, session: Session, user: User, email: str) -> list[str]:
    """Makes it the account's verified address. Gives the titles of the courses whose roster had a place for it."""
    if user.email != email:
        vacate(services, session, email)
        _rename(services, session, user, email)
    user.is_verified = True
    forget_links(session, email)
    return services.address_uses.claim_places(session, user)


def forget_links(session: Session, email: str) -> None:
    """Ends the links that were mailed to an address, and those that wait to be."""
    session.exec(delete(MailedLink).where(col(MailedLink.email) == email))


def _rename(services: AccountServices, session: Session, user: User, email: str) -> None:
    former, user.email = user.email or "", email
    # The operator made it for the owner of the former address.
    credentials.revoke_all(session, user, "link")
    session.flush()
    services.address_uses.rename(session, user, former)
