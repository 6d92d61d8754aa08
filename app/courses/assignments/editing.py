"""Making, changing and deleting assignments."""

from collections.abc import Collection
from typing import Any

from sqlmodel import Session, col, select

from app import dates, numbers
from app.courses import private_exercises, removal, times
from app.courses.access import Membership
from app.courses.assignments import consequences, exams
from app.courses.assignments.fields import AssignmentFields as AssignmentFields
from app.courses.assignments.fields import ItemFields
from app.courses.scoring import dependencies, ledger, withholding
from app.courses.tables.assignments import FEATURES, Assignment, Item
from app.courses.tables.people import Course
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.site import Site
from app.storage.columns import now
from app.web.forms import SentForm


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


def items_of(session: Session, assignment_id: int) -> list[Item]:
    return list(session.exec(select(Item).where(Item.assignment_id == assignment_id).order_by(col(Item.position))))


def current(session: Session, assignment: Assignment) -> Assignment:
    """The assignment as of this transaction."""
    if found := session.get(Assignment, assignment.id):
        return found
    raise Refusal(404, "This assignment has been deleted.")


def save(
    site: Site,
    membership: Membership,
    curriculum: Curriculum,
    fields: AssignmentFields,
    old: Assignment | None = None,
    sent: SentForm | None = None,
) -> Assignment:
    """Makes an assignment, or changes `old`. With a form, it keeps colleagues' changes and asks before hiding work."""
    with site.database.write() as session:
        course = session.get_one(Course, membership.course.id)
        stored = current(session, old) if old else None
        held = items_of(session, stored.id) if stored else []
        held_ids = {item.exercise_id for item in held}
        _check_exercises(fields.items(), {*curriculum.exercises, *held_ids})
        if stored:
            as_stored = AssignmentFields.of(stored, held, course.timezone)
            fields = fields.filled_from(as_stored)
            fields = fields.merged(sent, as_stored) if sent else fields
        items = fields.items()
        if not items:
            raise Refusal(422, "Choose one exercise or more.")
        new = _with_settings(session, course, fields, stored)
        _check_title(session, new)
        ids = {item.id for item in items}
        if stored and sent and (question := consequences.question(session, stored, new, held_ids - ids)):
            sent.confirm(question)
        was_withheld = bool(stored and stored.is_withheld)
        if stored and was_withheld and fields.results and new.withholds_results:
            exams.release_in(session, membership, stored, sent)
            new.released_at = stored.released_at
        private_exercises.admit(session, site.library, membership.member, ids)
        assignment = session.merge(new)
        session.flush()
        _set_items(session, assignment, held, items)
        if assignment.is_withheld and (ids - held_ids or not was_withheld):
            withholding.hold_earlier_work(session, assignment)
        summary = _summary(assignment, items, course.timezone)
        membership.record(session, f"{'Changed' if old else 'Made'} “{assignment.title}”: {summary}")
    return assignment


def check_new(site: Site, membership: Membership, fields: AssignmentFields) -> None:
    """Refuses the title and times that `save` would refuse in a new assignment. It stores nothing."""
    with site.database.read() as session:
        _check_title(session, _with_settings(session, membership.course, fields, None))


def erase(site: Site, membership: Membership, assignment_id: int) -> None:
    """Deletes an assignment, unless that has been done already."""
    with site.database.write() as session:
        if assignment := session.get(Assignment, assignment_id):
            if assignment.course_id != membership.course.id:
                raise Refusal(404, "This course has no such assignment.")
            membership.record(session, f"Deleted “{assignment.title}”.")
            if assignment.is_withheld:
                ledger.release(session, assignment_id)
            removal.delete_assignment(session, assignment_id)
            others = dependencies.sharing_slip_days(session, assignment.course_id)
            dependencies.note(session, [(each, None) for each in others])


