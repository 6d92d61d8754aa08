"""Brings a course's people into line with the platform's roster."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from sqlmodel import Session, col, select

from app.courses.tables.people import Member
from app.lms import contexts, matching, participants
from app.lms.person import Person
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
        everyone = [*people.values(), *_absent(session, context.course_id, people)]
    for first in range(0, len(everyone), _PEOPLE_AT_ONCE):
        with services.database.write_step() as session:
            if not contexts.is_live(session, context):
                return
            for person in everyone[first : first + _PEOPLE_AT_ONCE]:
                _follow(session, context.course_id, person, fetched_at)


def _absent(session: Session, course_id: int, people: dict[str, Person]) -> list[Person]:
    """Those who have dropped off the roster. One that names no instructor at all says nothing of them."""
    query = select(Participant.subject).join(Member).where(Participant.course_id == course_id)
    query = query.where(col(Participant.was_listed), col(Member.is_active))
    if not any(each.role == "instructor" for each in people.values()):
        query = query.where(Member.role != "instructor")
    return [Person(subject, role=None) for subject in session.exec(query) if subject not in people]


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
    # Two who give one address cannot both own it, so it matches neither with a member.
    uses = Counter(each.email for each in people.values())
    return {subject: each if uses[each.email] == 1 else replace(each, email="") for subject, each in people.items()}


def _follow(session: Session, course_id: int, person: Person, fetched_at: datetime) -> None:
    member = matching.place_of(session, course_id, person.subject)
    if member is None and person.role:
        member = matching.reserve(session, course_id, person)
    if member:
        participant = session.get_one(Participant, member.id)
        participant.was_listed = True
        if participant.launched_at is None or participant.launched_at < fetched_at:
            participants.follow(session, member, person)
