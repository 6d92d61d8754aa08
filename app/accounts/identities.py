"""Leads from a provider's word about a person to their account.

An identity joins an account on proof of both. A matching address is such proof only if the provider has verified it and
the account has too.
"""

from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, field_validator
from sqlmodel import Session, col, select

from app.accounts import addresses, users
from app.accounts.services import AccountServices
from app.accounts.tables import Identity, User
from app.errors import Refusal

_LONGEST_LINE = 200


def one_line(text: object) -> str:
    """Makes a provider's text fit to store and to show."""
    return "".join(filter(str.isprintable, " ".join(str(text or "").split())))[:_LONGEST_LINE]


Line = Annotated[str, BeforeValidator(one_line)]


class Profile(BaseModel, frozen=True):
    """What a provider says of a person, in a message whose signature has been checked."""

    provider: str
    subject: str
    # What pages call the provider.
    provider_name: Line
    name: Line = ""
    email: str = ""
    is_email_verified: bool = False

    @field_validator("email", mode="before")
    @classmethod
    def _address_or_nothing(cls, email: object) -> str:
        given = str(email or "").strip()
        # In lower case the Kelvin sign is a k, which would make one person's address another's.
        if given.isascii() == given.lower().isascii():
            with suppress(Refusal):
                return users.real_email(given)
        return ""

    @property
    def proven_email(self) -> str:
        return self.email if self.is_email_verified else ""


def find(session: Session, provider: str, subject: str) -> Identity | None:
    return session.exec(select(Identity).filter_by(provider=provider, subject=subject)).first()


def of(session: Session, user: User) -> list[Identity]:
    return list(session.exec(select(Identity).filter_by(user_id=user.id).order_by(col(Identity.id))))


def account_of(session: Session, profile: Profile) -> User | None:
    """The account that the profile opens with no further proof."""
    if identity := find(session, profile.provider, profile.subject):
        return session.get_one(User, identity.user_id)
    holder = _address_holder(session, profile)
    if not (holder and holder.is_verified and profile.is_email_verified):
        return None
    # A provider that knows the holder as someone else has given their old address to a new person.
    return None if any(each.provider == profile.provider for each in of(session, holder)) else holder


def _address_holder(session: Session, profile: Profile) -> User | None:
    """The account with the profile's address, which need not be the same person's."""
    return users.by_email(session, profile.email) if profile.email else None


def new_account(services: AccountServices, session: Session, profile: Profile, *, takes_address: bool) -> User:
    """Makes an account to `join` the profile to. It gets a stand-in for an address that is missing or not free."""
    if profile.proven_email:
        addresses.vacate(services, session, profile.email)
    is_free = takes_address and profile.email and not _address_holder(session, profile)
    user = users.create(session, profile.email if is_free else addresses.stand_in(profile.name or profile.email))
    session.add(Identity(user_id=user.id, provider=profile.provider, subject=profile.subject, made_account=True))
    return user


def join(services: AccountServices, session: Session, user: User, profile: Profile) -> list[str]:
    """Joins the identity to an account that the person has proved to be theirs, or brings it up to date there.

    Gives the titles of the courses in which its address has claimed a place.
    """
    identity = find(session, profile.provider, profile.subject)
    identity = identity or Identity(user_id=user.id, provider=profile.provider, subject=profile.subject)
    if identity.user_id != user.id:
        raise Refusal(409, f"This {profile.provider_name} sign-in belongs to another account here.")
    is_proof_new = _gives_address(session, user, identity, profile)
    identity.provider_name, identity.email = profile.provider_name, profile.email
    if is_proof_new:
        identity.proven_email = profile.email
    user.name = profile.name or user.name
    session.add(identity)
    session.flush()
    return addresses.prove(services, session, user, profile.email) if is_proof_new else []


def disconnect(services: AccountServices, session: Session, user: User, identity_id: int) -> None:
    held = of(session, user)
    if identity := next((each for each in held if each.id == identity_id), None):
        if len(held) == 1 and not services.takes_password_of(user):
            advice = " Set a password first." * services.settings.passwords
            raise Refusal(409, f"This is your only way to sign in.{advice}")
        session.delete(identity)


def doubtful(session: Session, user: User) -> list[Identity]:
    """The identities that may be an intruder's, or those of someone who registered another person's address."""
    is_founder_known = user.is_verified or not user.has_address
    return [
        each
        for each in of(session, user)
        if not ((each.made_account and is_founder_known) or each.proven_email == user.email)
    ]


def _gives_address(session: Session, user: User, identity: Identity, profile: Profile) -> bool:
    """Whether the profile newly proves the account's address, or one that the account should move to."""
    if not profile.proven_email:
        return False
    if profile.email == user.email:
        return not (user.is_verified and identity.proven_email == user.email)
    holder = _address_holder(session, profile)
    follows_provider = identity.proven_email == user.email or not user.is_verified
    return follows_provider and not (holder and holder.is_verified)
