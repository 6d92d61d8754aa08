"""Works out which of a course's members a platform's person is, and makes one for a newcomer.

A launch settles that. Until then an address can suggest it, but its owner can often edit that in the LMS, so it takes
no place in which another account is working.
"""

from sqlmodel import Session, col, select, update

from app.accounts.tables import User
from app.courses.people import codes, members, places
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Member
from app.errors import Refusal
from app.lms import participants
from app.lms.grades import outbox
from app.lms.person import Person
from app.lms.tables import Delivery, Participant
from app.storage.columns import now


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
        _undo_match(session, own)
        if place:
            participants.log(session, own, f"Merged with the row of {place.label}, who is the same person in the LMS.")
            details = places.merge(session, place, own)
            own.sqlmodel_update({name: details[name] for name in places.DETAILS if not getattr(own, name)})
    member = own or place or _left_behind(session, course_id, person, user) or _untaken(session, course_id, person)
    member = member or _newcomer(course_id, person)
    is_arriving = member.user_id != user.id
    places.enrol(session, member, user)
    if is_arriving:
        participants.log(session, member, f"Came from the LMS as {participants.ROLE_IN_WORDS[person.role]}.")
    _identify(session, member, person.subject).launched_at = now()
    participants.follow(session, member, person)
    participants.lend_site_role(session, member)
    # A launch as a learner is their consent to have their work read.
    member.came_as_staff &= member.role != "learner"
    return member


def reserve(session: Session, course_id: int, person: Person) -> Member | None:
    """Finds or keeps a place for a listed person who has yet to launch.

    There is none while someone who came by another way has their address, and has not been shown to be them.
    """
    member = _unmatched_namesake(session, course_id, person)
    if member is None:
        member = _newcomer(course_id, person)
        participants.invite(member)
        session.add(member)
        session.flush()
    elif member.state == "enrolled":
        if not member.is_proven:
            # As with an imported roster, the code or an instructor's approval proves it.
            member.invitation_code = member.invitation_code or codes.new_invitation_code()
        if not (member.user_id and member.is_proven and member.role == person.role == "learner"):
            return None
    _identify(session, member, person.subject)
    return member


def presumed_account(session: Session, course_id: int, subject: str) -> str:
    """The address of the account that holds a person's place before their first launch, if one does."""
    place = place_of(session, course_id, subject)
    return place.account_email if place and _is_presumed(session, place) else ""


def _newcomer(course_id: int, person: Person) -> Member:
    assert person.role
    return Member(course_id=course_id, email="", role=person.role, came_as_staff=person.role != "learner")


def _identify(session: Session, member: Member, subject: str) -> Participant:
    former = session.exec(select(Participant).filter_by(course_id=member.course_id, subject=subject)).first()
    if former and former.member_id == member.id:
        return former
    if former:
        # The platform's cells are the person's. They still hold the former row's scores, which must be replaced.
        session.exec(update(Delivery).where(col(Delivery.member_id) == former.member_id).values(member_id=member.id))
        session.delete(former)
        session.flush()
    participant = Participant(member_id=member.id, course_id=member.course_id, subject=subject)
    participant.was_listed = bool(former and former.was_listed)
    session.add(participant)
    session.flush()
    outbox.note(session, course_id=member.course_id, member_id=member.id)
    return participant


def _undo_match(session: Session, member: Member) -> None:
    """Parts a member from the person whom they were taken for, who gets an empty place."""
    participant = session.get(Participant, member.id)
    if participant is None:
        return
    if participant.launched_at:
        raise Refusal(409, "Your account here already has a place in this course, as another person in the LMS.")
    place = Member(course_id=member.course_id, email="", name=member.name, student_id=member.student_id)
    member.name = member.student_id = ""
    participants.invite(place)
    session.add(place)
    session.flush()
    _identify(session, place, participant.subject)


def _is_presumed(session: Session, place: Member) -> bool:
    """Whether an account holds it that no launch has shown to be this person's."""
    return place.user_id is not None and session.get_one(Participant, place.id).launched_at is None


def _refuse_if_anothers(session: Session, place: Member) -> None:
    if _is_presumed(session, place) and _has_work(session, place):
        advice = "Ask your instructor to give the place to you, on the course's People page."
        raise Refusal(409, f"Another account here has sent work in your place in this course. {advice}")


def _has_work(session: Session, member: Member) -> bool:
    return session.exec(select(Attempt.id).where(Attempt.member_id == member.id).limit(1)).first() is not None


def _left_behind(session: Session, course_id: int, person: Person, user: User) -> Member | None:
    """The place that the account had before it left the course, so that coming back gives no fresh attempts."""
    place = members.for_account(session, course_id, user)
    if place and place.user_id is None and place.account_email == user.email == person.email:
        return None if session.get(Participant, place.id) else place
    return None


def _untaken(session: Session, course_id: int, person: Person) -> Member | None:
    place = _unmatched_namesake(session, course_id, person)
    return place if place and place.state != "enrolled" else None


def _unmatched_namesake(session: Session, course_id: int, person: Person) -> Member | None:
    member = participants.addressed(session, course_id, person.email)
    return member if member and session.get(Participant, member.id) is None else None
