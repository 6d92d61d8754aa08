"""A course's people, as its instructors see and manage them."""

from typing import Annotated, Literal

from fastapi import Form, Request, Response

from app.courses.access import CanManage, OwnMember
from app.courses.people import approvals, invitations, members, removal, staff
from app.courses.tables.people import Member, can
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, PageNumber, QueryText, RowId
from app.web.rendering import render
from app.web.spreadsheets import csv_text

router = forms.page_router("/courses/{course_id}")


@router.get("/people")
def people_page(
    request: Request, site: CurrentSite, membership: CanManage, q: QueryText = "", page: PageNumber = 1
) -> Response:
    course = membership.course
    with site.database.read() as session:
        return render(
            request,
            "people/list.html",
            course=course,
            own=membership.member,
            instructors=members.everyone(session, course.id, teaching=True),
            serving=staff.serving(session, course.id),
            applicants=approvals.waiting(session, course.id),
            waiting=approvals.count(session, course.id),
            unproven=approvals.unproven_ids(session, course.id),
            invited=invitations.count_unanswered(session, course.id),
            page=members.learners(session, course.id, q, page),
            removed=members.removed(session, course.id, q),
            search=q,
        )


@router.get("/invitations.csv")
def download_invitations(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    with site.database.read() as session:
        invited = invitations.unanswered(session, membership.course.id)
    rows = invitations.mail_merge_rows(invited, _site_address(request))
    return Response(
        csv_text(rows).encode("utf-8-sig"),
        headers={"Content-Disposition": f'attachment; filename="invitations-{membership.course.id}.csv"'},
        media_type="text/csv",
    )


@router.get("/people/{member_id}")
def member_page(request: Request, membership: CanManage, member: OwnMember) -> Response:
    return render(
        request,
        "people/member.html",
        course=membership.course,
        member=member,
        learns=can(member, "learn"),
        invitation_link=invitations.link(_site_address(request), member),
    )


@router.post("/people/{member_id}/invitation")
def renew_invitation(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    member: OwnMember,
    holder: FormText = "",
    work: Annotated[Literal["keep", "set aside"], Form()] = "keep",
) -> Response:
    member = invitations.renew(site, membership, member.id, holder, keep_work=work == "keep")
    return forms.done(request, f"{_people(member)}/{member.id}", "Here is a new invitation. Send it to its owner.")


@router.post("/people/{member_id}/remove")
def remove(request: Request, site: CurrentSite, membership: CanManage, member: OwnMember) -> Response:
    removal.remove(site, membership, member.id)
    if member.id == membership.member.id:
        return forms.done(request, "/courses", f"You have left “{membership.course.title}”.")
    advice = "" if membership.course.has_roster else " The join code admits any other account, until you replace it."
    return forms.done(request, _people(member), f"{member.label} is removed.{advice}")


@router.post("/people/{member_id}/bring-back")
def bring_back(request: Request, site: CurrentSite, membership: CanManage, member: OwnMember) -> Response:
    return _now_a_learner(request, removal.bring_back(site, membership, member.id), _people(member))


@router.post("/people/{member_id}/make-learner")
def make_learner(request: Request, site: CurrentSite, membership: CanManage, member: OwnMember) -> Response:
    address = "/courses" if member.id == membership.member.id else _people(member)
    return _now_a_learner(request, staff.make_learner(site, membership, member.id), address)


@router.post("/instructors")
def add_instructor(request: Request, site: CurrentSite, membership: CanManage, email: FormText = "") -> Response:
    member = staff.add_instructor(site, membership, email)
    return forms.done(request, _people(member), f"{member.label} is an instructor of this course.")


@router.post("/requests/{user_id}/approve")
def approve(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    user_id: str,
    place: Annotated[RowId | None, Form()] = None,
) -> Response:
    member = approvals.approve(site, membership, user_id, place)
    return forms.done(request, _people(member), f"{member.label} is enrolled.")


@router.post("/people/vouch")
def vouch(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    places: Annotated[str, Form(pattern=r"^[0-9]{1,10}( [0-9]{1,10})*$")],
) -> Response:
    """The ids come in one field, since a form may have only so many."""
    approvals.vouch_for(site, membership, list(map(int, places.split())))
    return forms.done(request, _people(membership.member), "Approved.")


@router.post("/requests/{user_id}/turn-down")
def turn_down(request: Request, site: CurrentSite, membership: CanManage, user_id: str) -> Response:
    approvals.turn_down(site, membership, user_id)
    return forms.done(request, _people(membership.member), "The request is turned down.")


def _now_a_learner(request: Request, member: Member, address: str) -> Response:
    outcome = "is a learner, with any grades that they had" if member.state == "enrolled" else "is invited as a learner"
    return forms.done(request, address, f"{member.label} {outcome}.")


def _people(member: Member) -> str:
    return f"/courses/{member.course_id}/people"


def _site_address(request: Request) -> str:
    return (request.app.state.site.settings.public_url or str(request.base_url)).rstrip("/")
