"""Gives learners more time or attempts in one assignment, or excuses them from it."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field
from sqlmodel import Session, col, select

from app import dates, numbers
from app.courses import times
from app.courses.access import Membership
from app.courses.allowances import choosing, lowering
from app.courses.assignments import editing
from app.courses.assignments.fields import MOST_MINUTES, Time
from app.courses.people.scope import Scope
from app.courses.scoring import work
from app.courses.tables.assignments import Assignment, Extension
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm


class ExtensionFields(BaseModel):
    due: Time | None = None
    extra_attempts: int = Field(0, ge=0, le=10_000)
    extra_minutes: int = Field(0, ge=0, le=MOST_MINUTES, description="On the timer, even one that has run out.")
    excused: bool = Field(False, description="They then have no grade in the assignment.")


class ManyExtensions(ExtensionFields, choosing.Chosen):
    replace: bool = Field(False, description="Whether it replaces what they have. Otherwise nobody loses anything.")


def of(session: Session, assignment_id: int, member_id: int) -> Extension:
    """Their extension, or one that gives nothing."""
    found = session.get(Extension, (assignment_id, member_id))
    return found or Extension(assignment_id=assignment_id, member_id=member_id)


def listed(session: Session, scope: Scope, assignment_id: int) -> list[tuple[Member, Extension]]:
    query = select(Member, Extension).join(Extension).where(Extension.assignment_id == assignment_id, *scope.learners)
    return [row for row in session.exec(query.order_by(col(Member.email))) if _gives_anything(row[1])]


def by_input(extension: Extension, zone: str) -> dict[str, Any]:
    """An extension as its form holds it."""
    counts = extension.model_dump(include={"extra_attempts", "extra_minutes"})
    return {"due": times.for_input(extension.due_at, zone) or None, "excused": extension.is_excused, **counts}


def in_words(extension: Extension, zone: str) -> str:
    parts = ["excused"] if extension.is_excused else []
    parts += [f"due {dates.shown(extension.due_at, zone)}"] if extension.due_at else []
    counts = {"extra minute": extension.extra_minutes, "extra attempt": extension.extra_attempts}
    parts += [numbers.counted(count, noun) for noun, count in counts.items() if count]
    return ", and ".join(parts) or "no extension"


def extend(
    site: Site, membership: Membership, assignment: Assignment, member: Member, typed: ExtensionFields, sent: SentForm
) -> None:
    """Sets one learner's extension from its form. An empty one takes it away."""
    zone = membership.course.timezone
    with site.database.write() as session:
        assignment = editing.current(session, assignment)
        extension = of(session, assignment.id, member.id)
        fields = ExtensionFields(**sent.merged(typed.model_dump(), by_input(extension, zone)))
        due_at = times.edited(fields.due, extension.due_at, zone, "due")
        if due_at != extension.due_at:
            _check_due(session, assignment, [member], due_at)
        with lowering.asking_first(session, [member.id], sent, assignment):
            _store(session, membership, assignment, member, extension, _columns(fields, due_at))


def extend_many(
    site: Site, membership: Membership, assignment: Assignment, fields: ManyExtensions, sent: SentForm | None = None
) -> int:
    """Gives an extension to all of the chosen learners, or to none. Says how many they are."""
    due_at = times.edited(fields.due, None, membership.course.timezone, "due")
    given = _columns(fields, due_at)
    if not (fields.replace or any(given.values())):
        raise Refusal(422, "Give them a later time, more attempts or minutes, or an excuse.", field="due")
    with site.database.write() as session:
        assignment = editing.current(session, assignment)
        learners = choosing.learners(session, membership, fields)
        _check_due(session, assignment, learners, due_at)
        if fields.extra_minutes and not assignment.time_limit:
            raise Refusal(422, "This assignment has no timer to add minutes to.", field="extra_minutes")
        ids, asks = [each.id for each in learners], sent if fields.replace else None
        # One flush for them all keeps the write lock short.
        with lowering.asking_first(session, ids, asks, assignment), session.no_autoflush:
            for member in learners:
                held = of(session, assignment.id, member.id)
                _store(session, membership, assignment, member, held, given if fields.replace else _added(held, given))
    return len(learners)


def _columns(fields: ExtensionFields, due_at: datetime | None) -> dict[str, Any]:
    counts = fields.model_dump(include={"extra_attempts", "extra_minutes"})
    return {"due_at": due_at, "is_excused": fields.excused, **counts}


def _added(held: Extension, given: dict[str, Any]) -> dict[str, Any]:
    """The more generous of what they have and what is given, so that giving it twice gives it once."""
    return {name: max(value, getattr(held, name) or value) for name, value in given.items() if value}


def _gives_anything(extension: Extension) -> bool:
    return any(extension.model_dump(exclude={"assignment_id", "member_id", "opens_at"}).values())


def _check_due(session: Session, assignment: Assignment, learners: list[Member], due_at: datetime | None) -> None:
    if due_at is None:
        return
    theirs = work.rules_in(session, assignment.id, [each.id for each in learners]).values()
    usual = [rules.terms.usual_due for rules in theirs if rules.terms.usual_due]
    if not usual:
        raise Refusal(422, "This assignment has no due time to extend.", field="due")
    if due_at <= min(usual):
        raise Refusal(422, "An extension must be later than the assignment's own due time.", field="due")


def _store(
    session: Session,
    membership: Membership,
    assignment: Assignment,
    member: Member,
    extension: Extension,
    values: dict[str, Any],
) -> None:
    if extension.model_dump(include=set(values)) != values:
        session.add(extension.sqlmodel_update(values))
        membership.record(session, f"“{assignment.title}”: {in_words(extension, membership.course.timezone)}.", member)
