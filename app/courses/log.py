"""Reads a course's log."""

from sqlmodel import Session, and_, col, select

from app.courses.people.scope import Scope
from app.courses.tables.people import LogEntry, Member

PAGE = 100


def entries(session: Session, scope: Scope, before: int | None) -> list[tuple[LogEntry, Member | None]]:
    """A page of entries, the newest first, each with the member that it is about.

    An assistant gets only those about learners whom they may see, since the others can name anyone.
    """
    is_shown = and_(*scope.members)
    if not scope.membership.is_instructor:
        is_shown &= col(Member.role) == "learner"
    elif scope.section is None:
        is_shown |= col(LogEntry.member_id).is_(None)
    query = select(LogEntry, Member).outerjoin(Member, col(Member.id) == LogEntry.member_id)
    query = query.where(LogEntry.course_id == scope.membership.course.id, is_shown)
    if before:
        query = query.where(LogEntry.id < before)
    return list(session.exec(query.order_by(col(LogEntry.id).desc()).limit(PAGE)))
