"""An instructor's studio work as a whole: exported, or left behind when they delete their account."""

from typing import Any

from sqlmodel import Session, col, delete, select, update

from app.accounts.tables import User
from app.authoring.studio.tables import Authored, EarlierDraft, Version
from app.library.tables import Editor

_NOBODY = "a deleted account"


def export_exercises(session: Session, user: User) -> list[dict[str, Any]]:
    theirs = select(Authored).join(Editor).where(Editor.user_id == user.id)
    fields = {"id", "published", "is_public", "draft"}
    return [each.model_dump(include=fields) | {"files": sorted(each.files)} for each in session.exec(theirs)]


def leave(session: Session, user: User) -> None:
    """Deletes the drafts that only they could open. What they published stays, since learners may have work on it."""
    theirs = select(Editor.exercise_id).where(Editor.user_id == user.id)
    shared = select(Editor.exercise_id).where(Editor.user_id != user.id)
    alone = (col(Authored.id).in_(theirs), col(Authored.id).not_in(shared))
    session.exec(delete(Authored).where(*alone, col(Authored.published).is_(None)))
    rename(session, user.email or "", _NOBODY)


def rename(session: Session, former: str, name: str) -> None:
    """Changes the name under which drafts and versions are signed."""
    for table, column in ((Authored, "saved_by"), (Version, "author"), (EarlierDraft, "author")):
        session.exec(update(table).where(getattr(table, column) == former).values({column: name}))
