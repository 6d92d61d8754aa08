"""The pages on which an instructor chooses what to export, and gets the files."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import ValidationError

from app.courses.access import Teaching
from app.courses.gradebook import export_api, export_layouts
from app.courses.gradebook.exports import Choice, Form
from app.errors import Refusal
from app.site import CurrentSite
from app.web.parameters import RowId
from app.web.rendering import render

router = APIRouter(prefix="/courses/{course_id}/export", include_in_schema=False)


@router.get("")
def choose(request: Request, site: CurrentSite, membership: Teaching) -> Response:
    export = export_api.export_of(site, membership.course, Choice())
    return render(request, "courses/export.html", course=membership.course, book=export.book)


@router.get("/files")
def files(
    request: Request,
    site: CurrentSite,
    membership: Teaching,
    assignment: Annotated[list[RowId], Query(default_factory=list)],
    form: Form = "plain",
    scale: Literal["percent", "points"] = "percent",
    ungraded: Literal["omit", "zero"] = "omit",
) -> Response:
    course = membership.course
    if not assignment:
        return render(request, "courses/export_files.html", course=course, export=None)
    scales = [request.query_params.get(f"maximum-{each}") or scale for each in assignment]
    try:
        choice = Choice.model_validate({"form": form, "assignment": assignment, "scale": scales, "ungraded": ungraded})
    except ValidationError:
        raise Refusal(422, "Each maximum must be a number above 0. Go back and correct it.") from None
    export = export_api.export_of(site, course, choice)
    known = {member.id for member in export.layout.members}
    exported = {each.id for file in export.files for each in file.assignments}
    return render(
        request,
        "courses/export_files.html",
        course=course,
        export=export,
        files=[(file, export_api.address(course, export, file)) for file in export.files],
        without_grades=[each for each in export.assignments if each.id not in exported],
        unknown=[member for member in export.book.members if member.id not in known],
        awaited=sum(
            export.awaits_verdict(member, each) for member in export.book.members for each in export.assignments
        ),
        doubted=len(export_layouts.doubted_ids(export.book.members)) if form != "plain" else 0,
    )
