"""Downloads, previews and pictures of an exercise's files, for whoever may open the exercise."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from app.accounts.identity import CurrentCaller
from app.practice import exercise_files, file_previews
from app.practice.access import OpenExercise
from app.site import CurrentSite
from app.web import downloads
from app.web.rendering import render

router = APIRouter()
_API = "/api/exercises/{exercise_id}"


@router.get(_API + "/files.zip", response_class=Response)
def download_files(exercise: OpenExercise) -> Response:
    """All of the exercise's `files`, as a zip."""
    return downloads.archive(exercise.id, exercise.files, {}, is_compressed=False)


@router.get(_API + "/files/{name:path}", response_class=FileResponse)
def download_file(exercise: OpenExercise, name: str) -> Response:
    """One of the exercise's `files`."""
    return downloads.attachment(exercise_files.named(exercise.files, name))


@router.get(_API + "/previews/{name:path}")
async def preview_file(
    site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise, name: str
) -> file_previews.FilePreview:
    """The first rows or lines of one of the exercise's `files`."""
    return await file_previews.preview(site, caller, exercise_files.named(exercise.files, name), exercise.packages)


@router.get(_API + "/pictures/{digest}", response_class=FileResponse)
def get_picture(exercise: OpenExercise, digest: str) -> Response:
    """A picture that the exercise's text shows, or that is one of its `files`."""
    return downloads.picture((*exercise.pictures, *exercise.files), digest)


@router.get("/exercises/{exercise_id}/previews/{name:path}", include_in_schema=False)
async def show_preview(
    request: Request, site: CurrentSite, caller: CurrentCaller, exercise: OpenExercise, name: str
) -> Response:
    preview = await preview_file(site, caller, exercise, name)
    return render(request, "practice/file_preview.html", name=name, preview=preview)
