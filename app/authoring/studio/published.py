"""Reads what the studio has published, for the library."""

from sqlmodel import Session, and_, select

from app.authoring.studio.tables import Authored, Version
from app.library.published import Publication
from graders.spec import Manifest

IS_CURRENT = and_(Version.exercise_id == Authored.id, Version.number == Authored.published)


def publications(session: Session) -> list[Publication]:
    columns = select(Authored.id, Version.digest, Authored.is_public, Authored.is_exposed)
    return [Publication(*row) for row in session.exec(columns.join(Version, IS_CURRENT))]


def published_text(session: Session, exercise_id: str) -> tuple[str, Manifest]:
    current = session.exec(select(Version).join(Authored, IS_CURRENT).where(Authored.id == exercise_id)).one()
    return current.text, current.files
