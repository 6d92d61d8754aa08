"""`subgrader user`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlmodel import Session

from app.accounts import credentials, users
from app.accounts.tables import User
from app.cli.configuration import settings_from
from app.errors import Refusal
from app.settings import Settings
from app.storage.database import Database


def add(data: Path | None, email: str, *, instructor: bool, token: bool) -> str:
    with _transaction(data) as (session, settings):
        return _way_in(session, settings, users.create(session, email, is_instructor=instructor), token)


def admit(data: Path | None, email: str, *, token: bool) -> str:
    with _transaction(data) as (session, settings):
        return _way_in(session, settings, _existing(session, email), token)


def set_role(data: Path | None, email: str, *, instructor: bool) -> str:
    with _transaction(data) as (session, _):
        user = _existing(session, email)
        user.is_instructor = instructor
    return f"{user.email} is {'an instructor' if instructor else 'a learner'}."


@contextmanager
def _transaction(data: Path | None) -> Iterator[tuple[Session, Settings]]:
    settings = settings_from(data=data)
    with closing(Database.of(settings)) as database, database.write() as session:
        yield session, settings


def _existing(session: Session, email: str) -> User:
    user = users.by_email(session, email)
    if user is None:
        raise Refusal(404, f"There is no account for {email}.")
    return user


def _way_in(session: Session, settings: Settings, user: User, token: bool) -> str:
    if token:
        return credentials.issue(session, user, "token", "Made at the command line")
    return users.one_time_link(session, user, settings.address())
