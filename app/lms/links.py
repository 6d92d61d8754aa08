"""Which assignment a resource link opens."""

from sqlmodel import Session

from app.courses.assignments import editing
from app.courses.tables.assignments import Assignment
from app.lms.protocol.claims import Launch
from app.lms.tables import ResourceLink


def wants_assignment(launch: Launch) -> bool:
    """False for a link to the course as a whole, such as one in its menu."""
    return launch.assignment_id is not None or bool(launch.grades.lineitem)


def assignment_of(session: Session, course_id: int, launch: Launch) -> Assignment | None:
    assert launch.resource_link
    link = session.get(ResourceLink, (course_id, launch.resource_link.id))
    if link and link.named_id == launch.assignment_id:
        return session.get(Assignment, link.assignment_id)
    named = counterpart(session, course_id, launch.assignment_id) if launch.assignment_id else None
    return named or (_titled(session, course_id, launch.resource_link.title) if wants_assignment(launch) else None)


def counterpart(session: Session, course_id: int, assignment_id: int) -> Assignment | None:
    """The assignment, if it is this course's. A copied link names the original's, whose title the copy here has."""
    named = session.get(Assignment, assignment_id)
    return named if named is None or named.course_id == course_id else _titled(session, course_id, named.title)


def tie(session: Session, launch: Launch, assignment: Assignment) -> None:
    assert launch.resource_link
    link = ResourceLink(course_id=assignment.course_id, link_id=launch.resource_link.id, assignment_id=assignment.id)
    link.named_id = launch.assignment_id
    session.merge(link)


def _titled(session: Session, course_id: int, title: str) -> Assignment | None:
    return next(
        (each for each in editing.listed(session, course_id) if each.title.casefold() == title.casefold()), None
    )
