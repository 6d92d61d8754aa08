"""A person's data across the features: exported, deleted or erased."""

from typing import Any

from sqlmodel import Session, col, delete, select

from app.accounts import users
from app.accounts.tables import Credential, User
from app.authoring.studio import class_mistakes
from app.authoring.studio import transfer as studio
from app.courses import private_exercises
from app.courses import transfer as courses
from app.courses.insight import group_messages
from app.courses.people import erasure, removal
from app.errors import Refusal
from app.library.library import Library
from app.practice import transfer as practice


def export(session: Session, library: Library, user: User) -> dict[str, Any]:
    held = session.exec(select(Credential).where(Credential.user_id == user.id))
    return {
        "account": user.model_dump(mode="json", include={"email", "is_instructor", "created_at"}),
        "credentials": [each.model_dump(mode="json", exclude={"id", "user_id", "digest"}) for each in held],
        **practice.export_work(session, user.id),
        "exercises": studio.export_exercises(session, user),
        "courses": courses.export_courses(session, library, user.id),
    }


def delete_account(session: Session, user: User) -> None:
    """Deletes all but the courses' records. Whatever is not named here goes with the user's row, by cascade."""
    removal.release_account(session, user)
    group_messages.take_over(session, class_mistakes.withdraw(session, user.id))
    private_exercises.leave(session, user.id)
    studio.leave(session, user)
    session.exec(delete(User).where(col(User.id) == user.id))


def erase(session: Session, email: str) -> erasure.Erased:
    """Deletes a person's account, if they still have one, and the courses' records of them too."""
    user = users.by_email(session, email)
    if user:
        delete_account(session, user)
    erased = erasure.erase(session, users.normalise_email(email))
    if not (user or erased.records or erased.mentions or erased.held_by_others):
        raise Refusal(404, f"There is no account or course record for {email}.")
    return erased
