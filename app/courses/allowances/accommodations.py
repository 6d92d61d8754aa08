"""What holds for a whole course: its bank of slip days, and learners' standing accommodations."""

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session, col, select

from app import numbers
from app.courses.access import Membership
from app.courses.allowances import choosing, lowering
from app.courses.assignments.fields import MOST_SLIP_DAYS
from app.courses.people.scope import Scope, scope_of
from app.courses.tables.assignments import Accommodation, Assignment
from app.courses.tables.people import Course, Member
from app.courses.tables.standings import Standing
from app.site import Site
from app.web.forms import SentForm


class SlipBank(BaseModel):
    model_config = ConfigDict(extra="forbid")

    slip_days: int = Field(ge=0, le=MOST_SLIP_DAYS, description="Late days that cost nothing, for each learner.")


class AccommodationFields(BaseModel):
    time_factor: float = Field(1, ge=1, le=10, description="Multiplies every timer: 1.5 is time and a half.")
    extra_days: int = Field(0, ge=0, le=365, description="Added to the due time of every assignment without a timer.")


class ManyAccommodations(AccommodationFields, choosing.Chosen):
    """The defaults take an accommodation away."""


def set_slip_days(site: Site, membership: Membership, bank: SlipBank, sent: SentForm | None = None) -> None:
    with site.database.write() as session:
        course = session.get_one(Course, membership.course.id)
        days = sent.merged(dict(bank), {"slip_days": course.slip_days})["slip_days"] if sent else bank.slip_days
        if sent and days < course.slip_days and _has_late_work(session, course.id):
            sent.confirm("Learners have sent late work that may count for less with fewer slip days. Save anyway?")
        if days != course.slip_days:
            course.slip_days = days
            membership.record(session, f"Gave each learner {numbers.counted(days, 'slip day')}.")


def listed(session: Session, scope: Scope) -> list[tuple[Member, Accommodation]]:
    query = select(Member, Accommodation).join(Accommodation).where(*scope.learners)
    return list(session.exec(query.order_by(col(Member.email))))


def in_words(accommodation: Accommodation) -> str:
    longer = f"{numbers.exact(accommodation.time_factor)} times the time on a timer"
    later = f"{numbers.counted(accommodation.extra_days, 'more day')} for each assignment without a timer"
    return ", and ".join([longer] * (accommodation.time_factor > 1) + [later] * (accommodation.extra_days > 0))


def accommodate(site: Site, membership: Membership, fields: ManyAccommodations, sent: SentForm | None = None) -> int:
    """Sets the accommodation of all of the chosen learners, for past assignments too. Says how many they are."""
    with site.database.write() as session:
        learners = choosing.learners(session, membership, fields)
        held = {member.id: each for member, each in listed(session, scope_of(session, membership))}
        with lowering.asking_first(session, [each.id for each in learners if each.id in held], sent):
            for member in learners:
                new = Accommodation(member_id=member.id, time_factor=fields.time_factor, extra_days=fields.extra_days)
                _replace(session, membership, member, held.get(member.id), new)
    return len(learners)


def take_away(site: Site, membership: Membership, member: Member, sent: SentForm) -> None:
    with site.database.write() as session, lowering.asking_first(session, [member.id], sent):
        _replace(session, membership, member, session.get(Accommodation, member.id), Accommodation(member_id=member.id))


def _replace(
    session: Session, membership: Membership, member: Member, old: Accommodation | None, new: Accommodation
) -> None:
    words = in_words(new)
    if old and not words:
        session.delete(old)
        membership.record(session, "Took their accommodation away.", member)
    elif words != (in_words(old) if old else ""):
        session.add(old.sqlmodel_update(new.model_dump()) if old else new)
        membership.record(session, f"Gave them an accommodation: {words}.", member)


def _has_late_work(session: Session, course_id: int) -> bool:
    query = select(Standing.member_id).join(Assignment, col(Assignment.id) == Standing.assignment_id)
    query = query.where(Assignment.course_id == course_id, col(Standing.last_at) > Assignment.due_at)
    return session.exec(query.limit(1)).first() is not None
