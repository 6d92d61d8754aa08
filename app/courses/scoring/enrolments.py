"""The query behind policies and standings: each learner, with each item of their course and their terms on it."""

from typing import Any

from sqlalchemy import Select, and_, select
from sqlmodel import col

from app.courses.tables.assignments import Assignment, Extension, Item
from app.courses.tables.people import Course, Member

# In the order that `Terms.of` takes them.
_RULES: list[Any] = [
    Assignment.opens_at,
    Member.joined_at,
    Assignment.due_at,
    Assignment.late_penalty,
    Assignment.attempt_limit,
    Course.timezone,
    Extension.due_at,
    Extension.extra_attempts,
]
RULE_COLUMNS = len(_RULES)


def with_rules(*columns: Any) -> Select[Any]:
    """Selects the terms' columns, and then the given ones."""
    is_theirs = and_(col(Extension.assignment_id) == Assignment.id, col(Extension.member_id) == Member.id)
    query: Select[Any] = select(*_RULES, *columns).select_from(Member).join(Course).join(Assignment).join(Item)
    return query.outerjoin(Extension, is_theirs).where(~col(Member.teaches))
