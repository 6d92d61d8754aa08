"""The changes that a member's row goes through, shared by joining, rosters and the acts of staff."""

from typing import Any

from sqlmodel import Session, col, delete, select, update

from app.accounts.tables import User
from app.courses.people import codes, sections
from app.courses.scoring import ledger
from app.courses.tables.assignments import Accommodation, Extension, Override, Sitting
from app.courses.tables.people import JoinRequest, LogEntry, Member
from app.storage.columns import now

# What a roster says of a person. The first four each tell one person from another.
IDENTIFIERS = ("email", "canvas_id", "student_id", "login")
DETAILS = (*IDENTIFIERS, "name")


def unlisted(course_id: int, user: User) -> Member:
    """A new row for an account that no roster lists."""
    return Member(course_id=course_id, email=user.email or "")


def invite(member: Member) -> None:
    """Opens the place to whoever proves that it is theirs. An earlier code stops working, and any holder leaves."""
    member.state, member.invitation_code = "invited", codes.new_invitation_code()
    member.user_id, member.account_email, member.is_proven = None, "", True


def enrol(session: Session, member: Member, user: User, *, is_proven: bool = True) -> None:
    """Gives the place to an account. The caller has made sure of consent, and of proof for a place on a roster."""
    if member.user_id != user.id:
        member.joined_at = now()
    member.state, member.user_id, member.account_email = "enrolled", user.id, user.email or ""
    member.is_proven = is_proven
    session.add(member)
    session.exec(
        delete(JoinRequest).where(col(JoinRequest.course_id) == member.course_id, col(JoinRequest.user_id) == user.id)
    )
    session.flush()


def become_learner(member: Member) -> None:
    """Makes a member of staff, or someone who was removed, a learner; or invites them, if they never agreed to that."""
    member.role, member.is_active, member.sections_only = "learner", True, False
    if member.came_as_staff:
        member.came_as_staff = False
        invite(member)


def retire(session: Session, member: Member) -> dict[str, Any]:
    """Takes a row out of use and keeps its record. Gives its details, which are now free for another row."""
    details = member.model_dump(include={*DETAILS, "is_id_confirmed"})
    member.sqlmodel_update(dict.fromkeys(DETAILS, ""))
    member.state, member.is_active, member.user_id, member.invitation_code = "retired", False, None, None
    session.flush()
    return details


def merge(session: Session, duplicate: Member, kept: Member) -> dict[str, Any]:
    """Makes one row of two that are the same person's. Gives the duplicate's details."""
    move_adjustments(session, duplicate, kept, Extension, Override, Accommodation, Sitting)
    sections.hand_over(session, duplicate, kept)
    ledger.move(session, duplicate.id, kept.id)
    session.exec(update(LogEntry).where(col(LogEntry.member_id) == duplicate.id).values(member_id=kept.id))
    return retire(session, duplicate)


def move_adjustments(
    session: Session, old: Member, new: Member, *tables: type[Extension | Override | Accommodation | Sitting]
) -> None:
    """Hands over extensions, overrides and their like, but for any that the new row has of its own."""
    subject = {"assignment_id", "exercise_id"}
    for table in tables:
        own = [row.model_dump(include=subject) for row in session.exec(select(table).filter_by(member_id=new.id))]
        for row in session.exec(select(table).filter_by(member_id=old.id)).all():
            if row.model_dump(include=subject) not in own:
                row.member_id = new.id
