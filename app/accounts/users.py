"""Makes and finds accounts."""

import re
from typing import Literal

from sqlmodel import Session, select

from app.accounts import credentials
from app.accounts.tables import STAND_IN_DOMAIN, User
from app.errors import Refusal

Role = Literal["learner", "instructor", "operator"]
_LONGEST_EMAIL = 254


def normalise_email(text: str) -> str:
    email = text.strip().lower()
    is_valid = len(email) <= _LONGEST_EMAIL and email.isprintable() and re.fullmatch(r"[^@\s<>,;]+@[^@\s<>,;]+", email)
    if not is_valid:
        raise Refusal(422, "That is not an email address.", field="email")
    return email


def real_email(text: str) -> str:
    """As `normalise_email`, for an address that someone says is theirs, and so not a stand-in."""
    email = normalise_email(text)
    if email.endswith(f"@{STAND_IN_DOMAIN}"):
        raise Refusal(422, "That address cannot take mail.", field="email")
    return email


def by_email(session: Session, email: str) -> User | None:
    return session.exec(select(User).where(User.email == normalise_email(email))).first()


def instructor_by_email(session: Session, email: str) -> User:
    user = by_email(session, email)
    if user is None or not user.is_instructor:
        raise Refusal(422, f"{email} has no instructor's account. The site's operator can make one.", field="email")
    # An LMS makes instructors of people who may have typed any address into it.
    if user.has_address and not user.is_verified:
        raise Refusal(422, f"{email} is not verified. Its owner can confirm it, or the site's operator.", field="email")
    return user


def create(session: Session, email: str, *, password_hash: str | None = None, is_instructor: bool = False) -> User:
    if by_email(session, email):
        raise Refusal(409, "There is already an account with this email address.", field="email")
    user = User(email=normalise_email(email), password_hash=password_hash)
    set_role(user, "instructor" if is_instructor else "learner")
    session.add(user)
    session.flush()
    return user


def set_role(user: User, role: Role) -> None:
    """An operator is an instructor too. Whoever gives either role vouches for the address."""
    user.is_instructor, user.is_operator = role != "learner", role == "operator"
    user.is_role_from_lms = False
    user.is_verified |= user.is_instructor and user.has_address


def one_time_link(session: Session, user: User, site_address: str) -> str:
    """A link that signs the user in once. It replaces any earlier one."""
    credentials.revoke_all(session, user, "link")
    return f"{site_address}/link/{credentials.issue(session, user, 'link')}"
