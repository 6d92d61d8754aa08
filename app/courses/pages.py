"""The list of courses, a course's front page, its settings and its log."""

from typing import Annotated

from fastapi import Form, Request, Response
from sqlmodel import col, select

from app.accounts.identity import CurrentCaller, Instructor
from app.courses import lifecycle, times
from app.courses.access import CanManage, InCourse, open_memberships
from app.courses.gradebook import grades, ungraded
from app.courses.people import approvals, joining
from app.courses.tables.people import LogEntry, Member
from app.errors import Refusal
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, QueryText, RowId
from app.web.rendering import redirect, render

router = forms.page_router("/courses")
CourseForm = Annotated[lifecycle.CourseFields, Form()]
_LOG_PAGE = 100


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
        sheet = grades.sheet(session, site.library, course, membership.member, with_unopened=is_staff)
        if not is_staff:
            return render(request, "courses/learning.html", course=course, sheet=sheet)
        return render(
            request,
            "courses/teaching.html",
            course=course,
            sheet=sheet,
            waiting=approvals.count(session, course.id),
            ungraded=ungraded.count(session, site.library, course.id),
        )


@router.get("/{course_id}/settings")
def settings(request: Request, membership: CanManage) -> Response:
    return render(request, "courses/settings.html", course=membership.course, zones=times.zone_names())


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
def delete(request: Request, site: CurrentSite, membership: CanManage, title: FormText = "") -> Response:
    if title.strip() != membership.course.title:
        raise Refusal(422, "That is not the course's title, so nothing was deleted.", field="title")
    lifecycle.delete(site, membership)
    return forms.done(request, "/courses", f"“{membership.course.title}” is deleted.")


@router.get("/{course_id}/log")
def log(request: Request, site: CurrentSite, membership: CanManage, before: RowId | None = None) -> Response:
    query = select(LogEntry, Member).outerjoin(Member, col(Member.id) == LogEntry.member_id)
    query = query.where(LogEntry.course_id == membership.course.id)
    if before:
        query = query.where(LogEntry.id < before)
    with site.database.read() as session:
        entries = session.exec(query.order_by(col(LogEntry.id).desc()).limit(_LOG_PAGE)).all()
    return render(
        request, "courses/log.html", course=membership.course, entries=entries, has_older=len(entries) == _LOG_PAGE
    )
