"""A learner's course records, for the export of their own data."""

from typing import Any

from sqlmodel import Session, select

from app.courses import grades
from app.courses.tables import Course, Member
from app.library.library import Library


def export_courses(session: Session, library: Library, user_id: str) -> list[dict[str, Any]]:
    return [
        {
            "title": course.title,
            **member.model_dump(
                mode="json", include={"teaches", "is_active", "name", "student_id", "canvas_id", "joined_at"}
            ),
            "assignments": [
                each.model_dump(mode="json")
                for each in grades.sheet(session, library, course, member, with_unopened=False)
            ],
        }
        for course, member in session.exec(select(Course, Member).join(Member).where(Member.user_id == user_id)).all()
    ]
