"""Mailed links, which prove an address: to register, to set a new password, or to confirm an account's address.

Asking for one does the same work whether or not the address has an account. Only the mail says which it is.
"""

import secrets
from datetime import timedelta
from typing import Literal

from sqlmodel import Session, col, delete, select

from app.accounts import addresses, credentials, mail, passwords, signing_in, users
from app.accounts.entering import Entry, guest_work
from app.accounts.identity import Caller, writer_id
from app.accounts.services import AccountServices
from app.accounts.signing_in import SignInRequest
from app.accounts.tables import MailedLink, User
from app.errors import Refusal
from app.storage.columns import now
from app.web import throttle

LIFETIME_HOURS = 2
# What the owner of an address says of an unverified account that has it.
Ownership = Literal["mine", "other"]
_LONGEST_WAIT = timedelta(days=1)


def ask(services: AccountServices, caller: Caller, typed: str, *, next: str = "/", to_confirm: bool = False) -> str:
    """Has a link mailed, and gives the address that it goes to."""
    mail.require(services.settings)
    email = users.normalise_email(typed)
    if not mail.can_reach(email):
        raise Refusal(422, "Mail cannot be sent to that address.", field="email")
    services.throttle.spend(throttle.MAIL_BY_ADDRESS, caller.address)
    # Apart, so that an account which asks again and again cannot keep the address's owner from a link.
    services.throttle.spend(throttle.MAIL_BY_RECIPIENT, f"{email} {to_confirm}")
    with services.database.write() as session:
        session.exec(delete(MailedLink).where(col(MailedLink.expires_at) < now()))
        user_id = writer_id(session, caller) if to_confirm else None
        link = MailedLink(email=email, user_id=user_id, next=next, expires_at=now() + _LONGEST_WAIT)
        session.add(link)
        session.flush()
        services.outbox.add(session, link.id)
    return email


def prepare(services: AccountServices, session: Session, link_id: int) -> mail.Message | None:
    """Gives a link its secret, and writes its mail. None where there is no longer anything to send."""
    link = session.get(MailedLink, link_id)
    if link is None or link.created_at + _LONGEST_WAIT < now():
        return None
    site = services.settings.address()
    if link.user_id:
        subject, opening = "Confirm your address", f"To confirm this address for your account at {site}"
    elif users.by_email(session, link.email):
        subject, opening = "Set a new password", f"This address has an account at {site}. To set a new password"
    elif services.settings.registration:
        subject, opening = "Create your account", f"This address has no account at {site} yet. To create one"
    else:
        return None
    secret = secrets.token_urlsafe(32)
    link.digest, link.expires_at = credentials.digest(secret), now() + timedelta(hours=LIFETIME_HOURS)
    text = (
        f"{opening}, open this link:\n\n{site}/link/mail/{secret}\n\n"
        f"It works once, within {LIFETIME_HOURS} hours. If you did not ask for it, you need do nothing.\n"
    )
    return mail.Message(link.email, f"Subgrader: {subject}", text)


def find(session: Session, secret: str) -> MailedLink:
    link = session.exec(select(MailedLink).filter_by(digest=credentials.digest(secret))).first()
    if link is None or link.expires_at < now():
        raise Refusal(404, signing_in.DEAD_LINK)
    return link


def confirm(services: AccountServices, caller: Caller, secret: str) -> list[str]:
    """Verifies the address for the account that asked. Gives the courses in which it has claimed a place.

    The caller must be signed in to that account, or a click by the address's owner would verify a stranger's.
    """
    with services.database.write() as session:
        link = find(session, secret)
        if link.user_id != caller.user.id:
            raise Refusal(403, "Sign in to the account that asked for this link.")
        holder = users.by_email(session, link.email)
        if holder and holder.is_verified and holder.id != link.user_id:
            raise Refusal(409, "This address belongs to another account of yours. Sign in to that one.")
        return addresses.prove(services, session, session.get_one(User, link.user_id), link.email)


def sign_in(
    services: AccountServices, visitor: SignInRequest, secret: str, password: str, ownership: Ownership | None
) -> tuple[Entry, str]:
    """Sets the password of the address's account, or of a new one. Gives the session, and where to go next."""
    signing_in.require_passwords(services)
    services.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, visitor.caller.address)
    password_hash = passwords.hash_new(password)
    with services.database.write() as session:
        link = find(session, secret)
        if link.user_id:
            raise Refusal(403, "This link only confirms an address.")
        user = users.by_email(session, link.email)
        if user is None:
            signing_in.require_registration(services)
        elif not user.is_verified and ownership != "mine":
            if ownership is None:
                raise Refusal(422, "Say whether you made the account that has this address.")
            addresses.vacate(services, session, link.email)
            user = None
        work = guest_work(services, session, visitor.caller) if user else None
        user = user or users.create(session, link.email)
        is_proof_new = not user.is_verified
        signing_in.reset(session, user, password_hash)
        courses = addresses.prove(services, session, user, link.email) if is_proof_new else []
        return Entry(signing_in.begin_session(services, session, visitor, user), work, courses), link.next
