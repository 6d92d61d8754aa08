"""Making, changing and deleting assignments."""

from datetime import datetime, time
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session, col, delete, select

from app.courses import times
from app.courses.access import Membership
from app.courses.scoring import standings
from app.courses.tables.assignments import FEATURES, Assignment, Item
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.site import Site
from app.storage.columns import now
from app.web.parameters import Title

DEFAULT_POINTS = 10
_Time = Annotated[str, Field(max_length=40, description="ISO 8601; without an offset, in the course's time zone.")]


class ItemFields(BaseModel):
    id: Title
    points: float = Field(DEFAULT_POINTS, gt=0, le=10_000)


class AssignmentFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Title
    exercises: list[Title | ItemFields] = Field(max_length=200)
    due: _Time | None = None
    opens: _Time | None = Field(None, description="By default, now.")
    late_penalty: float = Field(100, ge=0, le=100, description="Per cent lost for each day or part of one.")
    attempt_limit: int | None = Field(None, ge=1, le=10_000, description="Submissions for each exercise.")
    hints: bool = True
    counterexamples: bool = True
    plots: bool = True
    solutions: bool = False

    def items(self) -> list[ItemFields]:
        return [each if isinstance(each, ItemFields) else ItemFields(id=each) for each in self.exercises]


def listed(session: Session, course_id: int) -> list[Assignment]:
    assignments = session.exec(select(Assignment).where(Assignment.course_id == course_id))
    return sorted(assignments, key=lambda each: (each.due_at is None, each.due_at or each.opens_at, each.id))


def items_by_assignment(session: Session, course_id: int) -> dict[int, list[Item]]:
    found: dict[int, list[Item]] = {}
    for item in session.exec(
        select(Item).join(Assignment).where(Assignment.course_id == course_id).order_by(col(Item.position))
    ):
        found.setdefault(item.assignment_id, []).append(item)
    return found


def as_fields(assignment: Assignment, items: list[Item], zone: str) -> AssignmentFields:
    return AssignmentFields(
        **assignment.model_dump(include={"title", "late_penalty", "attempt_limit", *FEATURES}),
        exercises=[ItemFields(id=item.exercise_id, points=item.points) for item in items],
        opens=times.for_input(assignment.opens_at, zone),
        due=times.for_input(assignment.due_at, zone),
    )


def save(
    site: Site, membership: Membership, curriculum: Curriculum, fields: AssignmentFields, old: Assignment | None = None
) -> Assignment:
    zone = membership.course.timezone
    opens_at = _time(fields.opens, zone, "opening time", old.opens_at if old else None, time()) or (
        old.opens_at if old else now()
    )
    due_at = _time(fields.due, zone, "due time", old.due_at if old else None, time(23, 59, 59))
    if (fields.opens or opens_at > now()) and due_at and due_at <= opens_at:
        raise Refusal(422, "The due time must be after the opening time.")
    values: dict[str, Any] = fields.model_dump(exclude={"exercises", "opens", "due"}) | {
        "opens_at": opens_at,
        "due_at": due_at,
    }
    with site.database.write() as session:
        kept = (
            [item.exercise_id for item in items_by_assignment(session, membership.course.id).get(old.id, [])]
            if old
            else []
        )
        items = _checked_items(fields, [*curriculum.exercises, *kept])
        others = (each for each in listed(session, membership.course.id) if old is None or each.id != old.id)
        if fields.title.casefold() in ("email", *(each.title.casefold() for each in others)):
            raise Refusal(409, f"The gradebook already has a column called “{fields.title}”. Choose another title.")
        assignment = (
            session.get_one(Assignment, old.id) if old else Assignment(course_id=membership.course.id, **values)
        )
        session.add(assignment.sqlmodel_update(values))
        session.flush()
        session.exec(delete(Item).where(col(Item.assignment_id) == assignment.id))
        session.add_all(
            Item(assignment_id=assignment.id, exercise_id=item.id, position=position, points=item.points)
            for position, item in enumerate(items)
        )
        membership.record(
            session, f"{'Changed' if old else 'Made'} “{assignment.title}”: {_summary(assignment, items, zone)}"
        )
        standings.rebuild(session, assignment)
    return assignment


def erase(site: Site, membership: Membership, assignment: Assignment) -> None:
    with site.database.write() as session:
        session.exec(delete(Assignment).where(col(Assignment.id) == assignment.id))
        membership.record(session, f"Deleted “{assignment.title}”.")


def _time(text: str | None, zone: str, label: str, old: datetime | None, date_means: time) -> datetime | None:
    """A form shows no seconds and no offset, so a time that it sends back unchanged stays exactly as it was."""
    if not text:
        return None
    return old if text == times.for_input(old, zone) else times.parse(text, zone, label, date_means=date_means)


def _checked_items(fields: AssignmentFields, known_ids: list[str]) -> list[ItemFields]:
    items = fields.items()
    ids = [item.id for item in items]
    if not ids:
        raise Refusal(422, "Choose one exercise or more.")
    for each in ids:
        if each not in known_ids:
            raise Refusal(422, f"There is no exercise `{each}`.")
        if ids.count(each) > 1:
            raise Refusal(422, f"`{each}` is listed twice.")
    return items


def _summary(assignment: Assignment, items: list[ItemFields], zone: str) -> str:
    parts = [
        ", ".join(f"{item.id} ({item.points:g})" for item in items),
        f"opens {times.shown(assignment.opens_at, zone)}",
        f"due {times.shown(assignment.due_at, zone)}" if assignment.due_at else "no due time",
        f"{assignment.late_penalty:g}% a day late",
        f"{assignment.attempt_limit or 'unlimited'} attempts",
        f"locked: {', '.join(each for each in FEATURES if not getattr(assignment, each)) or 'nothing'}",
    ]
    return "; ".join(parts) + "."
