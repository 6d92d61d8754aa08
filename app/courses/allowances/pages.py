"""The pages for a course's slip days and accommodations, and for an assignment's extensions and sections' times."""

from typing import Any

from fastapi import Request, Response

from app import numbers
from app.courses.access import CanExtend, CanManage, OwnAssignment, OwnMember
from app.courses.allowances import accommodations, extensions, section_times
from app.courses.assignments import exams
from app.courses.people import sections
from app.courses.people.scope import InScope
from app.site import CurrentSite
from app.web import forms
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}")
_ASSIGNMENT = "/assignments/{assignment_id}"


def filled_in(sent: forms.SentForm) -> dict[str, Any]:
    """The form's fields that are not empty. The others have their defaults."""
    return {name: value for name, value in sent.typed if value}


@router.get("/policy")
def policy(request: Request, site: CurrentSite, membership: CanManage, scope: InScope) -> Response:
    with site.database.read() as session:
        listed = accommodations.listed(session, scope)
    rows = [(member, accommodations.in_words(each)) for member, each in listed]
    return render(request, "courses/policy.html", course=membership.course, scope=scope, accommodations=rows)


@router.post("/policy")
def set_slip_days(request: Request, site: CurrentSite, membership: CanManage, sent: forms.Sent) -> Response:
    accommodations.set_slip_days(site, membership, accommodations.SlipBank.model_validate(filled_in(sent)), sent)
    return forms.done(request, request.url.path, "The slip days are saved.")


@router.post("/accommodations")
def accommodate(request: Request, site: CurrentSite, membership: CanManage, sent: forms.Sent) -> Response:
    fields = accommodations.ManyAccommodations.model_validate(filled_in(sent))
    count = numbers.counted(accommodations.accommodate(site, membership, fields, sent), "learner")
    return forms.done(request, f"/courses/{membership.course.id}/policy", f"Saved for {count}.")


@router.post("/accommodations/{member_id}/delete")
def take_away(
    request: Request, site: CurrentSite, membership: CanManage, member: OwnMember, sent: forms.Sent
) -> Response:
    accommodations.take_away(site, membership, member, sent)
    return forms.done(request, f"/courses/{membership.course.id}/policy", "The accommodation is taken away.")


@router.get(f"{_ASSIGNMENT}/extensions")
def list_extensions(request: Request, site: CurrentSite, scope: InScope, assignment: OwnAssignment) -> Response:
    course = scope.membership.course
    with site.database.read() as session:
        listed = extensions.listed(session, scope, assignment.id)
        return render(
            request,
            "courses/extensions.html",
            course=course,
            scope=scope,
            assignment=assignment,
            extensions=[(member, extensions.in_words(each, course.timezone)) for member, each in listed],
            timers=exams.timers(session, scope, assignment),
            sections=sections.listed(session, course.id),
            section_times=section_times.by_input(session, assignment, course.timezone),
        )


@router.post(f"{_ASSIGNMENT}/extensions")
def extend_many(
    request: Request, site: CurrentSite, membership: CanExtend, assignment: OwnAssignment, sent: forms.Sent
) -> Response:
    fields = extensions.ManyExtensions.model_validate(filled_in(sent))
    count = numbers.counted(extensions.extend_many(site, membership, assignment, fields, sent), "learner")
    return forms.done(request, request.url.path, f"Saved for {count}.")


@router.post(f"{_ASSIGNMENT}/section-times")
def set_section_times(
    request: Request, site: CurrentSite, membership: CanManage, assignment: OwnAssignment, sent: forms.Sent
) -> Response:
    section_times.change(site, membership, assignment, dict(sent.typed), sent)
    page = f"/courses/{membership.course.id}/assignments/{assignment.id}/extensions"
    return forms.done(request, page, "The sections' times are saved.")
