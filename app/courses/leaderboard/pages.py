"""An assignment's leaderboard, with its forms for choosing, giving up and clearing a name."""

from fastapi import Request, Response

from app.courses.access import CanComment, InCourse, Membership, OwnAssignment, OwnMember, works_when_archived
from app.courses.leaderboard import boards, nicknames
from app.courses.people.scope import ScopeIfStaff
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, RowId
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/assignments/{assignment_id}/leaderboard")


@router.get("")
def show(
    request: Request, site: CurrentSite, membership: InCourse, assignment_id: RowId, scope: ScopeIfStaff
) -> Response:
    return render(
        request,
        "courses/leaderboard.html",
        course=membership.course,
        membership=membership,
        scope=scope,
        here=_address(membership, assignment_id),
        leaderboard=boards.leaderboard(site, membership, assignment_id, scope),
        longest=nicknames.LONGEST,
    )


@router.post("/name")
def choose_name(
    request: Request,
    site: CurrentSite,
    membership: InCourse,
    assignment_id: RowId,
    sent: forms.Sent,
    name: FormText = "",
) -> Response:
    boards.require(site, membership, assignment_id)
    chosen = nicknames.choose(site, membership, name, sent)
    return forms.done(request, _address(membership, assignment_id), f"You appear as “{chosen}”.")


@router.post("/hide")
@works_when_archived
def give_up_name(request: Request, site: CurrentSite, membership: InCourse, assignment_id: RowId) -> Response:
    boards.require(site, membership, assignment_id)
    nicknames.give_up(site, membership)
    return forms.done(request, _address(membership, assignment_id), "You are off this course's leaderboards.")


@router.post("/{member_id}/clear")
def clear_name(
    request: Request,
    site: CurrentSite,
    membership: CanComment,
    assignment: OwnAssignment,
    member: OwnMember,
    seen: FormText = "",
) -> Response:
    nicknames.clear(site, membership, member, seen)
    return forms.done(request, _address(membership, assignment.id), "The name is cleared. They can choose another.")


def _address(membership: Membership, assignment_id: int) -> str:
    return f"/courses/{membership.course.id}/assignments/{assignment_id}/leaderboard"
