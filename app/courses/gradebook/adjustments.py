"""Sets a learner's score by hand."""

from typing import Any

from sqlmodel import Session, select

from app import numbers
from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.scoring import work
from app.courses.tables.assignments import Assignment, Override
from app.courses.tables.people import Member
from app.errors import Refusal
from app.site import Site
from app.web.forms import SentForm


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
