"""The form for an assignment."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic import ValidationError

from app.courses.access import Membership, OwnAssignment, Teaching
from app.courses.assignments import editing
from app.courses.assignments.editing import DEFAULT_POINTS, AssignmentFields
from app.courses.tables.assignments import FEATURES, Assignment
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.practice.access import TeachersCurriculum
from app.site import CurrentSite, Site
from app.web.rendering import redirect, render

router = APIRouter(prefix="/courses/{course_id}/assignments", include_in_schema=False)
# The form has a points field for every exercise on the site.
_MOST_FIELDS = 20_000


async def _typed(request: Request) -> dict[str, Any]:
    form = await request.form(max_fields=_MOST_FIELDS, max_files=0)
    chosen = [{"id": each, "points": form.get(f"points {each}") or DEFAULT_POINTS} for each in form.getlist("exercise")]
    texts = {name: form.get(name) or None for name in ("opens", "due", "attempt_limit")}
    basics = {"title": form.get("title", ""), "late_penalty": form.get("late_penalty", 100), "exercises": chosen}
    return basics | texts | {name: name in form for name in FEATURES}


Typed = Annotated[dict[str, Any], Depends(_typed)]


@router.get("/new")
def new(request: Request, site: CurrentSite, membership: Teaching, curriculum: TeachersCurriculum) -> Response:
    return _form(
        request,
        site,
        membership,
        curriculum,
        AssignmentFields.model_construct(title="", exercises=[]).model_dump(),
        None,
    )


@router.post("/new")
def create(
    request: Request, site: CurrentSite, membership: Teaching, curriculum: TeachersCurriculum, typed: Typed
) -> Response:
    return _save(request, site, membership, curriculum, typed, None)


@router.get("/{assignment_id}")
def edit(
    request: Request, site: CurrentSite, membership: Teaching, curriculum: TeachersCurriculum, assignment: OwnAssignment
) -> Response:
    with site.database.read() as session:
        items = editing.items_by_assignment(session, membership.course.id)[assignment.id]
    return _form(
        request,
        site,
        membership,
        curriculum,
        editing.as_fields(assignment, items, membership.course.timezone).model_dump(),
        assignment,
    )


@router.post("/{assignment_id}")
def change(
    request: Request,
    site: CurrentSite,
    membership: Teaching,
    curriculum: TeachersCurriculum,
    assignment: OwnAssignment,
    typed: Typed,
) -> Response:
    return _save(request, site, membership, curriculum, typed, assignment)


@router.post("/{assignment_id}/delete")
def erase(site: CurrentSite, membership: Teaching, assignment: OwnAssignment) -> Response:
    editing.erase(site, membership, assignment)
    return redirect(f"/courses/{membership.course.id}")


def _save(
    request: Request,
    site: Site,
    membership: Membership,
    curriculum: Curriculum,
    typed: dict[str, Any],
    old: Assignment | None,
) -> Response:
    try:
        editing.save(site, membership, curriculum, AssignmentFields.model_validate(typed), old)
    except ValidationError as error:
        fault = error.errors()[-1]
        refusal = Refusal(422, f"{str(fault['loc'][-1]).replace('_', ' ').capitalize()}: {fault['msg'].lower()}.")
        return _form(request, site, membership, curriculum, typed, old, refusal)
    except Refusal as refusal:
        return _form(request, site, membership, curriculum, typed, old, refusal)
    return redirect(f"/courses/{membership.course.id}")


def _form(
    request: Request,
    site: Site,
    membership: Membership,
    curriculum: Curriculum,
    fields: dict[str, Any],
    assignment: Assignment | None,
    refusal: Refusal | None = None,
) -> Response:
    return render(
        request,
        "courses/assignment.html",
        refusal.status if refusal else 200,
        course=membership.course,
        assignment=assignment,
        fields=fields,
        points={item["id"]: item["points"] for item in fields["exercises"]},
        default_points=DEFAULT_POINTS,
        curriculum=curriculum,
        library=site.library,
        error=str(refusal or ""),
    )
