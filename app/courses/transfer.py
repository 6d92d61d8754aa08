"""A learner's course records, for the export of their own data."""

from typing import Any

from sqlmodel import Session, select

from app.courses.gradebook import sheets
from app.courses.marking import feedback
from app.courses.people import sections
from app.courses.tables.assignments import Accommodation
from app.courses.tables.challenges import Nickname
from app.courses.tables.people import Course, Member, can
from app.library.library import Library

_FROM_ROSTER = ("name", "student_id", "canvas_id", "login")


def export_courses(session: Session, library: Library, user_id: str) -> list[dict[str, Any]]:
    return [
        {
            "title": course.title,
            "teaches": can(member, "see_work"),
            **member.model_dump(mode="json", include={"role", "is_active", "joined_at"}),
            **{name: getattr(member, name) if member.is_proven else "" for name in _FROM_ROSTER},
            "sections": [each.name for each in sections.of_member(session, member.id)] if member.is_proven else [],
            "accommodation": _accommodation(session, member),
            "leaderboard_name": session.exec(
                select(Nickname.name).filter_by(member_id=member.id, user_id=user_id)
            ).first(),
            "assignments": _assignments(session, library, course, member),
            **feedback.exported(session, library, member),
        }
        for course, member in _places(session, user_id)
    ]


def record_keepers(session: Session, user_id: str) -> list[str]:
    """The titles of the courses that have a record of the user."""
    return sorted(course.title for course, _ in _places(session, user_id))


def _places(session: Session, user_id: str) -> list[tuple[Course, Member]]:
    query = select(Course, Member).join(Member).where(Member.user_id == user_id, Member.role != "preview")
    return list(session.exec(query))


def _accommodation(session: Session, member: Member) -> dict[str, Any] | None:
    found = session.get(Accommodation, member.id)
    return found.model_dump(exclude={"member_id"}) if found else None


def _assignments(session: Session, library: Library, course: Course, member: Member) -> list[dict[str, Any]]:
    """A member's grades in each assignment.

    Someone who was removed gets their own grades, and learns nothing of what has been assigned since.
    """
    sheet = sheets.sheet(session, library, course, member, for_staff=False)
    if not member.is_active:
        for grade in sheet:
            grade.exercises = [each for each in grade.exercises if each.attempts or each.earned or each.override]
    return [grade.model_dump(mode="json") for grade in sheet if grade.exercises]
