"""The ways into an account, and its password. Each way in gives the new session's secret."""

from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session

from app.accounts import addresses, credentials, identities, passwords, users
from app.accounts.identity import Caller, writer_id
from app.accounts.services import AccountServices
from app.accounts.tables import Credential, User
from app.errors import Refusal
from app.storage.columns import now
from app.web import throttle

NO_REGISTRATIONS = "This site does not take registrations. Ask its operator for an account."
DEAD_LINK = "This link has been used or has expired. Ask for a new one."
_RECENT_MINUTES = 15


@dataclass(frozen=True)
class SignInRequest:
    """Someone who is about to sign in."""

    caller: Caller
    device: str
    # On a shared computer the guest's work may be someone else's. If declined, it stays with the browser.
    takes_guest_work: bool


def require_passwords(services: AccountServices) -> None:
    if not services.settings.passwords:
        raise Refusal(403, "This site does not use passwords.")


def require_registration(services: AccountServices) -> None:
    require_passwords(services)
    if not services.settings.registration:
        raise Refusal(403, NO_REGISTRATIONS)


def register(services: AccountServices, visitor: SignInRequest, email: str, password: str) -> str:
    require_registration(services)
    services.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, visitor.caller.address)
    users.real_email(email)
    password_hash = passwords.hash_new(password)
    with services.database.write() as session:
        return begin_session(services, session, visitor, users.create(session, email, password_hash=password_hash))


def sign_in(services: AccountServices, visitor: SignInRequest, email: str, password: str) -> str:
    require_passwords(services)
    with services.database.read() as session:
        user = users.by_email(session, email)
    wrong = Refusal(401, "The email address or the password is wrong.", field="password")
    if not is_password(services, visitor.caller, users.normalise_email(email), user, password) or user is None:
        raise wrong
    with services.database.write() as session:
        # The account may have been reset or deleted while the password was being checked.
        if getattr(session.get(User, user.id), "password_hash", None) != user.password_hash:
            raise wrong
        return begin_session(services, session, visitor, user)


def link_owner(session: Session, secret: str) -> tuple[User, Credential]:
    found = credentials.find(session, secret, "link")
    if found is None:
        raise Refusal(404, DEAD_LINK)
    return found


def use_link(services: AccountServices, visitor: SignInRequest, secret: str, password: str) -> str:
    """Signs in by the operator's one-time link, and sets the password if one is given."""
    services.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, visitor.caller.address)
    if password:
        require_passwords(services)
    password_hash = passwords.hash_new(password) if password else None
    with services.database.write() as session:
        user, link = link_owner(session, secret)
        session.delete(link)
        # Without passwords, this is the one way to hand an unverified account to its owner.
        if password_hash or not (services.settings.passwords or user.is_verified):
            reset(session, user, password_hash)
        return begin_session(services, session, visitor, user)


def reset(session: Session, user: User, password_hash: str | None) -> None:
    """Leaves the account to the person who holds a link for it.

    That may follow a break-in, or another's registering of the address, so whatever else opened it stops working.
    """
    intruders = identities.doubtful(session, user)
    if user.password_hash or intruders or not user.is_verified:
        credentials.revoke_all(session, user, "session", "token")
    for identity in intruders:
        session.delete(identity)
    _set_password(session, user, password_hash)
    user.is_verified = user.has_address


def change_password(
    services: AccountServices, caller: Caller, current: str, new: str, device: str, *, revoke_tokens: bool
) -> str:
    """Sets the password, and signs out every other device."""
    require_passwords(services)
    confirm_owner(services, caller, current, field="current")
    password_hash = passwords.hash_new(new, field="new")
    with services.database.write() as session:
        user = session.get_one(User, writer_id(session, caller))
        _set_password(session, user, password_hash)
        credentials.revoke_all(session, user, "session")
        if revoke_tokens:
            credentials.revoke_all(session, user, "token")
        return credentials.issue(session, user, "session", device)


def _set_password(session: Session, user: User, password_hash: str | None) -> None:
    user.password_hash = password_hash
    credentials.revoke_all(session, user, "link")
    # An unverified account must not be able to end the links of the address's owner.
    if user.is_verified:
        addresses.forget_links(session, user.email or "")


def confirm_owner(services: AccountServices, caller: Caller, password: str, *, field: str = "password") -> None:
    """Refuses someone who has merely found the browser signed in.

    Proof is the password, or else a recent sign-in. An account that has only ever used a link cannot give either.
    """
    if services.takes_password_of(caller.user):
        if not is_password(services, caller, caller.email, caller.user, password):
            raise Refusal(401, "That is not your password.", field=field)
        return
    with services.database.read() as session:
        if not identities.of(session, caller.user):
            return
        used = session.get(Credential, caller.credential_id)
    if not (used and used.kind == "session" and now() - used.created_at < timedelta(minutes=_RECENT_MINUTES)):
        raise Refusal(
            403, f"To show that it is you, sign out and in again, and do this within {_RECENT_MINUTES} minutes."
        )


def is_password(services: AccountServices, caller: Caller, email: str, user: User | None, password: str) -> bool:
    services.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, caller.address)
    # Spent before the check and given back after it, so that guesses sent at once are all counted.
    budgets = [
        (throttle.GUESSES_BY_ACCOUNT_AND_ADDRESS, f"{email} {caller.address}"),
        (throttle.GUESSES_BY_ACCOUNT, email),
    ]
    for limit, key in budgets:
        services.throttle.spend(limit, key)
    if not passwords.matches(password, user.password_hash if user else None):
        return False
    for limit, key in budgets:
        services.throttle.forget(limit, key)
    return True


def begin_session(services: AccountServices, session: Session, visitor: SignInRequest, user: User) -> str:
    """Ends the browser's earlier session, or moves its guest's work, and gives the new session's secret."""
    caller = visitor.caller
    if caller.credential_id:
        credentials.revoke(session, caller.user, caller.credential_id)
    elif visitor.takes_guest_work:
        guest = session.get(User, caller.user.id) or User(id=caller.user.id, draft_key=caller.user.draft_key)
        if guest.merged_into is None:
            services.own_data.move(session, guest, user)
            guest.merged_into = user.id
            session.add(guest)
    return credentials.issue(session, user, "session", visitor.device)
