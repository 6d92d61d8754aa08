"""The texts that a draft has had, and those that lost to another editor's, kept so that any can be restored."""

from datetime import timedelta
from itertools import pairwise

from sqlmodel import Session, col, delete, func, select

from app.authoring.studio.tables import Authored, EarlierDraft
from app.errors import Refusal
from app.storage.columns import now

# Of each kind, so that typing never pushes out a text that was set aside.
MOST_KEPT = 50
_INTERVAL = timedelta(minutes=2)


def listed(session: Session, authored: Authored) -> list[EarlierDraft]:
    theirs = select(EarlierDraft).where(EarlierDraft.exercise_id == authored.id)
    return list(session.exec(theirs.order_by(col(EarlierDraft.id).desc())))


def required(session: Session, authored: Authored, number: int) -> EarlierDraft:
    found = session.get(EarlierDraft, number)
    if found is None or found.exercise_id != authored.id:
        raise Refusal(404, "That earlier draft is no longer kept.")
    return found


def is_worth_keeping(session: Session, authored: Authored, editor: str, new_text: str) -> bool:
    """Whether the draft is someone else's, is about to lose much of its text, or has not been kept for a while."""
    if authored.saved_by != editor or len(new_text) < 0.8 * len(authored.draft):
        return True
    last = session.exec(select(func.max(EarlierDraft.written_at)).where(EarlierDraft.exercise_id == authored.id)).one()
    return last is None or now() - last > _INTERVAL


def keep(session: Session, authored: Authored, note: str) -> None:
    """Keeps the draft as it stands."""
    author, at = authored.saved_by, authored.saved_at
    _add(session, EarlierDraft(exercise_id=authored.id, author=author, note=note, written_at=at, text=authored.draft))


def keep_unsaved(
    session: Session, authored: Authored, editor: str, text: str, note: str, in_place_of: int | None
) -> int:
    """Keeps an editor's own text. As they type on, each copy takes the place of their last."""
    last = session.get(EarlierDraft, in_place_of) if in_place_of else None
    if last and (last.exercise_id, last.author, last.note) == (authored.id, editor, note):
        session.delete(last)
    return _add(session, EarlierDraft(exercise_id=authored.id, author=editor, note=note, text=text))


def _add(session: Session, draft: EarlierDraft) -> int:
    has_note = col(EarlierDraft.note) != ""
    of_its_kind = (col(EarlierDraft.exercise_id) == draft.exercise_id, has_note if draft.note else ~has_note)
    session.exec(delete(EarlierDraft).where(*of_its_kind, col(EarlierDraft.text) == draft.text))
    session.add(draft)
    session.flush()
    kept = select(EarlierDraft.written_at, EarlierDraft.id).where(*of_its_kind).order_by(col(EarlierDraft.id))
    if len(rows := session.exec(kept).all()) > MOST_KEPT:
        # Thinning out the older half keeps last week's text through an hour of two editors taking turns.
        older = pairwise(rows[: len(rows) // 2 + 1])
        _, crowded = min((later - at, number) for (at, number), (later, _) in older)
        session.exec(delete(EarlierDraft).where(col(EarlierDraft.id) == crowded))
    return draft.id
