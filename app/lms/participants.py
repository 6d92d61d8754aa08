"""Keeps a member's role, details and sections as the platform says."""

from contextlib import suppress

from sqlmodel import Session, select

from app.accounts.tables import User
from app.courses.access import memberships
from app.courses.people import places, sections, staff
from app.courses.tables.people import LogEntry, Member, Role
from app.errors import Refusal
from app.lms.grades import outbox
from app.lms.person import Person

ROLE_IN_WORDS = {"instructor": "an instructor", "ta": "an assistant", "learner": "a learner"}
_ACTOR = "the LMS"


def follow(session: Session, member: Member, person: Person) -> None:
    has_left = member.state == "enrolled" and member.user_id is None
    if person.role is None or (person.role != "learner" and has_left):
        remove(session, member)
        return
    was_learning = member.is_active and member.role == "learner"
    if not member.is_active:
        member.is_active = True
        log(session, member, "Brought back.")
        if member.state != "enrolled":
            invite(member)
    _set_role(session, member, person.role, person.sections_only)
    if person.email and person.email != member.email and not addressed(session, member.course_id, person.email):
        member.email = person.email
    member.name, member.student_id = person.name or member.name, member.student_id or person.student_id
    if person.sections is not None:
        with suppress(Refusal):  # Past the limit on sections, they keep those that they have.
            chosen = sections.named(session, member.course_id, person.sections)
            sections.set_sections(session, member, chosen, is_imported=True)
    if member.role == "learner" and not was_learning:
        outbox.note(session, course_id=member.course_id, member_id=member.id)


def remove(session: Session, member: Member) -> None:
    """Takes a member out, with their record kept."""
    if member.is_active:
        _step_down(session, member)
        member.is_active = False
        log(session, member, "Removed from the course.")


def invite(member: Member) -> None:
    """Opens a place to its person. An instructor's has no code, so that only their launch takes it."""
    places.invite(member)
    if member.role == "instructor":
        member.invitation_code = None


def lend_site_role(session: Session, member: Member) -> None:
    """Makes a course's instructor one of the site's, which is what lets them write and assign exercises."""
    user = session.get(User, member.user_id) if member.user_id and member.role == "instructor" else None
    if user and not user.is_instructor:
        user.is_instructor = user.is_role_from_lms = True


def addressed(session: Session, course_id: int, email: str) -> Member | None:
    query = select(Member).where(Member.course_id == course_id, Member.email == email, Member.email != "")
    return session.exec(query).first() if email else None


def log(session: Session, member: Member, text: str) -> None:
    session.add(LogEntry(course_id=member.course_id, member_id=member.id, actor=_ACTOR, text=text))


def _set_role(session: Session, member: Member, role: Role, sections_only: bool | None) -> None:
    only = role == "ta" and (member.sections_only if sections_only is None else sections_only)
    former = member.role
    if (former, member.sections_only) == (role, only):
        return
    _step_down(session, member)
    staff.set_role(session, member, role, sections_only=only)
    lend_site_role(session, member)
    if member.state != "enrolled" and role != former:
        # A code that was handed out for one role must not give another.
        invite(member)
    log(session, member, f"Made {ROLE_IN_WORDS[role]}{', in their own sections' if only else ''}.")


def _step_down(session: Session, member: Member) -> None:
    """Ends any post, and with someone's last as an instructor, the role on the site that an LMS lent them."""
    user = session.get(User, member.user_id) if member.user_id and member.role == "instructor" else None
    # A linked course can do without an instructor, since whoever the LMS names next has only to launch.
    staff.step_down(session, member, even_if_last=True)
    if user and user.is_role_from_lms and not any(each.can("manage") for each in memberships(session, user.id)):
        user.is_instructor = user.is_role_from_lms = False
