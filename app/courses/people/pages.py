"""A course's people, as its staff see them and its instructors manage them."""

from typing import Annotated, Literal

from fastapi import Form, Request, Response

from app.courses.access import CanManage, OwnMember
from app.courses.people import approvals, invitations, members, removal, sections, staff
from app.courses.people.scope import InScope
from app.courses.tables.people import Member, can
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, PageNumber, QueryText, RowId
from app.web.rendering import render
from app.web.site_address import site_address
from app.web.spreadsheets import csv_text

router = forms.page_router("/courses/{course_id}")


@router.get("/people")
def people_page(
    request: Request, site: CurrentSite, scope: InScope, q: QueryText = "", page: PageNumber = 1
) -> Response:
    membership, course = scope.membership, scope.membership.course
    with site.database.read() as session:
        found, team = members.page(session, scope.learners, q, page), staff.listed(session, membership)
        shown = {"course": course, "scope": scope, "page": found, "search": q, "staff": team}
        shown["sections_of"] = sections.by_member(session, [each.id for each in (*found.members, *team)])
        if not membership.can("manage"):
            return render(request, "people/class_list.html", **shown)
        return render(
            request,
            "people/list.html",
            **shown,
            own=membership.member,
            serving=staff.serving(session, course.id),
            applicants=approvals.waiting(session, scope),
            waiting=approvals.count(session, course.id),
            unproven=approvals.unproven_ids(session, course.id),
            invited=invitations.count_unanswered(session, scope),
            removed=members.page(session, scope.removed, q, 1),
        )


@router.get("/invitations.csv")
def download_invitations(request: Request, site: CurrentSite, membership: CanManage, scope: InScope) -> Response:
    with site.database.read() as session:
        invited = invitations.unanswered(session, scope)
    rows = invitations.mail_merge_rows(invited, site_address(request))
    return Response(
        csv_text(rows).encode("utf-8-sig"),
        headers={"Content-Disposition": f'attachment; filename="invitations-{membership.course.id}.csv"'},
        media_type="text/csv",
    )


@router.get("/people/{member_id}")
def member_page(request: Request, site: CurrentSite, membership: CanManage, member: OwnMember) -> Response:
    with site.database.read() as session:
        return render(
            request,
            "people/member.html",
            course=membership.course,
            member=member,
            learns=can(member, "learn"),
            invitation_link=invitations.link(site_address(request), member),
            sections=sections.listed(session, member.course_id),
            own_sections=sections.of_member(session, member.id),
            post=staff.in_words(session, member),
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
    member = staff.add(site, membership, email, staff.Post(role="instructor"))
    return forms.done(request, _people(member), f"{member.label} is an instructor of this course.")


@router.post("/assistants")
def add_assistant(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    sent: forms.Sent,
    email: FormText = "",
    section: Annotated[RowId | None, Form()] = None,
) -> Response:
    member = staff.add(site, membership, email, staff.Post(role="ta", sections=[section] if section else None), sent)
    if member.user_id is None:
        return forms.done(
            request,
            f"{_people(member)}/{member.id}",
            "Send them this invitation, to accept.",
        )
    address = "/courses" if member.id == membership.member.id else _people(member)
    return forms.done(request, address, f"{member.label} is an assistant in this course.")


@router.post("/people/{member_id}/reach")
def set_reach(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    member: OwnMember,
    sent: forms.Sent,
    reach: Annotated[Literal["course", "sections"], Form()],
    chosen: Annotated[list[RowId], Form(alias="sections", default_factory=list)],
) -> Response:
    staff.change(
        site, membership, member.id, staff.Post(role="ta", sections=chosen if reach == "sections" else None), sent
    )
    return forms.done(request, _people(member), f"What {member.label} sees is saved.")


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
