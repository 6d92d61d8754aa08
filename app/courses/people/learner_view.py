"""Lets staff see a course as a learner does.

They get a second row in it, which the rules for learners take for a new learner's: the same deadlines, locks, timers
and withheld results, with no code of their own here. No list shows that row, and all that hangs on it goes with it.
"""

from datetime import timedelta

from fastapi import Request
from sqlmodel import Session, col, delete

from app.courses.access import Membership, preview_of
from app.courses.people import sections
from app.courses.people.scope import scope_of
from app.courses.tables.people import Member
from app.site import Site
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
        session.exec(delete(Member).where(col(Member.id) == row.id))
    return row is not None


def drop_all(session: Session, course_id: int) -> None:
    session.exec(delete(Member).where(col(Member.course_id) == course_id, col(Member.role) == "preview"))


def remember(request: Request, membership: Membership) -> None:
    cookies.set_cookie(request, _COOKIE, f"{membership.member.user_id}.{membership.course.id}", timedelta(days=30))


def forget(request: Request) -> None:
    if _COOKIE in request.cookies:
        cookies.clear_cookie(request, _COOKIE)
