"""Gives a platform's people their places in a course, and keeps those as the platform says.

A person is known by their subject. An address, which its owner can often edit in the LMS, leads only to a place on a
roster that nobody has taken.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from sqlmodel import Session, select

from app.accounts import users
from app.accounts.tables import User
from app.courses.people import members, places, sections, staff
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import LogEntry, Member, Role
from app.errors import Refusal
from app.lms.grades import outbox
from app.lms.protocol import roles
from app.lms.protocol.claims import Launch, RosterEntry
from app.lms.tables import Participant
from app.storage.columns import now

ACTOR = "the LMS"
_AS = {"instructor": "an instructor", "ta": "an assistant", "learner": "a learner"}


@dataclass(frozen=True)
class Person:
    """What a platform says of someone. Whatever is empty or None, it did not say."""

    subject: str
    # None if they have no place.
    role: Role | None
    name: str
    email: str
    student_id: str
    sections: list[str] | None
    sections_only: bool | None = None

    @classmethod
    def launching(cls, launch: Launch) -> Self:
        only = {"true": True, "false": False}.get(launch.parameter("sections_only").lower())
        role, student_id = roles.role_of(launch.roles), launch.lis.person_sourcedid
        return cls(launch.sub, role, launch.name, _address(launch.email), student_id, launch.sections, only)

    @classmethod
    def listed(cls, entry: RosterEntry) -> Self:
        role = roles.role_of(entry.roles) if entry.status in ("Active", "") else None
        return cls(entry.user_id, role, entry.name, _address(entry.email), entry.lis_person_sourcedid, entry.sections)


def place_of(session: Session, course_id: int, subject: str) -> Member | None:
    query = select(Member).join(Participant).where(Participant.course_id == course_id, Participant.subject == subject)
    return session.exec(query.where(Member.state != "retired")).first()


def admit(session: Session, course_id: int, person: Person, user: User) -> Member:
    """Enrols the account of someone who has just launched."""
    assert person.role
    place = place_of(session, course_id, person.subject)
    own = session.exec(select(Member).where(*members.on_record(course_id), Member.user_id == user.id)).first()
    if place and place is not own:
        _refuse_if_anothers(session, place)
    if own and own is not place:
        if session.get(Participant, own.id):
            raise Refusal(409, "Your account here already has a place in this course, as another person in the LMS.")
        if place:
            log(session, own, f"Merged with the row of {place.label}, who is the same person in the LMS.")
            details = places.merge(session, place, own)
            own.sqlmodel_update({name: details[name] for name in places.DETAILS if not getattr(own, name)})
    member = own or place or _left_behind(session, course_id, person, user) or _untaken(session, course_id, person)
    member = member or Member(course_id=course_id, email="", role=person.role, came_as_staff=person.role != "learner")
    is_arriving = member.user_id != user.id
    places.enrol(session, member, user)
    if is_arriving:
        log(session, member, f"Came from the LMS as {_AS[person.role]}.")
    _identify(session, member, person.subject).launched_at = now()
    follow(session, member, person)
    # A launch as a learner is their consent to have their work read.
    member.came_as_staff &= member.role != "learner"
    return member


def reserve(session: Session, course_id: int, person: Person) -> Member | None:
    """Keeps a place for a listed learner who has yet to launch.

    There is none if an account has come with their address by another way. Their launch shows whether it is theirs.
    """
    member = _untaken(session, course_id, person)
    if member is None:
        namesake = _addressed(session, course_id, person.email)
        if namesake and not session.get(Participant, namesake.id):
            return None
        member = Member(course_id=course_id, email="")
        places.invite(member)
        session.add(member)
        session.flush()
    _identify(session, member, person.subject)
    return member


def follow(session: Session, member: Member, person: Person) -> None:
    """Brings a member's role, details and sections into line."""
    # Staff get a place only by launching, since an invitation's code must not carry their rights.
    if person.role is None or (person.role != "learner" and member.user_id is None):
        remove(session, member)
        return
    was_learning = member.is_active and member.role == "learner"
    if not member.is_active:
        member.is_active = True
        log(session, member, "Brought back.")
    _set_role(session, member, person.role, person.sections_only)
    if person.email and person.email != member.email and not _addressed(session, member.course_id, person.email):
        member.email = person.email
    member.name, member.student_id = person.name or member.name, member.student_id or person.student_id
    if person.sections is not None:
        with suppress(Refusal):  # Past the limit on sections, they keep those that they have.
            chosen = sections.named(session, member.course_id, person.sections)
            sections.set_sections(session, member, chosen, is_imported=True)
    if member.role == "learner" and not was_learning:
        outbox.note(session, course_id=member.course_id, member_id=member.id)


def remove(session: Session, member: Member) -> None:
    """Takes a member out, with their record kept. A course's last instructor stays."""
    if member.is_active:
        with suppress(Refusal):
            staff.step_down(session, member)
            member.is_active = False
            log(session, member, "Removed from the course.")


def log(session: Session, member: Member, text: str) -> None:
    session.add(LogEntry(course_id=member.course_id, member_id=member.id, actor=ACTOR, text=text))


def _set_role(session: Session, member: Member, role: Role, sections_only: bool | None) -> None:
    if role == "instructor":
        # A course's instructors are the site's too, since that is what lets them write and assign exercises.
        session.get_one(User, member.user_id).is_instructor = True
    with suppress(Refusal):  # The last instructor stays one, as when they try the LMS's view for students.
        only = member.sections_only if sections_only is None else sections_only
        if staff.set_role(session, member, role, sections_only=only):
            log(session, member, f"Made {_AS[role]}{', in their own sections' if member.sections_only else ''}.")


def _identify(session: Session, member: Member, subject: str) -> Participant:
    former = session.exec(select(Participant).filter_by(course_id=member.course_id, subject=subject)).first()
    if former and former.member_id == member.id:
        return former
    if former:
        session.delete(former)
        session.flush()
    participant = Participant(member_id=member.id, course_id=member.course_id, subject=subject)
    participant.was_listed = bool(former and former.was_listed)
    session.add(participant)
    session.flush()
    outbox.note(session, course_id=member.course_id, member_id=member.id)
    return participant


def _refuse_if_anothers(session: Session, place: Member) -> None:
    """Refuses a place that was only kept for them, if another account has taken it and worked in it."""
    has_work = session.exec(select(Attempt.id).where(Attempt.member_id == place.id).limit(1)).first()
    if place.user_id and has_work and session.get_one(Participant, place.id).launched_at is None:
        advice = "Ask your instructor to give the place to you, on the course's People page."
        raise Refusal(409, f"Another account here has sent work in your place in this course. {advice}")


def _left_behind(session: Session, course_id: int, person: Person, user: User) -> Member | None:
    """The place that the account had before it left the course, so that coming back gives no fresh attempts."""
    place = members.for_account(session, course_id, user)
    if place and place.user_id is None and place.account_email == user.email == person.email:
        return None if session.get(Participant, place.id) else place
    return None


def _untaken(session: Session, course_id: int, person: Person) -> Member | None:
    place = _addressed(session, course_id, person.email)
    return place if place and place.state != "enrolled" and not session.get(Participant, place.id) else None


def _addressed(session: Session, course_id: int, email: str) -> Member | None:
    query = select(Member).where(Member.course_id == course_id, Member.email == email, Member.email != "")
    return session.exec(query).first() if email else None


def _address(sent: str) -> str:
    with suppress(Refusal):
        return users.real_email(sent)
    return ""
