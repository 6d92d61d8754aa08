"""Finds the open assignments of a learner's that hold an exercise."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col

from app.courses.scoring.enrolments import RULE_COLUMNS, with_rules
from app.courses.scoring.rules import ScoringRules
from app.courses.tables.assignments import SWITCHES, Assignment, Item
from app.courses.tables.people import Course, Member, who_can

# Conditions on Member: the places in which the user given as "user" has their work counted.
IS_USERS_LEARNER = (col(Member.user_id) == bindparam("user"), col(Member.is_active), who_can("learn"))
# Statements that run with every submission are built once: building one costs more than running it.
_ASSIGNED = (
    with_rules(Member.id, Course.id, Course.title, Assignment.title, *(getattr(Assignment, each) for each in SWITCHES))
    .where(*IS_USERS_LEARNER, col(Item.exercise_id) == bindparam("exercise"))
    .order_by(col(Assignment.id))
)


@dataclass(frozen=True)
class Assigned:
    """An assignment that has opened to a learner, who has started any timer, and holds the exercise."""

    rules: ScoringRules
    member_id: int
    course_id: int
    course_title: str
    title: str
    is_open: dict[str, bool]


def assigned_to(session: Session, user_id: str, exercise_id: str, at: datetime) -> list[Assigned]:
    assigned = []
    for row in session.connection().execute(_ASSIGNED, {"user": user_id, "exercise": exercise_id}).all():
        member_id, course_id, course_title, title, *flags = row[RULE_COLUMNS:]
        is_open = dict(zip(SWITCHES, flags, strict=True))
        rules = ScoringRules.of(*row[:RULE_COLUMNS])
        if rules.is_readable(at):
            assigned.append(Assigned(rules, member_id, course_id, course_title, title, is_open))
    return assigned
