"""Lets staff see a course as a learner does.

They get a second row in it, which the rules for learners take for a new learner's: the same deadlines, locks, timers
and withheld results, with no code of their own here. No list shows that row, and all that hangs on it goes with it.
"""

from datetime import timedelta
from typing import Any

from fastapi import Request
from sqlmodel import Session, col, delete, select

from app.courses.access import Membership, preview_of
from app.courses.people import sections
from app.courses.people.scope import scope_of
from app.courses.tables.assignments import Assignment
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Member
from app.site import Site
from app.submissions.tables import Withholding
from app.web import cookies

# It only shows the banner, on pages that know nothing of courses.
_COOKIE = "subgrader_learner_view"


def start(site: Site, membership: Membership, section_id: int | None) -> Member:
    """Starts afresh, with no attempts and no timer running."""
    staff = membership.member
    with site.database.write() as session:
        section = scope_of(session, membership, section_id).section
        drop(session, staff.course_id, staff.user_id)
        name = f"{staff.label}, as a learner"
        row = Member(course_id=staff.course_id, user_id=staff.user_id, email="", name=name, role="preview")
        session.add(row)
        session.flush()
        sections.set_sections(session, row, [section] if section else [], is_imported=False)
        membership.record(session, "Began to see the course as a learner.", staff)
    return row


def end(site: Site, course_id: int, user_id: str) -> bool:
    with site.database.write() as session:
        return drop(session, course_id, user_id)


def drop(session: Session, course_id: int, user_id: str | None) -> bool:
    """Deletes a user's learner's row, and says whether they had one."""
    if row := preview_of(session, course_id, user_id):
        _drop_rows(session, course_id, Member.id == row.id)
    return row is not None


def drop_all(session: Session, course_id: int) -> None:
    _drop_rows(session, course_id, Member.role == "preview")


def _drop_rows(session: Session, course_id: int, condition: Any) -> None:
    """The course's holds on what they sent go too, or their own tries at the exam would be withheld until release."""
    rows = (col(Member.course_id) == course_id, condition)
    sent = select(Attempt.submission_id).join(Member).where(*rows)
    its_own = col(Withholding.assignment_id).in_(select(Assignment.id).where(Assignment.course_id == course_id))
    session.exec(delete(Withholding).where(col(Withholding.submission_id).in_(sent), its_own))
    session.exec(delete(Member).where(*rows))


def remember(request: Request, membership: Membership) -> None:
    cookies.set_cookie(request, _COOKIE, f"{membership.member.user_id}.{membership.course.id}", timedelta(days=30))


def forget(request: Request) -> None:
    if _COOKIE in request.cookies:
        cookies.clear_cookie(request, _COOKIE)
