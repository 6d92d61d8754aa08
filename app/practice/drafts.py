"""Drafts. A save overwrites only the text that its sender started from, so two tabs never erase each other."""

from datetime import datetime

from pydantic import BaseModel
from sqlmodel import Session, col, select

from app.accounts.identity import Caller, writer_id
from app.accounts.tables import User
from app.practice.access import CodeBody, checked_code
from app.practice.tables import Draft
from app.site import Site
from app.storage.columns import now
from app.web.parameters import RowId
from graders.spec.exercise import Exercise

MOST_KEPT = 20


class DraftBody(CodeBody):
    """`id` and `revision` are those of the draft that this text was edited from."""

    id: RowId | None = None
    revision: RowId | None = None


class SavedDraft(BaseModel):
    id: int
    revision: int
    saved_at: datetime
    code: str


class SaveReceipt(BaseModel):
    id: int
    revision: int
    # Another tab or device had saved something else. That is kept as an earlier draft.
    diverged: bool


def kept(site: Site, caller: Caller, exercise: Exercise) -> list[SavedDraft]:
    """The current draft first."""
    with site.database.read() as session:
        return [SavedDraft(**draft.model_dump()) for draft in _newest_first(session, caller.user.id, exercise)]


def save(site: Site, caller: Caller, exercise: Exercise, body: DraftBody) -> SaveReceipt:
    code = checked_code(body.code)
    with site.database.write() as session:
        user_id = writer_id(session, caller)
        drafts = _newest_first(session, user_id, exercise)
        started_from = (each for each in drafts if (each.id, each.revision) == (body.id, body.revision))
        draft = next(started_from, None) or next((each for each in drafts if each.code == code), None)
        diverged = bool(drafts) and draft is not drafts[0]
        if draft is None:
            draft = Draft(user_id=user_id, exercise_id=exercise.id, code=code)
            for old in drafts[MOST_KEPT - 1 :]:
                session.delete(old)
        elif draft.code != code:
            draft.code, draft.revision = code, draft.revision + 1
        draft.saved_at = now()
        session.add(draft)
    return SaveReceipt(id=draft.id, revision=draft.revision, diverged=diverged)


def sealing_keys(site: Site, caller: Caller) -> list[tuple[str, str]]:
    """Owners and keys of the unsent drafts that a browser may hold for the caller, some from their time as a guest."""
    guests = select(User).where(User.merged_into == caller.user.id).order_by(col(User.created_at).desc())
    with site.database.read() as session:
        return [(user.id, user.draft_key) for user in (caller.user, *session.exec(guests.limit(MOST_KEPT)))]


def _newest_first(session: Session, user_id: str, exercise: Exercise) -> list[Draft]:
    query = select(Draft).where(Draft.user_id == user_id, Draft.exercise_id == exercise.id)
    return list(session.exec(query.order_by(col(Draft.saved_at).desc())))
