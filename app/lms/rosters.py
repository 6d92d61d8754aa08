"""Brings a course's people into line with the platform's roster."""

from dataclasses import replace
from datetime import datetime

from sqlmodel import Session, col, select

from app.courses.tables.people import Member
from app.lms import contexts, participants
from app.lms.participants import Person
from app.lms.protocol.calls import CallFailed
from app.lms.protocol.services import Services
from app.lms.tables import Context, Participant
from app.storage.columns import now

_PEOPLE_AT_ONCE = 20


def sync(services: Services, context: Context) -> None:
    """Changes nothing until the whole roster has been read, and then goes in short steps."""
    if not context.memberships_url:
        return
    fetched_at, people = now(), _fetch(services, context)
    with services.database.read() as session:
        listed = select(Participant.subject).join(Member).where(Participant.course_id == context.course_id)
        before = session.exec(listed.where(col(Participant.was_listed), col(Member.is_active))).all()
    absent = [Person(subject, None, "", "", "", None) for subject in before if subject not in people]
    # New instructors first, so that an old one is not kept for being the last.
    everyone = sorted([*people.values(), *absent], key=lambda person: person.role != "instructor")
    for first in range(0, len(everyone), _PEOPLE_AT_ONCE):
        with services.database.write_step() as session:
            if not contexts.is_live(session, context):
                return
            for person in everyone[first : first + _PEOPLE_AT_ONCE]:
                _follow(session, context.course_id, person, fetched_at)


def _fetch(services: Services, context: Context) -> dict[str, Person]:
    people = {entry.user_id: Person.listed(entry) for entry in services.roster(context.memberships_url)}
    if not people:
        raise CallFailed("The LMS gave an empty roster, so nobody was removed.", 200)
    if context.sections_link_id:
        # Sections come only with the roster of one link, which leaves out whoever cannot open that link.
        try:
            entries = services.roster(context.memberships_url, context.sections_link_id)
        except CallFailed as failure:
            if failure.is_outage:
                raise
            entries = []  # The link has been deleted. The next launch names another.
        for entry in (each for each in entries if each.user_id in people):
            people[entry.user_id] = replace(people[entry.user_id], sections=entry.sections)
    return people


def _follow(session: Session, course_id: int, person: Person, fetched_at: datetime) -> None:
    member = participants.place_of(session, course_id, person.subject)
    if member is None and person.role == "learner":
        member = participants.reserve(session, course_id, person)
    if member:
        participant = session.get_one(Participant, member.id)
        participant.was_listed = True
        if participant.launched_at is None or participant.launched_at < fetched_at:
            participants.follow(session, member, person)
