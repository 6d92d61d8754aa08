"""The gradebook, and the page behind each of its cells."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import StringConstraints
from sqlmodel import col, select

from app.courses import times
from app.courses.access import OwnAssignment, OwnMember, Teaching
from app.courses.gradebook import adjustments, grades
from app.courses.people import members
from app.courses.scoring import standings
from app.courses.tables.assignments import Extension
from app.courses.tables.people import LogEntry
from app.site import CurrentSite
from app.web.parameters import FormText, PageNumber, Search
from app.web.rendering import redirect, render

router = APIRouter(prefix="/courses/{course_id}/gradebook", include_in_schema=False)
_CELL = "/{assignment_id}/{member_id}"
_LOG_ENTRIES = 50


@router.get("")
def gradebook(
    request: Request, site: CurrentSite, membership: Teaching, q: Search = "", page: PageNumber = 1
) -> Response:
    with site.database.read() as session:
        found = members.learners(session, membership.course.id, q, page)
        book = grades.gradebook(session, membership.course, found.members)
    return render(request, "courses/gradebook.html", course=membership.course, book=book, page=found, search=q)


@router.get(_CELL)
def cell(
    request: Request, site: CurrentSite, membership: Teaching, assignment: OwnAssignment, member: OwnMember
) -> Response:
    changes = select(LogEntry).where(LogEntry.member_id == member.id).order_by(col(LogEntry.id).desc())
    with site.database.read() as session:
        sheet = grades.sheet(session, site.library, membership.course, member, with_unopened=True)
        extension = session.get(Extension, (assignment.id, member.id))
        return render(
            request,
            "courses/cell.html",
            course=membership.course,
            member=member,
            grade=next(each for each in sheet if each.id == assignment.id),
            work={each.exercise_id: each for each in standings.work_on(session, assignment, member_id=member.id)},
            extended_to=times.for_input(extension.due_at if extension else None, membership.course.timezone),
            extra_attempts=extension.extra_attempts if extension else 0,
            changes=session.exec(changes.limit(_LOG_ENTRIES)).all(),
        )


@router.post(f"{_CELL}/override")
def override(
    site: CurrentSite,
    membership: Teaching,
    assignment: OwnAssignment,
    member: OwnMember,
    comment: Annotated[str, Form(), StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)],
    exercise: FormText = "",
    percent: Annotated[float | None, Form(ge=0, le=100)] = None,
) -> Response:
    adjustments.override(site, membership, assignment, member, exercise, percent, comment)
    return redirect(f"/courses/{membership.course.id}/gradebook/{assignment.id}/{member.id}")


@router.post(f"{_CELL}/extension")
def extend(
    site: CurrentSite,
    membership: Teaching,
    assignment: OwnAssignment,
    member: OwnMember,
    due: FormText = "",
    extra_attempts: Annotated[int, Form(ge=0, le=10_000)] = 0,
) -> Response:
    adjustments.extend(site, membership, assignment, member, due, extra_attempts)
    return redirect(f"/courses/{membership.course.id}/gradebook/{assignment.id}/{member.id}")
