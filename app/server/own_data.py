"""A person's data across the features: exported, deleted or erased."""

from typing import Any

from sqlmodel import Session, col, delete, select

from app.accounts import addresses, identities, users
from app.accounts.tables import Credential, User
from app.authoring.studio import class_mistakes
from app.authoring.studio import transfer as studio
from app.courses import private_exercises
from app.courses import transfer as courses
from app.courses.insight import group_messages
from app.courses.people import erasure, removal
from app.courses.removal import delete_some
from app.courses.scoring.policy import policy_for
from app.errors import Refusal
from app.library.library import Library
from app.lms.grades import status as lms_status
from app.practice import transfer as practice
from app.practice.tables import Draft
from app.storage.database import Database
from app.submissions.tables import Submission

_TEXTS_AT_ONCE = 100
_ACCOUNT_FIELDS = {"email", "is_verified", "name", "is_instructor", "is_operator", "created_at"}


def export(session: Session, library: Library, user: User) -> dict[str, Any]:
    held = session.exec(select(Credential).where(Credential.user_id == user.id))
    return {
        "account": user.model_dump(mode="json", include=_ACCOUNT_FIELDS),
        "identities": [
            each.model_dump(mode="json", exclude={"id", "user_id"}) for each in identities.of(session, user)
        ],
        "credentials": [each.model_dump(mode="json", exclude={"id", "user_id", "digest"}) for each in held],
        **practice.export_work(session, user.id),
        "searches": practice.export_searches(session, library, user.id, policy_for),
        "exercises": studio.export_exercises(session, user),
        "courses": courses.export_courses(session, library, user.id),
        "lms": lms_status.export(session, user.id),
    }


def delete_account(database: Database, user: User) -> None:
    """Deletes all but the courses' records. Whatever is not named here goes with the user's row, by cascade.

    Their code goes in short steps, so that other people's saves go on. If that is cut short, they can ask again.
    """
    with database.write_step() as session:
        _let_go(session, user)
    for table in (Submission, Draft):
        is_done = False
        while not is_done:
            with database.write_step() as session:
                is_done = delete_some(session, table, col(table.user_id) == user.id, _TEXTS_AT_ONCE)
    with database.write() as session:
        # Another of their devices may have joined a course meanwhile.
        _let_go(session, user)
        if user.is_verified:
            addresses.forget_links(session, user.email or "")
        session.exec(delete(User).where(col(User.id) == user.id))


def erase(database: Database, email: str) -> erasure.Erased:
    """Deletes a person's account, if they still have one, and the courses' records of them too."""
    with database.read() as session:
        user = users.by_email(session, email)
    if user:
        delete_account(database, user)
    with database.write() as session:
        addresses.forget_links(session, users.normalise_email(email))
        erased = erasure.erase(session, users.normalise_email(email))
    if not (user or erased.records or erased.mentions or erased.held_by_others):
        raise Refusal(404, f"There is no account or course record for {email}.")
    return erased


def _let_go(session: Session, user: User) -> None:
    """Takes a user out of all that they share with others. It refuses a course's last instructor."""
    removal.release_account(session, user)
    group_messages.take_over(session, class_mistakes.withdraw(session, user.id))
    private_exercises.leave(session, user.id)
    studio.leave(session, user)
