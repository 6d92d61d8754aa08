"""The studio's pages: the list, the editor, and an exercise's versions, earlier drafts and sharing."""

import io
from pathlib import PurePath
from typing import Annotated

from fastapi import Form, Request, Response
from sqlmodel import col, select

from app.accounts.identity import Instructor
from app.authoring.studio import (
    archives,
    draft_files,
    drafting,
    earlier_drafts,
    editors,
    manual,
    publishing,
    visibility,
)
from app.authoring.studio.editors import Copyable, Editable
from app.authoring.studio.queueing import run_queued
from app.authoring.studio.tables import Authored
from app.errors import Refusal
from app.library.tables import Editor
from app.practice.access import GradingLane, InstructorsCurriculum
from app.site import CurrentSite
from app.web import diffs, downloads, forms
from app.web.parameters import FormText, RowId
from app.web.rendering import redirect, render
from graders.limits import SPEC_BYTES
from graders.spec import ExerciseError, read_text

router = forms.page_router("/studio")
_FormFlag = Annotated[bool, Form()]


@router.get("")
def studio(request: Request, site: CurrentSite, caller: Instructor, curriculum: Copyable) -> Response:
    mine = select(Authored).join(Editor).where(Editor.user_id == caller.user.id).order_by(col(Authored.saved_at).desc())
    with site.database.read() as session:
        own = session.exec(mine).all()
        changed = publishing.with_unpublished_changes(session, [each.id for each in own])
    return render(request, "studio/list.html", own=own, changed=changed, curriculum=curriculum, library=site.library)


@router.post("")
def create(
    site: CurrentSite,
    caller: Instructor,
    curriculum: Copyable,
    sent: forms.Sent,
    id: FormText = "",
    original: FormText = "",
) -> Response:
    upload = sent.file("file")
    exercise_id = id.strip() or PurePath(upload.name if upload else "").stem
    if original and original not in curriculum.exercises:
        raise Refusal(404, "There is no such exercise to copy.", field="original")
    if upload and not original and upload.name.lower().endswith(".zip"):
        stem, text, files = archives.unpack(site, io.BytesIO(upload.data), id.strip())
        exercise_id = id.strip() or stem
        drafting.create(site, caller, exercise_id, text=text, files=files)
    elif upload and not original:
        drafting.create(site, caller, exercise_id, text=_text_of(upload))
    else:
        if upload:
            sent.confirm(f"You chose both a copy and a file. Start from the copy, and leave out “{upload.name}”?")
        drafting.create(site, caller, exercise_id, original=curriculum.exercises.get(original))
    return redirect(f"/studio/{exercise_id}")


@router.get("/manual/{page}.md")
def manual_page(request: Request, _caller: Instructor, page: str) -> Response:
    return render(request, "studio/manual.html", html=manual.page(page))


@router.get("/{exercise_id}")
def editor(request: Request, site: CurrentSite, authored: Editable) -> Response:
    with site.database.read() as session:
        changed = publishing.with_unpublished_changes(session, [authored.id])
    data = {"id": authored.id, "text": authored.draft, "revision": authored.revision, "mostBytes": SPEC_BYTES}
    data |= {"files": draft_files.stamp(authored.files), "mostFileBytes": archives.MOST_BYTES}
    return render(request, "studio/editor.html", authored=authored, changed=changed, script_data=data)


@router.get("/{exercise_id}/download")
def download(site: CurrentSite, authored: Editable, version: RowId | None = None) -> Response:
    """The draft or a version, as YAML, or as a zip if it has files."""
    with site.database.read() as session:
        published = publishing.version(session, authored, version) if version else None
    text, files = (published.text, published.files) if published else (authored.draft, authored.files)
    if files:
        own = {f"{authored.id}.yaml": text}
        return downloads.archive(authored.id, site.library.contents.files(files), own, is_compressed=True)
    disposition = f'attachment; filename="{authored.id}.yaml"'
    return Response(text, headers={"Content-Disposition": disposition}, media_type="application/yaml")