def _with_settings(session: Session, course: Course, fields: AssignmentFields, old: Assignment | None) -> Assignment:
    """A copy of `old`, or a new assignment, with these settings. It is not stored."""
    moment, zone = now(), course.timezone
    settings = fields.model_dump(exclude={"exercises", "opens", "due", "late_until", "results"})
    new = Assignment(**(old.model_dump() if old else {"course_id": course.id, "opens_at": moment}) | settings)
    given = times.edited(fields.opens, old.opens_at if old else None, zone, "opens")
    new.opens_at = given or new.opens_at
    new.due_at = times.edited(fields.due, new.due_at, zone, "due")
    if old is None or new.opens_at != old.opens_at:
        new.opens_by_clock = given is not None
        if not (old and old.opened_after is not None and new.opens_at < old.opens_at):
            new.opened_after = ledger.last_attempt_id(session) if new.opens_at <= moment else None
    are_times_new = old is None or (new.opens_at, new.due_at) != (old.opens_at, old.due_at)
    if are_times_new and new.due_at and new.due_at <= new.opens_at:
        opens = dates.shown(new.opens_at, zone) if old or given else "which is now unless you give one"
        raise Refusal(422, f"The due time must be after the opening time, {opens}.", field="due")
    new.late_until = times.edited(fields.late_until, new.late_until, zone, "late_until")
    if new.late_until and (new.due_at is None or new.late_until < new.due_at):
        raise Refusal(422, "The last time for late work needs a due time, and cannot be before it.", field="late_until")
    if new.time_limit and new.slip_limit:
        raise Refusal(422, "An assignment with a timer takes no slip days.", field="slip_limit")
    if not fields.results:
        new.withholds_results, new.released_at = True, None
    elif old and old.is_withheld and not withholding.holds_any(session, old.id):
        # Nobody has sent work in the belief that their last submission counts.
        new.withholds_results = False
    return new


def _check_title(session: Session, new: Assignment) -> None:
    taken = (each.title.casefold() for each in listed(session, new.course_id) if each.id != new.id)
    if new.title.casefold() in ("email", *taken):
        message = f"The gradebook already has a column called “{new.title}”. Choose another title."
        raise Refusal(409, message, field="title")


def _check_exercises(items: list[ItemFields], known_ids: Collection[str]) -> None:
    ids = [item.id for item in items]
    for each in ids:
        if each not in known_ids:
            raise Refusal(422, f"There is no exercise `{each}`.")
        if ids.count(each) > 1:
            raise Refusal(422, f"`{each}` is listed twice.")


def _set_items(session: Session, assignment: Assignment, held: list[Item], items: list[ItemFields]) -> None:
    """Stores an assignment's exercises. Those that stay are edited in place, so that their standings are left alone."""
    unwanted = {item.exercise_id: item for item in held}
    for position, wanted in enumerate(items):
        values: dict[str, Any] = {"position": position, "points": wanted.points, "is_extra_credit": wanted.extra_credit}
        item = unwanted.pop(wanted.id, None) or Item(assignment_id=assignment.id, exercise_id=wanted.id, **values)
        session.add(item.sqlmodel_update(values))
    for item in unwanted.values():
        session.delete(item)


def _summary(assignment: Assignment, items: list[ItemFields], zone: str) -> str:
    parts = [
        ", ".join(f"{item.id} ({numbers.exact(item.points)}{' extra' * item.extra_credit})" for item in items),
        f"opens {dates.shown(assignment.opens_at, zone)}",
        f"due {dates.shown(assignment.due_at, zone)}" if assignment.due_at else "no due time",
        f"{numbers.exact(assignment.late_penalty)}% a day late",
        numbers.counted(assignment.attempt_limit, "attempt") if assignment.attempt_limit else "unlimited attempts",
        f"locked: {', '.join(each for each in FEATURES if not getattr(assignment, each)) or 'nothing'}",
    ]
    if assignment.show_lines:
        parts.append("hidden tests may point at a line")
    if assignment.leaderboard:
        parts.append("a leaderboard")
    if assignment.late_until:
        parts.append(f"late work until {dates.shown(assignment.late_until, zone)}")
    if assignment.slip_limit is not None:
        parts.append(f"at most {numbers.counted(assignment.slip_limit, 'slip day')}")
    if assignment.time_limit:
        parts.append(f"a timer of {numbers.counted(assignment.time_limit, 'minute')}")
    if assignment.is_withheld:
        parts.append("results withheld")
    return "; ".join(parts) + "."
