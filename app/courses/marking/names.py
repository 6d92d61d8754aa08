"""Whether a marker is told whose work they are reading. Marking's addresses and order never tell them."""

from pydantic import BaseModel
from sqlmodel import Session

from app.courses.access import Membership
from app.courses.tables.marking import BlindMarker
from app.courses.tables.people import Member
from app.site import Site


class Learner(BaseModel):
    member: int
    name: str
    submission: int


def are_hidden(session: Session, membership: Membership) -> bool:
    """An archived course shows them, since nothing is left to mark and the choice could not be changed."""
    return membership.can("mark") and session.get(BlindMarker, membership.member.id) is not None


def set_hidden(site: Site, membership: Membership, *, is_hidden: bool) -> None:
    with site.database.write() as session:
        row = session.get(BlindMarker, membership.member.id)
        if is_hidden == (row is not None):
            return
        if row:
            session.delete(row)
        else:
            session.add(BlindMarker(member_id=membership.member.id))
        membership.record(session, f"Marks with names {'hidden' if is_hidden else 'shown'}.", membership.member)


def learner(session: Session, member_id: int, submission_id: int, *, is_hidden: bool) -> Learner | None:
    """All that marking ever says of whose work something is."""
    if is_hidden:
        return None
    member = session.get_one(Member, member_id)
    return Learner(member=member_id, name=member.name or member.label, submission=submission_id)


def of_staff(session: Session, member_id: int | None) -> str:
    member = session.get(Member, member_id) if member_id else None
    return (member.name or member.label) if member else "Staff"
