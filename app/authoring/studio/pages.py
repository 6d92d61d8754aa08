"""The studio's pages: the list, the editor, and an exercise's versions and sharing."""

from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from sqlmodel import col, select

from app.accounts.identity import Caller, Instructor
from app.authoring.studio import drafting, editors, publishing
from app.authoring.studio.editors import Editable
from app.authoring.studio.queueing import run_queued
from app.authoring.studio.tables import Authored, Editor
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.practice import history
from app.practice.access import GradingLane, TeachersCurriculum
from app.site import CurrentSite, Site
from app.web.parameters import FormText, RowId
from app.web.rendering import redirect, render
from graders.limits import SPEC_BYTES
from graders.spec.errors import ExerciseError
from graders.spec.exercise import read_text

router = APIRouter(prefix="/studio", include_in_schema=False)


@router.get("")
def studio(request: Request, site: CurrentSite, caller: Instructor, curriculum: TeachersCurriculum) -> Response:
    return _studio(request, site, caller, curriculum)


@router.post("")
def create(
    request: Request,
    site: CurrentSite,
    caller: Instructor,
    curriculum: TeachersCurriculum,
    id: FormText = "",
    original: FormText = "",
    file: UploadFile | None = None,
) -> Response:
    name = file.filename or "" if file else ""
    exercise_id = id.strip() or PurePath(name).stem
    try:
        if original and original not in curriculum.exercises:
            raise Refusal(404, "There is no such exercise to copy.")
        text = read_text(file.file, name) if file and name else None
        drafting.create(
            site, caller, exercise_id, text=text, original=None if name else curriculum.exercises.get(original)
        )
    except (Refusal, ExerciseError) as error:
        return _studio(request, site, caller, curriculum, getattr(error, "status", 422), str(error), exercise_id)
    return redirect(f"/studio/{exercise_id}")


@router.get("/{exercise_id}")
def editor(request: Request, authored: Editable) -> Response:
    data = {"id": authored.id, "text": authored.draft, "revision": authored.revision, "mostBytes": SPEC_BYTES}
    return render(request, "studio/editor.html", authored=authored, script_data=data)


@router.get("/{exercise_id}/download")
def download(site: CurrentSite, authored: Editable, version: RowId | None = None) -> Response:
    with site.database.read() as session:
        text = publishing.version(session, authored, version).text if version else authored.draft
    disposition = f'attachment; filename="{authored.id}.yaml"'
    return Response(text, headers={"Content-Disposition": disposition}, media_type="application/yaml")


@router.get("/{exercise_id}/versions")
def versions(request: Request, site: CurrentSite, authored: Editable, show: RowId | None = None) -> Response:
    """With `show`, what that version changed; without, what the draft would."""
    with site.database.read() as session:
        published = publishing.versions(session, authored)
        new = publishing.version(session, authored, show).text if show else authored.draft
        shared_with = editors.of(session, authored.id)
    old = next((each.text for each in published if not show or each.number < show), "")
    changes = history.around_changes(history.diff(old, new))
    return render(
        request,
        "studio/versions.html",
        authored=authored,
        versions=published,
        show=show,
        changes=changes,
        editors=shared_with,
    )


@router.post("/{exercise_id}/versions/{number}/roll-back")
async def roll_back(
    site: CurrentSite,
    caller: Instructor,
    curriculum: TeachersCurriculum,
    authored: Editable,
    lane: GradingLane,
    number: RowId,
) -> Response:
    await run_queued(site, lane, lambda: publishing.roll_back(site, caller, authored, number, curriculum.exercises))
    return redirect(f"/studio/{authored.id}/versions")


@router.post("/{exercise_id}/visibility")
def set_visibility(site: CurrentSite, authored: Editable, public: Annotated[bool, Form()]) -> Response:
    publishing.set_visibility(site, authored, is_public=public)
    return redirect(f"/studio/{authored.id}/versions")


@router.post("/{exercise_id}/editors")
def add_editor(site: CurrentSite, authored: Editable, email: FormText = "") -> Response:
    editors.add(site, authored, email)
    return redirect(f"/studio/{authored.id}/versions")


@router.post("/{exercise_id}/editors/{user_id}/remove")
def remove_editor(site: CurrentSite, caller: Instructor, authored: Editable, user_id: str) -> Response:
    editors.remove(site, authored, user_id)
    return redirect("/studio" if user_id == caller.user.id else f"/studio/{authored.id}/versions")


@router.post("/{exercise_id}/delete")
def erase(site: CurrentSite, authored: Editable) -> Response:
    drafting.erase(site, authored)
    return redirect("/studio")


def _studio(
    request: Request,
    site: Site,
    caller: Caller,
    curriculum: Curriculum,
    status: int = 200,
    error: str = "",
    typed: str = "",
) -> Response:
    mine = select(Authored).join(Editor).where(Editor.user_id == caller.user.id).order_by(col(Authored.saved_at).desc())
    with site.database.read() as session:
        own = session.exec(mine).all()
    return render(
        request,
        "studio/list.html",
        status,
        own=own,
        curriculum=curriculum,
        library=site.library,
        error=error,
        typed=typed,
    )
