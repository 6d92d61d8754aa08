"""An exercise's one draft, which its editors share. A save names the revision that it started from."""

import re

from sqlmodel import col, delete, select

from app.accounts.identity import Caller
from app.authoring import scaffold
from app.authoring.studio.tables import Authored, Editor
from app.courses.tables.assignments import Item
from app.errors import Refusal
from app.library.entries import ExerciseEntry
from app.site import Site
from app.storage.columns import now
from graders import limits
from graders.spec.model import ID_PATTERN


def create(
    site: Site, caller: Caller, exercise_id: str, *, text: str | None = None, original: ExerciseEntry | None = None
) -> None:
    """From uploaded text, as a copy, or else from the template."""
    if not re.fullmatch(ID_PATTERN, exercise_id):
        raise Refusal(422, "An id is up to 80 letters, digits, `-`, `_` and `.`, such as `ridge-regression`.")
    draft = checked_text(original.text if original else scaffold.sample(exercise_id) if text is None else text)
    # As the browser's editor will hold it, or merely opening the draft would change it.
    draft = re.sub(r"\r\n?", "\n", draft.removeprefix("\ufeff"))
    is_exposed = original is not None and site.library.has_public_solution(original.id)
    with site.database.write() as session:
        # A course may still hold the id of a file that has been taken away.
        is_assigned = session.exec(select(Item.exercise_id).where(Item.exercise_id == exercise_id)).first()
        if exercise_id in site.library.entries or is_assigned or session.get(Authored, exercise_id):
            raise Refusal(409, f"The id `{exercise_id}` is taken. Choose another.")
        session.add(Authored(id=exercise_id, draft=draft, saved_by=caller.email, is_exposed=is_exposed))
        session.flush()
        session.add(Editor(exercise_id=exercise_id, user_id=caller.user.id))


def save(site: Site, caller: Caller, exercise_id: str, text: str, revision: int) -> Authored:
    """Gives the draft as it then stands. Where that is not `text`, someone else got there first."""
    checked_text(text)
    with site.database.write() as session:
        authored = session.get_one(Authored, exercise_id)
        if authored.revision == revision:
            replace_draft(authored, caller, text)
    return authored


def replace_draft(authored: Authored, caller: Caller, text: str) -> None:
    if authored.draft != text:
        changes = {"draft": text, "revision": authored.revision + 1, "saved_by": caller.email, "saved_at": now()}
        authored.sqlmodel_update(changes)


def erase(site: Site, authored: Authored) -> None:
    with site.database.write() as session:
        if session.get_one(Authored, authored.id).published:
            raise Refusal(409, "Learners may have work on a published exercise. Make it private to withdraw it.")
        session.exec(delete(Authored).where(col(Authored.id) == authored.id))


def checked_text(text: str) -> str:
    if len(text.encode(errors="replace")) > limits.SPEC_BYTES:
        raise Refusal(413, f"The exercise is larger than the limit of {limits.SPEC_BYTES // limits.KIB} KB.")
    if found := re.search("[\0\ud800-\udfff]", text):
        raise Refusal(422, f"Line {text.count(chr(10), 0, found.start()) + 1} has a character that is not text.")
    return text
