"""The form for an assignment."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic import ValidationError

from app.courses.access import CanManage, Membership, OwnAssignment
from app.courses.assignments import editing
from app.courses.assignments.fields import DEFAULT_POINTS, POINTS, AssignmentFields, ItemFields
from app.courses.tables.assignments import SWITCHES, Assignment
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.practice.access import InstructorsCurriculum
from app.site import CurrentSite, Site
from app.web import forms
from app.web.parameters import RowId
from app.web.rendering import render
from app.web.validation import as_refusal

router = forms.page_router("/courses/{course_id}/assignments")


async def _typed(sent: forms.Sent, _allowed: CanManage) -> AssignmentFields:
    form = dict(sent.typed)
    values: dict[str, Any] = {name: form.get(name) or None for name in ("opens", "due", "attempt_limit")}
    values |= {name: name in form for name in SWITCHES}
    values |= {"title": form.get("title", ""), "late_penalty": form.get("late_penalty", 100)}
    chosen = [_item(id_, form.get(POINTS + id_)) for name, id_ in sent.typed if name == "exercise"]
    return AssignmentFields.model_validate(values | {"exercises": chosen})


def _item(exercise_id: str, points: str | None) -> ItemFields:
    try:
        return ItemFields.model_validate({"id": exercise_id, "points": points or DEFAULT_POINTS})
    except ValidationError as error:
        raise Refusal(422, str(as_refusal(error.errors())), field=POINTS + exercise_id) from None


Typed = Annotated[AssignmentFields, Depends(_typed)]


@router.get("/new")
def new(request: Request, site: CurrentSite, membership: CanManage, curriculum: InstructorsCurriculum) -> Response:
    blank = AssignmentFields.model_construct(title="", exercises=[])
    return _form(request, site, membership, curriculum, blank, None)


@router.post("/new")
def create(
    request: Request, site: CurrentSite, membership: CanManage, curriculum: InstructorsCurriculum, typed: Typed
) -> Response:
    made = editing.save(site, membership, curriculum, typed)
    return forms.done(request, f"/courses/{membership.course.id}", f"Made “{made.title}”.")


@router.get("/{assignment_id}")
def edit(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    curriculum: InstructorsCurriculum,
    assignment: OwnAssignment,
) -> Response:
    with site.database.read() as session:
        fields = AssignmentFields.of(assignment, editing.items_of(session, assignment.id), membership.course.timezone)
    return _form(request, site, membership, curriculum, fields, assignment)


@router.post("/{assignment_id}")
def change(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    curriculum: InstructorsCurriculum,
    assignment: OwnAssignment,
    typed: Typed,
    sent: forms.Sent,
) -> Response:
    saved = editing.save(site, membership, curriculum, typed, assignment, sent)
    return forms.done(request, f"/courses/{membership.course.id}", f"Saved “{saved.title}”.")


@router.post("/{assignment_id}/delete")
def erase(request: Request, site: CurrentSite, membership: CanManage, assignment_id: RowId) -> Response:
    editing.erase(site, membership, assignment_id)
    return forms.done(request, f"/courses/{membership.course.id}", "The assignment is deleted.")


def _form(
    request: Request,
    site: Site,
    membership: Membership,
    curriculum: Curriculum,
    fields: AssignmentFields,
    assignment: Assignment | None,
) -> Response:
    return render(
        request,
        "courses/assignment.html",
        course=membership.course,
        assignment=assignment,
        fields=fields,
        points={item.id: item.points for item in fields.items()},
        default_points=DEFAULT_POINTS,
        curriculum=curriculum,
        library=site.library,
    )
