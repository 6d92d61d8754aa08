"""Gives sections their own opening and due times for an assignment."""

from collections.abc import Mapping

from sqlmodel import Session, select

from app import dates
from app.courses import times
from app.courses.access import Membership
from app.courses.allowances import lowering
from app.courses.assignments import editing
from app.courses.people import sections
from app.courses.tables.assignments import Assignment, SectionTimes
from app.courses.tables.people import Section, SectionMember
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm


def of(session: Session, assignment_id: int, section_id: int) -> SectionTimes:
    """The section's times, or ones that leave the assignment's as they are."""
    found = session.get(SectionTimes, (assignment_id, section_id))
    return found or SectionTimes(assignment_id=assignment_id, section_id=section_id)


def by_input(session: Session, assignment: Assignment, zone: str) -> dict[str, str]:
    """Every section's times, as the form holds them: under `opens` or `due` and the section's id."""
    values = {}
    for section in sections.listed(session, assignment.course_id):
        own = of(session, assignment.id, section.id)
        values[f"opens {section.id}"] = times.for_input(own.opens_at, zone)
        values[f"due {section.id}"] = times.for_input(own.due_at, zone)
    return values


def change(
    site: Site, membership: Membership, assignment: Assignment, typed: Mapping[str, str], sent: SentForm | None = None
) -> None:
    """Stores the times that are given, named as in `by_input`. An empty one goes back to the assignment's."""
    zone = membership.course.timezone
    with site.database.write() as session:
        assignment = editing.current(session, assignment)
        current = by_input(session, assignment, zone)
        values = current | (sent.merged(typed, current) if sent else dict(typed))
        for section in sections.listed(session, assignment.course_id):
            opens, due = f"opens {section.id}", f"due {section.id}"
            if (values[opens], values[due]) != (current[opens], current[due]):
                its = session.exec(select(SectionMember.member_id).filter_by(section_id=section.id)).all()
                with lowering.asking_first(session, its, sent, assignment):
                    _store(session, membership, assignment, section, values)


def _store(
    session: Session, membership: Membership, assignment: Assignment, section: Section, values: Mapping[str, str]
) -> None:
    zone, own = membership.course.timezone, of(session, assignment.id, section.id)
    opens, due = f"opens {section.id}", f"due {section.id}"
    own.opens_at = times.edited(values[opens], own.opens_at, zone, opens)
    own.due_at = times.edited(values[due], own.due_at, zone, due)
    opens_at, due_at = own.opens_at or assignment.opens_at, own.due_at or assignment.due_at
    if due_at and due_at <= opens_at:
        message = f"The due time of “{section.name}” must be after its opening time, {dates.shown(opens_at, zone)}."
        raise Refusal(422, message, field=due)
    if own.opens_at or own.due_at:
        session.add(own)
    elif own in session:
        session.delete(own)
    due_words = f"due {dates.shown(due_at, zone)}" if due_at else "no due time"
    text = f"“{assignment.title}” for “{section.name}”: opens {dates.shown(opens_at, zone)}; {due_words}."
    membership.record(session, text)
