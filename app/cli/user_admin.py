"""`subgrader user`. What a script would keep, a link or a token, is returned; remarks go to stderr."""

from contextlib import closing
from pathlib import Path

from sqlmodel import Session

from app.accounts import credentials, users
from app.accounts.tables import User
from app.cli.configuration import settings_from
from app.cli.terminal import warn
from app.cli.transactions import site_address, transaction
from app.errors import Refusal
from app.settings import Settings
from app.storage.database import Database


def add(data: Path | None, email: str, *, instructor: bool, operator: bool, token: bool) -> str:
    email, settings = users.real_email(email), settings_from(data=data)
    with transaction(settings, create=True) as session:
        if users.by_email(session, email):
            raise Refusal(409, f"{email} already has an account. To hand it to its owner: subgrader user reset {email}")
        user = users.create(session, email)
        users.set_role(user, "operator" if operator else "instructor" if instructor else "learner")
        user.is_verified = True
        return _way_in(session, settings, user, token)


def admit(data: Path | None, email: str, *, token: bool) -> str:
    """A new link or token for an account."""
    settings = settings_from(data=data)
    with transaction(settings) as session:
        return _way_in(session, settings, _existing(session, email), token)


def give_role(data: Path | None, email: str, role: users.Role) -> str:
    from app.courses.people import staff

    with transaction(settings_from(data=data)) as session:
        user = _existing(session, email)
        users.set_role(user, role)
        for course in staff.unattended(session, user):
            warn(f"“{course.title}” has no instructor who can enter it.")
    return f"{user.email} is {'a' if role == 'learner' else 'an'} {role}."


def erase(data: Path | None, email: str) -> str:
    from app.server import own_data

    with closing(Database.of(settings_from(data=data), create=False)) as database:
        erased = own_data.erase(database, email)
    for holder in erased.held_by_others:
        warn(f"A place listed under this address is held by {holder}, and is kept. If that is them, erase it too.")
    return f"{email} is erased. Course records deleted: {erased.records}. Other mentions replaced: {erased.mentions}."


def _existing(session: Session, email: str) -> User:
    user = users.by_email(session, email)
    if user is None:
        raise Refusal(404, f"There is no account for {email}.")
    return user


def _way_in(session: Session, settings: Settings, user: User, token: bool) -> str:
    if token:
        return credentials.issue(session, user, "token", "Made at the command line")
    return users.one_time_link(session, user, site_address(settings))
