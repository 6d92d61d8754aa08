"""The page behind each of the gradebook's cells: one learner's work on one assignment, and what staff change in it."""

from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import StringConstraints
from sqlmodel import col, select

from app.courses.access import CanExtend, CanMark, CanSeeWork, OwnAssignment, OwnMember
from app.courses.allowances import extensions
from app.courses.allowances.pages import filled_in
from app.courses.gradebook import adjustments, sheets
from app.courses.scoring import work
from app.courses.tables.people import LogEntry
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/gradebook/{assignment_id}/{member_id}")
_LOG_ENTRIES = 50


@router.get("")
def cell(
    request: Request, site: CurrentSite, membership: CanSeeWork, assignment: OwnAssignment, member: OwnMember
) -> Response:
    course = membership.course
    changes = select(LogEntry).where(LogEntry.member_id == member.id).order_by(col(LogEntry.id).desc())
    with site.database.read() as session:
        sheet = sheets.sheet(session, site.library, course, member, for_staff=True)
        return render(
            request,
            "courses/cell.html",
            course=course,
            membership=membership,
            member=member,
            slip_days_used=sum(each.slip_days_used for each in sheet),
            grade=next(each for each in sheet if each.id == assignment.id),
            work={each.exercise_id: each for each in work.load(session, [member.id], assignment_id=assignment.id)},
            extension=extensions.by_input(extensions.of(session, assignment.id, member.id), course.timezone),
            overrides=adjustments.overrides_of(session, assignment, member),
            changes=session.exec(changes.limit(_LOG_ENTRIES)).all(),
        )


@router.post("/override")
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


@router.post("/extension")
def extend(
    request: Request,
    site: CurrentSite,
    membership: CanExtend,
    assignment: OwnAssignment,
    member: OwnMember,
    sent: forms.Sent,
) -> Response:
    fields = extensions.ExtensionFields.model_validate(filled_in(sent))
    extensions.extend(site, membership, assignment, member, fields, sent)
    return forms.done(request, request.url.path.removesuffix("/extension"), "The extension is saved.")
