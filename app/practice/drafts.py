"""Keeps the code that a learner has typed but not submitted.

A save overwrites only a text that it was edited from, so two tabs never erase each other, and saves may be repeated
or arrive out of order.
"""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlmodel import Session, col, func, select, update

from app.accounts.identity import Caller, writer_id
from app.accounts.tables import User
from app.library.library import Library
from app.practice import lineages
from app.practice.access import CodeBody, checked_code
from app.practice.lineages import Lineage
from app.practice.tables import Draft
from app.site import Site
from app.storage.columns import now
from app.web.parameters import RowId
from graders.spec import Exercise

MOST_KEPT = 20


class DraftBody(CodeBody):
    """A text to save. `id` and `revision` are those of the draft that it was edited from."""

    id: RowId | None = None
    revision: RowId | None = None
    lineage: Lineage = Field([], description="Optional: `[writer, count of edits]` pairs, the sender's last.")
    earlier: bool = Field(False, description="Keep it as an earlier draft, and leave the current one as it is.")


class SavedDraft(BaseModel):
    id: int
    revision: int
    lineage: Lineage
    saved_at: datetime
    code: str


class SaveReceipt(BaseModel):
    id: int
    revision: int
    diverged: bool = Field(description="Another tab or device had saved something else. Both are kept.")
    outdated: bool = Field(description="The draft had already been edited on from this text, and is left as it is.")


def kept(site: Site, caller: Caller, exercise: Exercise) -> list[SavedDraft]:
    """The caller's drafts of an exercise, the current one first."""
    with site.database.read() as session:
        drafts = _current_first(session, caller.user.id, exercise.id)
        return [SavedDraft.model_validate(draft, from_attributes=True) for draft in drafts]


def save(site: Site, caller: Caller, exercise: Exercise, body: DraftBody) -> SaveReceipt:
    """Stores a text as the current draft, or an earlier one, unless an earlier request has stored it already."""
    checked_code(body.code)
    with site.database.write() as session:
        user_id = writer_id(session, caller)
        drafts = _current_first(session, user_id, exercise.id)
        draft = next((each for each in drafts if lineages.includes(each.lineage, body.lineage)), None)
        if draft is None:
            draft = _store(session, user_id, exercise, drafts, body)
            if not (caller.is_guest or body.earlier or _is_untouched(body.code, exercise)):
                site.coursework.record_draft(session, user_id, exercise.id, body.code)
    # A page whose reply was lost may have forked without knowing it.
    has_forked = bool(body.lineage) and draft.id != body.id and len(drafts) > 1
    diverged = bool(drafts) and (draft is not drafts[0] or has_forked)
    return SaveReceipt(id=draft.id, revision=draft.revision, diverged=diverged, outdated=draft.code != body.code)


def hand_over(session: Session, library: Library, guest_id: str, account_id: str) -> None:
    """Gives a guest's drafts to an account. The last one saved is current, but starter code displaces nothing."""
    for exercise_id in session.exec(select(Draft.exercise_id).where(Draft.user_id == guest_id).distinct()).all():
        accounts = _current_first(session, account_id, exercise_id)
        guests = _current_first(session, guest_id, exercise_id)
        entry = library.public.exercises.get(exercise_id)
        if accounts and entry and _is_untouched(guests[0].code, entry.exercise):
            session.delete(guests[0])
            _make_current(session, accounts[0])
    session.exec(update(Draft).where(col(Draft.user_id) == guest_id).values(user_id=account_id))


def sealing_keys(site: Site, caller: Caller) -> list[tuple[str, str]]:
    """Owners and keys of the unsent drafts that a browser may hold for the caller, some from their time as a guest."""
    guests = select(User).where(User.merged_into == caller.user.id).order_by(col(User.created_at).desc())
    with site.database.read() as session:
        return [(user.id, user.draft_key) for user in (caller.user, *session.exec(guests.limit(MOST_KEPT)))]


def _store(session: Session, user_id: str, exercise: Exercise, drafts: list[Draft], body: DraftBody) -> Draft:
    is_earlier = body.earlier
    draft = _to_overwrite(drafts[1:] if is_earlier else drafts, body)
    if draft is None:
        draft = Draft(user_id=user_id, exercise_id=exercise.id, code=body.code)
        for oldest in drafts[MOST_KEPT - 1 :]:
            session.delete(oldest)
        # A page's starter code displaces no draft that it never saw, as when a guest's tab reconnects after sign-in.
        is_earlier |= bool(body.lineage) and _is_untouched(body.code, exercise)
    elif draft.code != body.code:
        draft.code, draft.revision = body.code, draft.revision + 1
    draft.lineage = lineages.extended(draft.lineage, body.lineage)
    draft.saved_at = now()
    _make_current(session, draft)
    if is_earlier and drafts:
        _make_current(session, drafts[0])
    return draft


def _to_overwrite(drafts: list[Draft], body: DraftBody) -> Draft | None:
    """The draft that a text was edited from, or else one that has the same text."""
    candidates = (
        *(each for each in drafts if (each.id, each.revision) == (body.id, body.revision)),
        *(each for each in drafts if lineages.includes(body.lineage, each.lineage)),
        *(each for each in drafts if each.code == body.code),
    )
    return next(iter(candidates), None)


def _is_untouched(code: str, exercise: Exercise) -> bool:
    return "".join(code.split()) in ("", "".join(exercise.spec.starter.split()))


def _make_current(session: Session, draft: Draft) -> None:
    draft.position = (session.exec(select(func.max(Draft.position))).one() or 0) + 1
    session.add(draft)


def _current_first(session: Session, user_id: str, exercise_id: str) -> list[Draft]:
    query = select(Draft).where(Draft.user_id == user_id, Draft.exercise_id == exercise_id)
    return list(session.exec(query.order_by(col(Draft.position).desc())))
