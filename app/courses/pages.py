"""The list of courses, a course's front page, its settings and its log."""

from typing import Annotated

from fastapi import Form, Request, Response

from app.accounts.identity import CurrentCaller, Instructor, SignedIn
from app.courses import copying, lifecycle, log, times
from app.courses.access import CanManage, CanSeeWork, InCourse, open_memberships, works_when_archived
from app.courses.gradebook import sheets, ungraded
from app.courses.people import approvals, joining, learner_view
from app.courses.people.scope import InScope, scope_of
from app.errors import Refusal
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, QueryText, RowId
from app.web.rendering import redirect, render

router = forms.page_router("/courses")
CourseForm = Annotated[lifecycle.CourseFields, Form()]


@router.get("")
def courses(request: Request, site: CurrentSite, caller: CurrentCaller, code: QueryText = "") -> Response:
    invitations = joining.open_invitations(site, caller, code)
    with site.database.read() as session:
        return render(
            request,
            "courses/list.html",
            memberships=open_memberships(session, caller.user),
            invitations=invitations,
            awaited=joining.awaited(session, caller.user),
            zones=times.zone_names(),
            code=code,
        )


@router.post("")
def create(site: CurrentSite, caller: Instructor, fields: CourseForm) -> Response:
    return redirect(f"/courses/{lifecycle.create(site, caller, fields).id}")


@router.get("/{course_id}")
def front_page(request: Request, site: CurrentSite, membership: InCourse) -> Response:
    course, is_staff = membership.course, membership.is_staff
    with site.database.read() as session:
        sheet = sheets.sheet(session, site.library, course, membership.member, for_staff=is_staff)
        if not is_staff:
            return render(request, "courses/learning.html", course=course, sheet=sheet)
        scope = scope_of(session, membership)
        return render(
            request,
            "courses/teaching.html",
            course=course,
            scope=scope,
            sheet=sheet,
            public_solutions=set(filter(site.library.has_public_solution, copying.exercise_ids(session, course))),
            waiting=approvals.count(session, course.id) if membership.can("manage") else 0,
            ungraded=ungraded.count(session, site.library, scope),
        )


@router.get("/{course_id}/settings")
def settings(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    course = membership.course
    with site.database.read() as session:
        first_day = copying.first_day(session, course)
    return render(request, "courses/settings.html", course=course, zones=times.zone_names(), first_day=first_day)


@router.post("/{course_id}/settings")
def change(
    request: Request, site: CurrentSite, membership: CanManage, fields: CourseForm, sent: forms.Sent
) -> Response:
    lifecycle.change(site, membership, fields, sent)
    return forms.done(request, f"/courses/{membership.course.id}", "The settings are saved.")


@router.post("/{course_id}/join-code")
def replace_join_code(request: Request, site: CurrentSite, membership: CanManage, old: FormText = "") -> Response:
    code = lifecycle.replace_join_code(site, membership, old)
    return forms.done(request, f"/courses/{membership.course.id}/people", f"The join code is now {code}.")


@router.post("/{course_id}/delete")
@works_when_archived
def delete(request: Request, site: CurrentSite, membership: CanManage, title: FormText = "") -> Response:
    if title.strip() != membership.course.title:
        raise Refusal(422, "That is not the course's title, so nothing was deleted.", field="title")
    lifecycle.delete(site, membership)
    return forms.done(request, "/courses", f"“{membership.course.title}” is deleted.")


@router.post("/{course_id}/copy")
@works_when_archived
def copy(
    request: Request,
    site: CurrentSite,
    caller: SignedIn,
    membership: CanManage,
    fields: Annotated[lifecycle.CopyFields, Form()],
    sent: forms.Sent,
) -> Response:
    course, waiting = lifecycle.copy(site, caller, membership, fields, sent)
    notice = "Here is the copy. Check its dates, and then add its people."
    if waiting:
        notice += f" It cannot use {', '.join(waiting)} until an editor allows that in the studio."
    return forms.done(request, f"/courses/{course.id}", notice)


@router.post("/{course_id}/archive")
@works_when_archived
def archive(request: Request, site: CurrentSite, membership: CanManage, sent: forms.Sent) -> Response:
    course = lifecycle.set_archived(site, membership, sent, is_archived=True)
    return forms.done(request, "/courses", f"“{course.title}” is archived.")


@router.post("/{course_id}/restore")
@works_when_archived
def restore(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    course = lifecycle.set_archived(site, membership, is_archived=False)
    return forms.done(request, f"/courses/{course.id}", "The course is restored.")


@router.post("/{course_id}/learner-view")
def start_learner_view(
    request: Request, site: CurrentSite, membership: CanSeeWork, section: Annotated[RowId | None, Form()] = None
) -> Response:
    learner_view.start(site, membership, section)
    learner_view.remember(request, membership)
    return redirect(f"/courses/{membership.course.id}")


@router.post("/{course_id}/learner-view/end")
def end_learner_view(request: Request, site: CurrentSite, caller: SignedIn, course_id: RowId) -> Response:
    """It asks for no place in the course, so that someone who has lost theirs can still put the banner away."""
    was_viewing = learner_view.end(site, course_id, caller.user.id)
    learner_view.forget(request)
    return redirect(f"/courses/{course_id}" if was_viewing else "/courses")


@router.get("/{course_id}/log")
def log_page(request: Request, site: CurrentSite, scope: InScope, before: RowId | None = None) -> Response:
    with site.database.read() as session:
        entries = log.entries(session, scope, before)
    course = scope.membership.course
    return render(
        request, "courses/log.html", course=course, scope=scope, entries=entries, has_older=len(entries) == log.PAGE
    )
