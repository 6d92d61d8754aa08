"""Finds whose work an edit of an assignment would take out of the grades, so that the form can ask first."""

from typing import Any

from sqlalchemy import false, or_, true
from sqlmodel import Session, col, distinct, func, select

from app.courses.people import members
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Member
from app.courses.tables.standings import Standing


def question(session: Session, old: Assignment, new: Assignment, removed_ids: set[str]) -> str | None:
    """What to ask, or None if no work that counts now is at risk."""
    risks = _risks(old, new, removed_ids)
    if not risks:
        return None
    has_score = col(Standing.best_id).is_not(None) | col(Standing.is_overridden)
    query = select(func.count(distinct(col(Standing.member_id)))).join(Member)
    query = query.where(Standing.assignment_id == old.id, has_score, *members.active(old.course_id, teaching=False))
    if not session.exec(query.where(or_(false(), *risks.values()))).one():
        return None
    return f"Learners have sent work that may count for less, or not at all, with {' and '.join(risks)}. Save anyway?"


def _risks(old: Assignment, new: Assignment, removed_ids: set[str]) -> dict[str, Any]:
    """Each change for the stricter, with the condition on Standing that it may lower the score."""
    risks: dict[str, Any] = {}
    if removed_ids:
        risks["fewer exercises"] = col(Standing.exercise_id).in_(removed_ids)
    if new.opens_at > old.opens_at:
        risks["a later opening time"] = true()
    if new.due_at and (old.due_at is None or new.due_at < old.due_at):
        risks["an earlier due time"] = col(Standing.last_at) > new.due_at
    if new.late_penalty > old.late_penalty:
        risks["a higher late penalty"] = col(Standing.is_late)
    if new.attempt_limit and (old.attempt_limit is None or new.attempt_limit < old.attempt_limit):
        risks["fewer attempts"] = col(Standing.attempts) > new.attempt_limit
    if new.late_until and (old.late_until is None or new.late_until < old.late_until):
        risks["an earlier last time for late work"] = col(Standing.last_at) > new.late_until
    if new.due_at and new.slip_limit is not None and (old.slip_limit is None or new.slip_limit < old.slip_limit):
        risks["fewer slip days"] = col(Standing.last_at) > new.due_at
    if new.time_limit and (old.time_limit is None or new.time_limit < old.time_limit):
        risks["a shorter timer" if old.time_limit else "a timer that they have not started"] = true()
    if new.withholds_results and not old.withholds_results:
        risks["their last submission counting in place of their best"] = true()
    return risks
