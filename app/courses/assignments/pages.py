"""The forms for an assignment: its settings, starting its timer, and releasing its results."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic import ValidationError

from app.courses.access import CanManage, InCourse, Membership, OwnAssignment
from app.courses.assignments import editing, exams
from app.courses.assignments.fields import DEFAULT_POINTS, EXTRA_CREDIT, POINTS, AssignmentFields, ItemFields
from app.courses.tables.assignments import SWITCHES, Assignment
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.practice.access import InstructorsCurriculum
from app.site import CurrentSite, Site
from app.web import forms
from app.web.parameters import RowId
from app.web.rendering import redirect, render
from app.web.validation import as_refusal

router = forms.page_router("/courses/{course_id}/assignments")


async def _typed(sent: forms.Sent, _allowed: CanManage) -> AssignmentFields:
    form = dict(sent.typed)
    optional = ("opens", "due", "attempt_limit", "late_until", "slip_limit", "time_limit")
    values: dict[str, Any] = {name: form[name] or None for name in optional if name in form}
    values |= {"results": form["results"]} if "results" in form else {}
    values |= {name: name in form for name in SWITCHES}
    values |= {"title": form.get("title", ""), "late_penalty": form.get("late_penalty", 100)}
    chosen = [_item(id_, form) for name, id_ in sent.typed if name == "exercise"]
    return AssignmentFields.model_validate(values | {"exercises": chosen})


def _item(exercise_id: str, form: dict[str, str]) -> ItemFields:
    points, is_extra = form.get(POINTS + exercise_id) or DEFAULT_POINTS, EXTRA_CREDIT + exercise_id in form
    try:
        return ItemFields.model_validate({"id": exercise_id, "points": points, "extra_credit": is_extra})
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


@router.post("/{assignment_id}/start")
def start(site: CurrentSite, membership: InCourse, assignment_id: RowId) -> Response:
    exams.start(site, membership, assignment_id)
    return redirect(f"/courses/{membership.course.id}#assignment-{assignment_id}")


@router.post("/{assignment_id}/release")
def release(
    request: Request, site: CurrentSite, membership: CanManage, assignment: OwnAssignment, sent: forms.Sent
) -> Response:
    exams.release(site, membership, assignment.id, sent)
    return forms.done(request, f"/courses/{membership.course.id}", f"The results of “{assignment.title}” are released.")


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
        extra_ids={item.id for item in fields.items() if item.extra_credit},
        default_points=DEFAULT_POINTS,
        curriculum=curriculum,
        library=site.library,
    )
