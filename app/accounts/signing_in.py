"""The ways into an account. Each takes the guest's work along, and gives the new session's secret."""

from sqlmodel import Session

from app.accounts import credentials, passwords, users
from app.accounts.identity import Caller
from app.accounts.tables import Credential, User
from app.courses.scoring import standings
from app.errors import Refusal
from app.practice.transfer import move_work
from app.site import Site
from app.web import throttle


def register(site: Site, caller: Caller, email: str, password: str, device: str) -> str:
    if not site.settings.registration:
        raise Refusal(403, "This site does not take registrations. Ask its operator for an account.")
    site.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, caller.address)
    users.normalise_email(email)
    password_hash = passwords.hash_new(password)
    with site.database.write() as session:
        return _begin_session(session, caller, users.create(session, email, password_hash=password_hash), device)


def sign_in(site: Site, caller: Caller, email: str, password: str, device: str) -> str:
    with site.database.read() as session:
        user = users.by_email(session, email)
    _confirm_password(site, caller, users.normalise_email(email), user, password)
    assert user is not None
    with site.database.write() as session:
        return _begin_session(session, caller, user, device)


def link_owner(session: Session, secret: str) -> tuple[User, Credential]:
    found = credentials.find(session, secret, "link")
    if found is None:
        raise Refusal(404, "This link has been used or has expired. Ask for a new one.")
    return found


def use_link(site: Site, caller: Caller, secret: str, password: str, device: str) -> str:
    site.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, caller.address)
    password_hash = passwords.hash_new(password) if password else None
    with site.database.write() as session:
        user, link = link_owner(session, secret)
        session.delete(link)
        if password_hash:
            # A reset may follow a break-in, so whatever else opened the account stops working.
            if user.password_hash:
                credentials.revoke_all(session, user, "session", "token")
            user.password_hash = password_hash
        return _begin_session(session, caller, user, device)


def change_password(site: Site, caller: Caller, current: str, new: str, device: str) -> str:
    """Signs out every other device."""
    confirm_own_password(site, caller, current)
    password_hash = passwords.hash_new(new)
    with site.database.write() as session:
        user = session.get_one(User, caller.user.id)
        user.password_hash = password_hash
        credentials.revoke_all(session, user, "session", "link")
        return credentials.issue(session, user, "session", device)


def confirm_own_password(site: Site, caller: Caller, password: str) -> None:
    """An account that has only ever used a link has none to confirm."""
    if caller.user.email and caller.user.password_hash:
        _confirm_password(site, caller, caller.user.email, caller.user, password)


def _confirm_password(site: Site, caller: Caller, email: str, user: User | None, password: str) -> None:
    site.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, caller.address)
    # Spent before the check and given back after it, so that guesses sent at once are all counted.
    budgets = [
        (throttle.GUESSES_BY_ACCOUNT_AND_ADDRESS, f"{email} {caller.address}"),
        (throttle.GUESSES_BY_ACCOUNT, email),
    ]
    for limit, key in budgets:
        site.throttle.spend(limit, key)
    if not passwords.matches(password, user.password_hash if user else None):
        raise Refusal(401, "The email address or the password is wrong.")
    for limit, key in budgets:
        site.throttle.forget(limit, key)


def _begin_session(session: Session, caller: Caller, user: User, device: str) -> str:
    if caller.is_guest:
        guest = session.get(User, caller.user.id) or User(id=caller.user.id, draft_key=caller.user.draft_key)
        if guest.merged_into is None:
            move_work(session, guest.id, user.id)
            standings.rebuild_for_user(session, user.id)
            guest.merged_into = user.id
            session.add(guest)
    elif caller.credential_id:
        credentials.revoke(session, caller.user, caller.credential_id)
    return credentials.issue(session, user, "session", device)
