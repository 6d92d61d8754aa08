"""Where a launch goes once its person is signed in, and the page on which an instructor links its course."""

from datetime import date
from typing import Annotated

from fastapi import Form, Request, Response
from sqlmodel import Session

from app.accounts import pending
from app.accounts.identity import Caller, SignedIn
from app.accounts.tables import User
from app.courses import copying, lifecycle
from app.courses.access import open_memberships
from app.courses.tables.people import Course
from app.errors import Refusal
from app.lms import contexts
from app.lms.launches import Checked, Linking, Visit
from app.lms.protocol import roles
from app.site import CurrentSite, Site
from app.web import forms, notices
from app.web.parameters import RowId
from app.web.rendering import redirect, render

router = forms.page_router("/lti")


@router.get("/launches/{secret}")
def go_on(request: Request, site: CurrentSite, caller: SignedIn, secret: str) -> Response:
    with site.database.write() as session:
        step = pending.take(request, session, Checked, secret)
        launch, platform = step.launch, step.platform_for(session, caller.user)
        if contexts.find(session, platform, launch) is None:
            if roles.role_of(launch.roles) != "instructor":
                return render(request, "lms/not_linked.html", title=contexts.title_of(launch))
            if any(offer(session, platform, launch, caller.user) for offer in (contexts.linkable, contexts.originals)):
                return redirect(f"/lti/link/{pending.keep(request, session, Linking.of(step))}")
        address = _enter(request, session, caller, step)
    return redirect(address)


@router.get("/link/{secret}")
def choices(request: Request, site: CurrentSite, caller: SignedIn, secret: str) -> Response:
    with site.database.read() as session:
        step = pending.read(request, session, Linking, secret)
        launch, platform = step.launch, step.platform_for(session, caller.user)
        originals = contexts.originals(session, platform, launch, caller.user)
        return render(
            request,
            "lms/link.html",
            title=contexts.title_of(launch),
            courses=contexts.linkable(session, platform, launch, caller.user),
            originals=[(course, copying.first_day(session, course)) for course in originals],
        )


@router.post("/link/{secret}")
def link(
    request: Request,
    site: CurrentSite,
    caller: SignedIn,
    secret: str,
    course: Annotated[RowId | None, Form()] = None,
    original: Annotated[RowId | None, Form()] = None,
    starts: Annotated[date | None, Form()] = None,
) -> Response:
    """Links `course`; or a copy of `original`; or else a new course."""
    if original:
        course = _copy(request, site, caller, secret, original, starts)
    with site.database.write() as session:
        address = _enter(request, session, caller, pending.take(request, session, Linking, secret), course)
    return redirect(address)


def _enter(request: Request, session: Session, caller: Caller, step: Checked, course_id: int | None = None) -> str:
    """Goes on into the course. It is linked first, unless a colleague has done that."""
    launch, platform = step.launch, step.platform_for(session, caller.user)
    context = contexts.find(session, platform, launch)
    if context is None:
        course: Course | None = None
        if course_id:
            offered = contexts.linkable(session, platform, launch, caller.user)
            if not (course := next((each for each in offered if each.id == course_id), None)):
                raise Refusal(409, "That course is no longer free to be linked.", field="course")
        context = contexts.link(session, platform, launch, course or contexts.new_course(session, launch), caller.email)
    elif course_id not in (None, context.course_id):
        notices.leave(request, "A colleague had linked the LMS's course to this one already.")
    return Visit(request, session, step, session.get_one(User, caller.user.id)).enter(context)


def _copy(request: Request, site: Site, caller: Caller, secret: str, original: int, starts: date | None) -> int | None:
    """Copies a course for the launch, unless that has been linked meanwhile. Gives the copy's id."""
    with site.database.read() as session:
        step = pending.read(request, session, Linking, secret)
        launch, platform = step.launch, step.platform_for(session, caller.user)
        if contexts.find(session, platform, launch):
            return None
        if original not in [each.id for each in contexts.originals(session, platform, launch, caller.user)]:
            raise Refusal(409, "You no longer teach that course.")
        membership = next(each for each in open_memberships(session, caller.user) if each.course.id == original)
    fields = lifecycle.CopyFields(title=contexts.title_of(launch), starts=starts)
    course, unshared = lifecycle.copy(site, caller, membership, fields)
    if unshared:
        notices.leave(request, f"An editor must allow these private exercises in the copy: {', '.join(unshared)}.")
    return course.id
