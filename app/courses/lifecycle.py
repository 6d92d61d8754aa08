"""Making, changing and deleting a course."""

import secrets

from pydantic import BaseModel, ConfigDict
from sqlmodel import col, delete, select

from app.accounts.identity import Caller
from app.courses import times
from app.courses.access import Membership
from app.courses.scoring import standings
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Course, Member
from app.site import Site
from app.web.parameters import Title

# Without the letters and digits that are mistaken for each other on a blackboard.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_CODE_LENGTH = 10


class CourseFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Title
    timezone: Title = "UTC"


def create(site: Site, caller: Caller, fields: CourseFields) -> Course:
    course = Course(title=fields.title, timezone=times.checked_zone(fields.timezone), join_code=_new_code())
    with site.database.write() as session:
        session.add(course)
        session.flush()
        session.add(
            Member(
                course_id=course.id, user_id=caller.user.id, email=caller.email, role="instructor", came_as_staff=True
            )
        )
    return course


def change(site: Site, membership: Membership, fields: CourseFields) -> None:
    """A new zone changes how times are shown, and not when they are."""
    with site.database.write() as session:
        course = session.get_one(Course, membership.course.id)
        course.title, course.timezone = fields.title, times.checked_zone(fields.timezone)
        membership.record(
            session, f"Set the course's title to “{course.title}” and its time zone to {course.timezone}."
        )
        if course.timezone != membership.course.timezone:
            for assignment in session.exec(select(Assignment).where(Assignment.course_id == course.id)).all():
                standings.rebuild(session, assignment)


def replace_join_code(site: Site, membership: Membership) -> None:
    with site.database.write() as session:
        session.get_one(Course, membership.course.id).join_code = _new_code()
        membership.record(session, "Replaced the join code.")


def erase(site: Site, membership: Membership) -> None:
    """Submissions are the learners' own, and stay."""
    with site.database.write() as session:
        session.exec(delete(Course).where(col(Course.id) == membership.course.id))


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
