"""The gradebook, the page behind each of its cells, and the list of what could not be graded."""

from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import StringConstraints
from sqlmodel import col, select

from app.courses.access import CanExtend, CanMark, CanSeeWork, OwnAssignment, OwnMember
from app.courses.gradebook import adjustments, grades, ungraded
from app.courses.people import members
from app.courses.people.scope import InScope
from app.courses.scoring import work
from app.courses.tables.people import LogEntry
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, PageNumber, QueryText, RowId
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/gradebook")
_CELL = "/{assignment_id}/{member_id}"
_LOG_ENTRIES = 50


@router.get("")
def gradebook(request: Request, site: CurrentSite, scope: InScope, q: QueryText = "", page: PageNumber = 1) -> Response:
    course = scope.membership.course
    with site.database.read() as session:
        found = members.page(session, scope.learners, q, page)
        book = grades.gradebook(session, course, found.members)
        stuck = ungraded.count(session, site.library, scope) if book.notes else 0
    return render(
        request, "courses/gradebook.html", course=course, scope=scope, book=book, page=found, search=q, ungraded=stuck
    )


@router.get("/ungraded")
def not_graded(request: Request, site: CurrentSite, scope: InScope, before: RowId | None = None) -> Response:
    with site.database.read() as session:
        attempts = ungraded.listed(session, site.library, scope, before)
    return render(
        request,
        "courses/ungraded.html",
        course=scope.membership.course,
        scope=scope,
        library=site.library,
        attempts=attempts,
        has_older=len(attempts) == ungraded.PAGE,
    )


@router.get(_CELL)
def cell(
    request: Request, site: CurrentSite, membership: CanSeeWork, assignment: OwnAssignment, member: OwnMember
) -> Response:
    course = membership.course
    changes = select(LogEntry).where(LogEntry.member_id == member.id).order_by(col(LogEntry.id).desc())
    with site.database.read() as session:
        sheet = grades.sheet(session, site.library, course, member, with_unopened=True)
        return render(
            request,
            "courses/cell.html",
            course=course,
            member=member,
            grade=next(each for each in sheet if each.id == assignment.id),
            work={each.exercise_id: each for each in work.load(session, [member.id], assignment_id=assignment.id)},
            extension=adjustments.by_input(adjustments.extension_of(session, assignment, member), course.timezone),
            overrides=adjustments.overrides_of(session, assignment, member),
            changes=session.exec(changes.limit(_LOG_ENTRIES)).all(),
        )


@router.post(f"{_CELL}/override")
def override(
    request: Request,
    site: CurrentSite,
    membership: CanMark,
    assignment: OwnAssignment,
    member: OwnMember,
    sent: forms.Sent,
    comment: Annotated[str, Form(), StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)],
    exercise: FormText = "",
    percent: Annotated[float | None, Form(ge=0, le=100)] = None,
) -> Response:
    adjustments.override(site, membership, assignment, member, exercise, percent, comment, sent)
    notice = "The graded score holds again." if percent is None else "The score is overridden."
    return forms.done(request, request.url.path.removesuffix("/override"), notice)


@router.post(f"{_CELL}/extension")
def extend(
    request: Request,
    site: CurrentSite,
    membership: CanExtend,
    assignment: OwnAssignment,
    member: OwnMember,
    sent: forms.Sent,
    due: FormText = "",
    extra_attempts: Annotated[int, Form(ge=0, le=10_000)] = 0,
) -> Response:
    adjustments.extend(site, membership, assignment, member, {"due": due, "extra_attempts": extra_attempts}, sent)
    return forms.done(request, request.url.path.removesuffix("/extension"), "The extension is saved.")
