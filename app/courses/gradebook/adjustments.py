"""What an instructor changes for one learner: extensions and overrides."""

from typing import Any

from sqlmodel import col, delete

from app.courses import times
from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.scoring import standings
from app.courses.tables.assignments import Assignment, Extension, Override
from app.courses.tables.people import Member
from app.courses.tables.standings import Standing
from app.errors import Refusal
from app.site import Site


def extend(
    site: Site, membership: Membership, assignment: Assignment, member: Member, due: str, extra_attempts: int
) -> None:
    """A blank time and no attempts take the extension away."""
    zone = membership.course.timezone
    due_at = times.parse(due, zone, "due time") if due.strip() else None
    if due_at and (assignment.due_at is None or due_at <= assignment.due_at):
        raise Refusal(422, "An extension must be later than the assignment's own due time.")
    with site.database.write() as session:
        session.merge(
            Extension(assignment_id=assignment.id, member_id=member.id, due_at=due_at, extra_attempts=extra_attempts)
        )
        until = f"due {times.shown(due_at, zone)}" if due_at else "the usual due time"
        membership.record(session, f"“{assignment.title}”: {until}, and {extra_attempts} extra attempts.", member)
        standings.rebuild(session, assignment, member_id=member.id)


def override(
    site: Site,
    membership: Membership,
    assignment: Assignment,
    member: Member,
    exercise_id: str,
    percent: float | None,
    comment: str,
) -> None:
    """A blank `exercise_id` is every exercise of the assignment. No `percent` goes back to the graded score."""
    with site.database.write() as session:
        held = [item.exercise_id for item in editing.items_by_assignment(session, membership.course.id)[assignment.id]]
        if exercise_id not in ("", *held):
            raise Refusal(404, "This assignment does not hold that exercise.")
        for each in [exercise_id] if exercise_id else held:
            before = session.get(Standing, (member.id, assignment.id, each))
            key: dict[str, Any] = {"assignment_id": assignment.id, "member_id": member.id, "exercise_id": each}
            session.exec(
                delete(Override).where(*(col(getattr(Override, name)) == value for name, value in key.items()))
            )
            if percent is not None:
                session.add(Override(**key, score=percent / 100, comment=comment))
            after = "the graded score" if percent is None else f"{percent:g}%"
            change = f"from {100 * before.score if before else 0:.4g}% to {after}"
            membership.record(session, f"“{assignment.title}”, {each}: {change}. {comment}", member)
        standings.rebuild(session, assignment, member_id=member.id)
