"""Making, changing and deleting a course."""

from pydantic import BaseModel, ConfigDict

from app.accounts.identity import Caller
from app.courses import removal, times
from app.courses.access import Membership
from app.courses.people import codes, places
from app.courses.tables.people import Course, Member
from app.site import Site
from app.web.forms import SentForm
from app.web.parameters import Title


class CourseFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Title
    timezone: Title = "UTC"


def create(site: Site, caller: Caller, fields: CourseFields) -> Course:
    course = Course(title=fields.title, timezone=times.checked_zone(fields.timezone), join_code=codes.new_join_code())
    with site.database.write() as session:
        session.add(course)
        session.flush()
        founder = Member(course_id=course.id, email=caller.email, role="instructor", came_as_staff=True)
        places.enrol(session, founder, caller.user)
    return course


def change(site: Site, membership: Membership, fields: CourseFields, sent: SentForm) -> None:
    """Stores the title and the time zone. A new zone changes how times are shown, and not when they are."""
    typed = fields.model_dump() | {"timezone": times.checked_zone(fields.timezone)}
    with site.database.write() as session:
        course = session.get_one(Course, membership.course.id)
        current = course.model_dump(include=set(typed))
        if (values := sent.merged(typed, current)) != current:
            course.sqlmodel_update(values)
            text = f"Set the course's title to “{course.title}” and its time zone to {course.timezone}."
            membership.record(session, text)


def replace_join_code(site: Site, membership: Membership, old: str) -> str:
    """Changes the join code.

    Gives the new code. If `old` has been replaced already, a colleague may have handed out its successor.
    """
    with site.database.write() as session:
        course = session.get_one(Course, membership.course.id)
        if old in ("", course.join_code):
            course.join_code = codes.new_join_code()
            membership.record(session, "Replaced the join code.")
    return course.join_code


def delete(site: Site, membership: Membership) -> None:
    """Deletes the course and its record. Submissions are the learners' own, and stay."""
    with site.database.write() as session:
        removal.delete_course(session, membership.course.id)
