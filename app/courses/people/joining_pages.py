"""Joining and leaving a course, declining an invitation, and withdrawing a request."""

from typing import Annotated

from fastapi import Form, Request, Response

from app.accounts.identity import SignedIn
from app.courses.access import InCourse, works_when_archived
from app.courses.people import joining, learner_view, removal
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, RowId
from app.web.rendering import redirect

router = forms.page_router("/courses")


@router.post("/join")
def join(request: Request, site: CurrentSite, caller: SignedIn, code: FormText = "") -> Response:
    outcome = joining.join(site, caller, code)
    if outcome.is_waiting:
        return forms.done(request, "/courses", f"You have asked to join “{outcome.course.title}”.")
    return redirect(f"/courses/{outcome.course.id}")


@router.post("/decline")
def decline(request: Request, site: CurrentSite, caller: SignedIn, code: FormText = "") -> Response:
    return forms.done(request, "/courses", f"You have declined “{joining.decline(site, caller, code).title}”.")


@router.post("/withdraw")
def withdraw(request: Request, site: CurrentSite, caller: SignedIn, course: Annotated[RowId, Form()]) -> Response:
    joining.withdraw(site, caller, course)
    return forms.done(request, "/courses", "Your request is withdrawn.")


@router.post("/{course_id}/leave")
@works_when_archived
def leave(request: Request, site: CurrentSite, membership: InCourse) -> Response:
    removal.leave(site, membership)
    learner_view.forget(request)
    if membership.member.role == "preview":
        return redirect(f"/courses/{membership.course.id}")
    return forms.done(request, "/courses", f"You have left “{membership.course.title}”.")
