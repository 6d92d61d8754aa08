"""When a learner may know how a challenge went on its private rows."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy.orm import aliased
from sqlmodel import Session, col

from app.courses.scoring.enrolments import RULE_COLUMNS, with_rules
from app.courses.scoring.rules import ScoringRules
from app.courses.tables.assignments import Item
from app.courses.tables.people import Member


def assignments_with(
    session: Session, member_ids: Collection[int], exercise_ids: Collection[str]
) -> dict[tuple[int, str], list[ScoringRules]]:
    """By member id and exercise id, that person's rules wherever they are set the exercise, in any course."""
    asking = aliased(Member)
    query = with_rules(asking.id, Item.exercise_id).join(asking, col(asking.user_id) == Member.user_id)
    is_learning = (col(Member.is_active), col(Member.role) == "learner")
    query = query.where(col(asking.id).in_(member_ids), col(Item.exercise_id).in_(exercise_ids), *is_learning)
    rows: Any = session.connection().execute(query)
    found = defaultdict(list)
    for row in rows:
        found[row[RULE_COLUMNS], row[RULE_COLUMNS + 1]].append(ScoringRules.of(*row[:RULE_COLUMNS]))
    return found


def time_of(rules: ScoringRules, others: list[ScoringRules]) -> datetime | None:
    """Once this assignment has closed, and each other one in which the same submission could count. None for never.

    One that never closes is no reason to wait, or it would keep this one's grade from the learner for good.
    """
    if (closes := rules.closes_at) is None:
        return None
    overlapping = (each.closes_at for each in others if each.opens <= closes and not each.terms.is_excused)
    return max([closes, *filter(None, overlapping)])
