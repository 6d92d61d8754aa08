"""An instructor picks or makes an assignment: for a new link, by deep linking, or for a link that opens none."""

from typing import Annotated

from fastapi import Depends, Form, Request, Response

from app.accounts import pending
from app.accounts.identity import SignedIn
from app.courses.access import CanManage, Membership, OwnAssignment
from app.courses.assignments import editing
from app.courses.assignments import pages as assignment_pages
from app.courses.tables.assignments import Assignment
from app.errors import Refusal
from app.lms import contexts, deep_linking, launches
from app.lms.launches import Picking
from app.lms.tables import Context
from app.practice.access import InstructorsCurriculum
from app.site import CurrentSite, Site
from app.web import forms, framing
from app.web.parameters import RowId
from app.web.rendering import redirect, render
from app.web.site_address import site_address

router = forms.page_router("/lti/courses/{course_id}/pick/{secret}")


def _picking(request: Request, site: CurrentSite, caller: SignedIn, membership: CanManage, secret: str) -> Picking:
    with site.database.read() as session:
        step = pending.read(request, session, Picking, secret)
        context = contexts.find(session, step.platform_for(session, caller.user), step.launch)
    if context is None or context.course_id != membership.course.id:
        raise Refusal(409, "This course is no longer linked to that one in the LMS. Open the link there again.")
    return step


Step = Annotated[Picking, Depends(_picking)]


@router.get("")
def choices(request: Request, site: CurrentSite, membership: CanManage, step: Step) -> Response:
    course = membership.course
    with site.database.read() as session:
        assignments, items = editing.listed(session, course.id), editing.items_by_assignment(session, course.id)
    return render(request, "lms/pick.html", course=course, assignments=assignments, items=items, launch=step.launch)


@router.post("")
def pick(
    request: Request, site: CurrentSite, membership: CanManage, step: Step, assignment: Annotated[RowId, Form()]
) -> Response:
    return _chosen(request, site, membership, step, assignment)


@router.get("/new")
def new(
    request: Request, site: CurrentSite, membership: CanManage, curriculum: InstructorsCurriculum, _step: Step
) -> Response:
    return assignment_pages.new(request, site, membership, curriculum)


@router.post("/new")
def make(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    curriculum: InstructorsCurriculum,
    step: Step,
    typed: assignment_pages.Typed,
) -> Response:
    return _chosen(request, site, membership, step, editing.save(site, membership, curriculum, typed).id)


@router.get("/chosen/{assignment_id}")
def hand_back(request: Request, site: CurrentSite, assignment: OwnAssignment, step: Step) -> Response:
    """The page that posts the choice to the platform."""
    if step.launch.deep_linking is None:
        raise Refusal(404, "The LMS did not ask for an assignment.")
    message = deep_linking.response(site.database, step, assignment, f"{site_address(request)}/lti/launch")
    request.state.form_action = framing.ANY_PLATFORM
    address = step.launch.deep_linking.deep_link_return_url
    return render(request, "lms/chosen.html", assignment=assignment, address=address, message=message)


def _chosen(request: Request, site: Site, membership: Membership, step: Picking, assignment_id: int) -> Response:
    course_id = membership.course.id
    with site.database.write() as session:
        assignment, context = session.get(Assignment, assignment_id), session.get(Context, course_id)
        if assignment is None or assignment.course_id != course_id or context is None:
            raise Refusal(404, "That assignment has been deleted.")
        if step.launch.is_deep_linking:
            contexts.expect_column(context)
            return redirect(f"/lti/courses/{course_id}/pick/{request.path_params['secret']}/chosen/{assignment.id}")
        launches.tie(session, context, step.launch, assignment)
    return forms.done(request, f"/courses/{course_id}", f"That link now opens “{assignment.title}”.")
