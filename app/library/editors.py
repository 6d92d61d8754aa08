"""Finds the exercises that are an instructor's own."""

from sqlmodel import Session, select

from app.library.tables import Editor


def editable_ids(session: Session, user_id: str) -> set[str]:
    return set(session.exec(select(Editor.exercise_id).where(Editor.user_id == user_id)))
