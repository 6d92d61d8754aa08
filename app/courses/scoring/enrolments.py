"""The query behind policies and standings: each member, with each assignment of their course and its terms."""

from typing import Any

from sqlalchemy import Select, and_, func, select
from sqlmodel import col

from app.courses.scoring.terms import Terms
from app.courses.tables.assignments import (
    SECTION_DUE,
    SECTION_OPENS,
    Accommodation,
    Assignment,
    Extension,
    Item,
    Sitting,
)
from app.courses.tables.people import Course, Member

# The terms that are not a column of Assignment with the same name.
_ELSEWHERE: dict[str, Any] = {
    "assignment_id": Assignment.id,
    "zone": Course.timezone,
    "slip_bank": Course.slip_days,
    "archived_at": Course.archived_at,
    "section_opens": func.coalesce(Extension.opens_at, SECTION_OPENS),
    "section_due": SECTION_DUE,
    "time_factor": func.coalesce(Accommodation.time_factor, 1.0),
    "extra_days": func.coalesce(Accommodation.extra_days, 0),
    "extended_to": Extension.due_at,
    "extra_attempts": func.coalesce(Extension.extra_attempts, 0),
    "extra_minutes": func.coalesce(Extension.extra_minutes, 0),
    "is_excused": Extension.is_excused,
    "started_at": Sitting.started_at,
    "started_after": Sitting.started_after,
}
_TERMS = [_ELSEWHERE[name] if name in _ELSEWHERE else getattr(Assignment, name) for name in Terms._fields]
RULE_COLUMNS = len(_TERMS)


def by_assignment(*columns: Any) -> Select[Any]:
    """Selects what `ScoringRules.of` takes, and then the given columns, for each member and assignment."""
    query: Select[Any] = select(*_TERMS, *columns).select_from(Member).join(Course).join(Assignment)
    for table in (Extension, Sitting):
        is_theirs = and_(col(table.assignment_id) == Assignment.id, col(table.member_id) == Member.id)
        query = query.outerjoin(table, is_theirs)
    return query.outerjoin(Accommodation, col(Accommodation.member_id) == Member.id)


def with_rules(*columns: Any) -> Select[Any]:
    """The same, for each member and item."""
    return by_assignment(*columns).join(Item, col(Item.assignment_id) == Assignment.id)