@router.get("/{exercise_id}/versions")
def versions(request: Request, site: CurrentSite, authored: Editable, show: RowId | None = None) -> Response:
    """Lists the versions, with what version `show` changed, or else what the draft would."""
    with site.database.read() as session:
        published = publishing.versions(session, authored)
        shown = publishing.version(session, authored, show) if show else None
        text = shown.text if shown else authored.draft
        files = shown.files if shown else draft_files.in_use(authored.files, text)
        old = next((each for each in published if not show or each.number < show), None)
        return render(
            request,
            "studio/versions.html",
            authored=authored,
            changed=publishing.with_unpublished_changes(session, [authored.id]),
            versions=published,
            show=show,
            changes=diffs.around_changes(diffs.diff(old.text if old else "", text)),
            file_changes=publishing.file_changes(old.files if old else {}, files),
            editors=editors.of(session, authored.id),
            courses=site.sharing.uses(session, authored.id),
        )


@router.get("/{exercise_id}/drafts")
def drafts(request: Request, site: CurrentSite, authored: Editable, show: RowId | None = None) -> Response:
    """Lists the earlier drafts, with what restoring draft `show` would change."""
    with site.database.read() as session:
        kept = earlier_drafts.listed(session, authored)
    shown = next((each for each in kept if each.id == show), None)
    changes = diffs.around_changes(diffs.diff(authored.draft, shown.text)) if shown else []
    return render(request, "studio/drafts.html", authored=authored, drafts=kept, shown=shown, changes=changes)


@router.post("/{exercise_id}/drafts/{number}/restore")
def restore(site: CurrentSite, caller: Instructor, authored: Editable, number: RowId) -> Response:
    drafting.restore(site, caller, authored.id, number)
    return redirect(f"/studio/{authored.id}")


@router.post("/{exercise_id}/versions/{number}/roll-back")
async def roll_back(
    request: Request,
    site: CurrentSite,
    caller: Instructor,
    curriculum: InstructorsCurriculum,
    authored: Editable,
    lane: GradingLane,
    number: RowId,
) -> Response:
    await run_queued(site, lane, lambda: publishing.roll_back(site, caller, authored, number, curriculum.exercises))
    return _done(request, authored, f"Learners now get the text of version {number}.")


@router.post("/{exercise_id}/visibility")
def set_visibility(request: Request, site: CurrentSite, authored: Editable, public: _FormFlag) -> Response:
    visibility.change(site, authored, is_public=public)
    return _done(request, authored, f"It is now {'public' if public else 'private'}.")


@router.post("/{exercise_id}/courses/{number}")
def share(
    request: Request, site: CurrentSite, caller: Instructor, authored: Editable, number: RowId, allowed: _FormFlag
) -> Response:
    visibility.share(site, caller, authored, number, is_allowed=allowed)
    return _done(request, authored, "That course can use it again." if allowed else "It is withdrawn from that course.")


@router.post("/{exercise_id}/editors")
def add_editor(request: Request, site: CurrentSite, authored: Editable, email: FormText = "") -> Response:
    editors.add(site, authored, email)
    return _done(request, authored, "They are now an editor.")


@router.post("/{exercise_id}/editors/{user_id}/remove")
def remove_editor(
    request: Request, site: CurrentSite, caller: Instructor, authored: Editable, user_id: str
) -> Response:
    editors.remove(site, authored, user_id)
    if user_id == caller.user.id:
        return forms.done(request, "/studio", f"You are no longer an editor of {authored.id}.")
    return _done(request, authored, "They are no longer an editor.")


@router.post("/{exercise_id}/delete")
def erase(request: Request, site: CurrentSite, caller: Instructor, exercise_id: str) -> Response:
    drafting.erase(site, caller, exercise_id)
    return forms.done(request, "/studio", "The draft is deleted.")


def _done(request: Request, authored: Authored, notice: str) -> Response:
    return forms.done(request, f"/studio/{authored.id}/versions", notice)


def _text_of(upload: forms.Upload) -> str:
    try:
        return read_text(io.BytesIO(upload.data), upload.name)
    except ExerciseError as error:
        raise Refusal(422, str(error), field="file") from None
