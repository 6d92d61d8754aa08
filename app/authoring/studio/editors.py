"""Who may edit an exercise. To other instructors it does not exist."""

from typing import Annotated

from fastapi import Depends
from sqlmodel import Session, col, delete, select

from app.accounts import users
from app.accounts.identity import Caller, Instructor
from app.accounts.tables import User
from app.authoring.studio.tables import Authored
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.library.editors import editable_ids
from app.library.tables import Editor
from app.site import CurrentSite, Site


def editable(session: Session, caller: Caller, exercise_id: str) -> Authored:
    if session.get(Editor, (exercise_id, caller.user.id)) is None:
        raise Refusal(404, "You are not an editor of an exercise with this id.")
    return session.get_one(Authored, exercise_id)


def of(session: Session, exercise_id: str) -> list[User]:
    return list(session.exec(select(User).join(Editor).where(Editor.exercise_id == exercise_id).order_by(User.email)))


def add(site: Site, authored: Authored, email: str) -> None:
    with site.database.write() as session:
        session.merge(Editor(exercise_id=authored.id, user_id=users.instructor_by_email(session, email).id))


def remove(site: Site, authored: Authored, user_id: str) -> None:
    with site.database.write() as session:
        if [user.id for user in of(session, authored.id)] == [user_id]:
            raise Refusal(409, "An exercise needs an editor. Add another first.")
        session.exec(delete(Editor).where(col(Editor.exercise_id) == authored.id, col(Editor.user_id) == user_id))


def _copyable(site: CurrentSite, caller: Instructor) -> Curriculum:
    """What they may copy: public exercises and their own. A copy of a lent one would outlast the right to use it."""
    with site.database.read() as session:
        return site.library.curriculum(editable_ids(session, caller.user.id))


def _editable(site: CurrentSite, caller: Instructor, exercise_id: str) -> Authored:
    with site.database.read() as session:
        return editable(session, caller, exercise_id)


Editable = Annotated[Authored, Depends(_editable)]
Copyable = Annotated[Curriculum, Depends(_copyable)]
