"""The pages on which staff choose what to export, and get the files."""

from fastapi import Request, Response
from pydantic import ValidationError
from starlette.datastructures import QueryParams

from app.courses.access import CanSeeWork, works_when_archived
from app.courses.gradebook import export_api, export_layouts
from app.courses.gradebook.exports import Choice
from app.courses.people.scope import InScope
from app.errors import Refusal
from app.site import CurrentSite
from app.web import forms
from app.web.rendering import redirect, render
from app.web.validation import as_refusal

router = forms.page_router("/courses/{course_id}/export")


@router.get("")
def choose(request: Request, site: CurrentSite, scope: InScope) -> Response:
    export = export_api.export_of(site, scope.membership, Choice())
    return render(request, "courses/export.html", course=scope.membership.course, scope=scope, book=export.book)


@router.post("")
@works_when_archived
def check_choice(membership: CanSeeWork, sent: forms.Sent) -> Response:
    """The files have an address of their own, so that they can be reloaded and bookmarked."""
    fields = QueryParams([(name, value) for name, value in sent.typed if value])
    _choice(fields)
    return redirect(f"/courses/{membership.course.id}/export/files?{fields}")


@router.get("/files")
def files(request: Request, site: CurrentSite, membership: CanSeeWork) -> Response:
    course, choice = membership.course, _choice(request.query_params)
    export = export_api.export_of(site, membership, choice)
    known = {member.id for member in export.layout.members}
    exported = {each.id for file in export.files for each in file.assignments}
    cells = {(member.id, each.id) for member in export.book.members for each in export.assignments}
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
        unmarked=sum("to mark" in notes for key, notes in export.book.notes.items() if key in cells),
        doubted=len(export_layouts.doubted_ids(export.book.members)) if choice.form != "plain" else 0,
    )


def _choice(fields: QueryParams) -> Choice:
    chosen = fields.getlist("assignment")
    if not chosen:
        raise Refusal(422, "Choose at least one assignment.")
    maxima = [f"maximum-{each}" for each in chosen]
    scales = [fields.get(name) or fields.get("scale", "percent") for name in maxima]
    try:
        return Choice.model_validate({**fields, "assignment": chosen, "scale": scales})
    except ValidationError as error:
        match error.errors()[0]["loc"]:
            case ("scale", int(place), *_):
                raise Refusal(422, "A maximum must be a number above 0.", field=maxima[place]) from None
        raise as_refusal(error.errors()) from None
