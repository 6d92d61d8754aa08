"""What an instructor changes for one learner: extensions and overrides."""

from typing import Any

from sqlmodel import Session, select

from app import dates, numbers
from app.courses import times
from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.scoring import work
from app.courses.tables.assignments import Assignment, Extension, Override
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm


def extension_of(session: Session, assignment: Assignment, member: Member) -> Extension:
    """Their extension, or one that gives nothing."""
    found = session.get(Extension, (assignment.id, member.id))
    return found or Extension(assignment_id=assignment.id, member_id=member.id)


def by_input(extension: Extension, zone: str) -> dict[str, Any]:
    """An extension as its form holds it."""
    return {"due": times.for_input(extension.due_at, zone), "extra_attempts": extension.extra_attempts}


def extend(
    site: Site, membership: Membership, assignment: Assignment, member: Member, typed: dict[str, Any], sent: SentForm
) -> None:
    """Sets an extension from its form. A blank time and no attempts take it away."""
    zone = membership.course.timezone
    with site.database.write() as session:
        assignment = editing.current(session, assignment)
        extension, before = extension_of(session, assignment, member), _scores(session, assignment, member)
        values = sent.merged(typed, by_input(extension, zone))
        due_at = times.edited(values["due"], extension.due_at, zone, "due")
        if due_at and due_at != extension.due_at:
            if assignment.due_at is None:
                raise Refusal(422, "This assignment has no due time to extend.", field="due")
            if due_at <= assignment.due_at:
                raise Refusal(422, "An extension must be later than the assignment's own due time.", field="due")
        extension.due_at, extension.extra_attempts = due_at, values["extra_attempts"]
        session.add(extension)
        session.flush()
        if sum(_scores(session, assignment, member).values()) < sum(before.values()):
            sent.confirm("Some of their work counts only under the extension that they have now. Lower their score?")
        until = f"due {dates.shown(due_at, zone)}" if due_at else "the usual due time"
        extra = numbers.counted(extension.extra_attempts, "extra attempt")
        membership.record(session, f"“{assignment.title}”: {until}, and {extra}.", member)


def overrides_of(session: Session, assignment: Assignment, member: Member) -> dict[str, str]:
    """Each exercise's override, in words."""
    theirs = select(Override).where(Override.assignment_id == assignment.id, Override.member_id == member.id)
    found = {
        each.exercise_id: f"{numbers.short(100 * each.score)}% (“{each.comment}”)" for each in session.exec(theirs)
    }
    items = editing.items_of(session, assignment.id)
    return {item.exercise_id: found.get(item.exercise_id, "the graded score") for item in items}


def override(
    site: Site,
    membership: Membership,
    assignment: Assignment,
    member: Member,
    exercise_id: str,
    percent: float | None,
    comment: str,
    sent: SentForm,
) -> None:
    """Sets a score by hand. A blank `exercise_id` is every exercise, and no `percent` goes back to the graded score."""
    with site.database.write() as session:
        held = overrides_of(session, editing.current(session, assignment), member)
        if exercise_id not in ("", *held):
            raise Refusal(404, "This assignment does not hold that exercise.", field="exercise")
        chosen = [exercise_id] if exercise_id else list(held)
        if changes := [f"{each} to {held[each]}" for each in chosen if sent.has_changed(each, held[each])]:
            sent.confirm(f"After you opened the page, someone set {', '.join(changes)}. Replace that with yours?")
        before = _scores(session, assignment, member)
        for each in chosen:
            key: dict[str, Any] = {"assignment_id": assignment.id, "member_id": member.id, "exercise_id": each}
            if percent is not None:
                session.merge(Override(**key, score=percent / 100, comment=comment))
            elif earlier := session.get(Override, key):
                session.delete(earlier)
            after = "the graded score" if percent is None else f"{percent:g}%"
            change = f"from {100 * before.get(each, 0):.4g}% to {after}"
            membership.record(session, f"“{assignment.title}”, {each}: {change}. {comment}", member)


def _scores(session: Session, assignment: Assignment, member: Member) -> dict[str, float]:
    return {
        each.exercise_id: each.summary.score for each in work.load(session, [member.id], assignment_id=assignment.id)
    }
