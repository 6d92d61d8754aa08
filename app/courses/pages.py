"""The list of courses, a course's front page, its settings and its log."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from sqlmodel import col, select

from app.accounts.identity import Caller, CurrentCaller, Instructor, SignedIn
from app.courses import lifecycle, times
from app.courses.access import InCourse, Teaching, open_memberships
from app.courses.gradebook import grades
from app.courses.people import members
from app.courses.tables.people import LogEntry, Member
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.web.parameters import FormText, RowId
from app.web.rendering import redirect, render, with_headers

router = APIRouter(prefix="/courses", include_in_schema=False)
CourseForm = Annotated[lifecycle.CourseFields, Form()]
_LOG_PAGE = 100


@router.get("")
def courses(request: Request, site: CurrentSite, caller: CurrentCaller, code: str = "") -> Response:
    return _courses(request, site, caller, code=code)


@router.post("")
def create(request: Request, site: CurrentSite, caller: Instructor, fields: CourseForm) -> Response:
    try:
        return redirect(f"/courses/{lifecycle.create(site, caller, fields).id}")
    except Refusal as refusal:
        return _courses(request, site, caller, refusal.status, error=str(refusal), title=fields.title)


@router.post("/join")
def join(request: Request, site: CurrentSite, caller: SignedIn, code: FormText = "") -> Response:
    try:
        return redirect(f"/courses/{members.join(site, caller, code).id}")
    except Refusal as refusal:
        return with_headers(refusal, _courses(request, site, caller, refusal.status, error=str(refusal), code=code))


@router.get("/{course_id}")
def front_page(request: Request, site: CurrentSite, membership: InCourse) -> Response:
    teaches = membership.member.teaches
    with site.database.read() as session:
        sheet = grades.sheet(session, site.library, membership.course, membership.member, with_unopened=teaches)
    return render(
        request, "courses/teaching.html" if teaches else "courses/learning.html", course=membership.course, sheet=sheet
    )


@router.get("/{course_id}/settings")
def settings(request: Request, membership: Teaching) -> Response:
    return render(request, "courses/settings.html", course=membership.course, zones=times.zone_names())


@router.post("/{course_id}/settings")
def change(site: CurrentSite, membership: Teaching, fields: CourseForm) -> Response:
    lifecycle.change(site, membership, fields)
    return redirect(f"/courses/{membership.course.id}")


@router.post("/{course_id}/join-code")
def replace_join_code(site: CurrentSite, membership: Teaching) -> Response:
    lifecycle.replace_join_code(site, membership)
    return redirect(f"/courses/{membership.course.id}/people")


@router.post("/{course_id}/delete")
def erase(site: CurrentSite, membership: Teaching, title: FormText = "") -> Response:
    if title.strip() != membership.course.title:
        raise Refusal(422, "That is not the course's title, so nothing was deleted.")
    lifecycle.erase(site, membership)
    return redirect("/courses")


@router.get("/{course_id}/log")
def log(request: Request, site: CurrentSite, membership: Teaching, before: RowId | None = None) -> Response:
    query = (
        select(LogEntry, Member.email)
        .outerjoin(Member, col(Member.id) == LogEntry.member_id)
        .where(LogEntry.course_id == membership.course.id)
    )
    if before:
        query = query.where(LogEntry.id < before)
    with site.database.read() as session:
        entries = session.exec(query.order_by(col(LogEntry.id).desc()).limit(_LOG_PAGE)).all()
    return render(
        request, "courses/log.html", course=membership.course, entries=entries, has_older=len(entries) == _LOG_PAGE
    )


def _courses(request: Request, site: Site, caller: Caller, status: int = 200, **typed: str) -> Response:
    with site.database.read() as session:
        held = open_memberships(session, caller.user)
    blank = dict.fromkeys(("error", "code", "title"), "")
    return render(request, "courses/list.html", status, memberships=held, zones=times.zone_names(), **blank | typed)
