"""An exercise's one draft, which its editors share. A save names the revision that it started from."""

import re

from sqlmodel import Session, col, delete

from app.accounts.identity import Caller
from app.authoring import scaffold
from app.authoring.studio import earlier_drafts, editors
from app.authoring.studio.tables import Authored
from app.errors import Refusal
from app.library.entries import ExerciseEntry
from app.library.tables import Editor
from app.site import Site
from app.storage.columns import now
from graders import limits
from graders.spec import ID_PATTERN, Manifest


def create(
    site: Site,
    caller: Caller,
    exercise_id: str,
    *,
    text: str | None = None,
    files: Manifest | None = None,
    original: ExerciseEntry | None = None,
) -> None:
    """Starts a draft from an uploaded text and files, as a copy, or else from the template."""
    if not re.fullmatch(ID_PATTERN, exercise_id):
        cause = "An id is up to 80 letters, digits, `-`, `_` and `.`, such as `ridge-regression`."
        raise Refusal(422, cause, field="id")
    draft = _as_edited(original.text if original else scaffold.sample(exercise_id) if text is None else text)
    files = dict(original.files if original else files or {})
    for content in files.values() if original else ():
        site.library.contents.put_copy(content)
    is_exposed = original is not None and site.library.has_public_solution(original.id)
    with site.database.write() as session:
        existing = session.get(Authored, exercise_id)
        if (
            existing
            and not existing.published
            and (existing.draft, existing.files, existing.saved_by) == (draft, files, caller.email)
        ):
            return  # They have just made this very draft.
        # A course may still hold the id of a file that has been taken away.
        if existing or exercise_id in site.library.entries or site.sharing.uses(session, exercise_id):
            raise Refusal(409, f"The id `{exercise_id}` is taken. Choose another.", field="id")
        session.add(Authored(id=exercise_id, draft=draft, files=files, saved_by=caller.email, is_exposed=is_exposed))
        session.flush()
        session.add(Editor(exercise_id=exercise_id, user_id=caller.user.id))


def save(
    site: Site, caller: Caller, exercise_id: str, text: str, revision: int, *, overrules: bool = False
) -> Authored:
    """Saves the text unless someone else got there first, and gives the draft as it then stands.

    `overrules` says that it settles a conflict, and so drops lines that someone else wrote.
    """
    checked_text(text)
    with site.database.write() as session:
        authored = current(session, exercise_id)
        if authored.revision == revision:
            replace_draft(session, authored, caller, text, "Replaced in settling a conflict" if overrules else "")
    return authored


def set_aside(site: Site, caller: Caller, exercise_id: str, text: str, note: str, in_place_of: int | None) -> int:
    """Keeps a text among the earlier drafts, leaving the draft as it is."""
    checked_text(text)
    with site.database.write() as session:
        return earlier_drafts.keep_unsaved(
            session, current(session, exercise_id), caller.email, text, note, in_place_of
        )


def restore(site: Site, caller: Caller, exercise_id: str, number: int) -> None:
    with site.database.write() as session:
        authored = current(session, exercise_id)
        text = earlier_drafts.required(session, authored, number).text
        replace_draft(session, authored, caller, text, "Replaced by an earlier draft")


def replace_whole(site: Site, caller: Caller, exercise_id: str, text: str, files: Manifest) -> None:
    """Makes an uploaded exercise the draft, files and all."""
    text = _as_edited(text)
    with site.database.write() as session:
        authored = current(session, exercise_id)
        replace_draft(session, authored, caller, text, "Replaced by an upload")
        authored.files = dict(files)


def replace_draft(session: Session, authored: Authored, caller: Caller, text: str, note: str = "") -> None:
    """Stores a new text as the draft.

    With a note, the text that it replaces is always kept; without, only when that is worth it.
    """
    if authored.draft != text:
        if note or earlier_drafts.is_worth_keeping(session, authored, caller.email, text):
            earlier_drafts.keep(session, authored, note)
        changes = {"draft": text, "revision": authored.revision + 1, "saved_by": caller.email, "saved_at": now()}
        authored.sqlmodel_update(changes)


def current(session: Session, exercise_id: str) -> Authored:
    authored = session.get(Authored, exercise_id)
    if authored is None:
        raise Refusal(404, "Another editor has deleted this draft.")
    return authored


def erase(site: Site, caller: Caller, exercise_id: str) -> None:
    """Deletes a draft. One that is gone already, as when this is sent from a second tab, counts as deleted."""
    with site.database.write() as session:
        if session.get(Authored, exercise_id) or exercise_id in site.library.entries:
            if editors.editable(session, caller, exercise_id).published:
                raise Refusal(409, "Learners may have work on a published exercise. Make it private to withdraw it.")
            session.exec(delete(Authored).where(col(Authored.id) == exercise_id))


def checked_text(text: str, field: str = "") -> str:
    if len(text.encode(errors="replace")) > limits.SPEC_BYTES:
        cause = f"The exercise is larger than the limit of {limits.SPEC_BYTES // limits.KIB} KB."
        raise Refusal(413, cause, field=field)
    if found := re.search("[\0\ud800-\udfff]", text):
        line = text.count("\n", 0, found.start()) + 1
        raise Refusal(422, f"Line {line} has a character that is not text.", field=field)
    return text


def _as_edited(upload: str) -> str:
    """A file's text as the browser's editor will hold it, or merely opening the draft would change it."""
    text = re.sub(r"\r\n?", "\n", checked_text(upload, field="file").removeprefix("\ufeff"))
    if not text.strip():
        raise Refusal(422, "That file is empty.", field="file")
    return text
