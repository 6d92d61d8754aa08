"""The query behind policies and standings: each member, with each item of their course and its scoring rules."""

from typing import Any

from sqlalchemy import Select, and_, select
from sqlmodel import col

from app.courses.tables.assignments import Assignment, Extension, Item
from app.courses.tables.people import Course, Member

# In the order that `ScoringRules.of` takes them.
_RULES: list[Any] = [
    Assignment.id,
    Assignment.opens_at,
    Assignment.opened_after,
    Assignment.opens_by_clock,
    Course.timezone,
    Assignment.late_penalty,
    Assignment.due_at,
    Assignment.attempt_limit,
    Extension.due_at,
    Extension.extra_attempts,
]
RULE_COLUMNS = len(_RULES)


def with_rules(*columns: Any) -> Select[Any]:
    """Selects the rules' columns, and then the given ones."""
    is_theirs = and_(col(Extension.assignment_id) == Assignment.id, col(Extension.member_id) == Member.id)
    query: Select[Any] = select(*_RULES, *columns).select_from(Member).join(Course).join(Assignment).join(Item)
    return query.outerjoin(Extension, is_theirs)
