"""An instructor's studio work as a whole: exported, or left behind when they delete their account."""

from typing import Any

from sqlmodel import Session, col, delete, select, update

from app.accounts.tables import User
from app.authoring.studio.tables import Authored, Editor, Version

_NOBODY = "a deleted account"


def export_exercises(session: Session, user: User) -> list[dict[str, Any]]:
    theirs = select(Authored).join(Editor).where(Editor.user_id == user.id)
    return [each.model_dump(include={"id", "published", "is_public", "draft"}) for each in session.exec(theirs)]


def leave(session: Session, user: User) -> None:
    """What they published stays, since learners may have work on it. Drafts that only they could open go."""
    theirs = select(Editor.exercise_id).where(Editor.user_id == user.id)
    shared = select(Editor.exercise_id).where(Editor.user_id != user.id)
    alone = (col(Authored.id).in_(theirs), col(Authored.id).not_in(shared))
    session.exec(delete(Authored).where(*alone, col(Authored.published).is_(None)))
    session.exec(update(Authored).where(col(Authored.saved_by) == user.email).values(saved_by=_NOBODY))
    session.exec(update(Version).where(col(Version.author) == user.email).values(author=_NOBODY))
