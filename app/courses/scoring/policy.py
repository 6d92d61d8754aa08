"""What a learner's assignments allow them on an exercise."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.courses.scoring.enrolments import RULE_COLUMNS, with_rules
from app.courses.scoring.rules import ScoringRules
from app.courses.tables.assignments import FEATURES, Assignment, Item, opened_by
from app.courses.tables.insight import NamedMistake
from app.courses.tables.people import Course, Member, who_can
from app.library.variants import with_mistakes_if_possible
from app.storage.columns import now
from graders.spec.exercise import Exercise

# Conditions on Member: the places in which the user given as "user" has their work counted.
IS_USERS_LEARNER = (col(Member.user_id) == bindparam("user"), col(Member.is_active), who_can("learn"))
# Statements that run with every submission are built once: building one costs more than running it.
_ASSIGNED = (
    with_rules(Member.id, Course.id, Course.title, Assignment.title, *(getattr(Assignment, each) for each in FEATURES))
    .where(*IS_USERS_LEARNER, col(Item.exercise_id) == bindparam("exercise"), opened_by(bindparam("at")))
    .order_by(col(Assignment.id))
)
_NAMED = select(NamedMistake.message, NamedMistake.code).where(
    NamedMistake.course_id == bindparam("course"),
    NamedMistake.exercise_id == bindparam("exercise"),
    col(NamedMistake.code).is_not(None),
)


@dataclass(frozen=True)
class Assigned:
    """An assignment that has opened to a learner and holds the exercise."""

    rules: ScoringRules
    member_id: int
    course_id: int
    course_title: str
    title: str
    is_open: dict[str, bool]


@dataclass(frozen=True)
class Policy:
    """From the assignments that have opened. The strictest lock wins."""

    assigned: list[Assigned] = field(default_factory=list)
    # Messages and code that their instructors have added to the exercise's mistakes.
    mistakes: tuple[tuple[str, str], ...] = ()

    def allows(self, feature: str) -> bool:
        return all(each.is_open[feature] for each in self.assigned)

    def adapted(self, exercise: Exercise) -> Exercise:
        return with_mistakes_if_possible(exercise, self.mistakes)


def policy_for(session: Session, user_id: str, exercise_id: str) -> Policy:
    assigned = assigned_to(session, user_id, exercise_id, now())
    return Policy(assigned, named_mistakes(session, {each.course_id for each in assigned}, exercise_id))


def assigned_to(session: Session, user_id: str, exercise_id: str, at: datetime) -> list[Assigned]:
    assigned = []
    for row in session.connection().execute(_ASSIGNED, {"user": user_id, "exercise": exercise_id, "at": at}).all():
        member_id, course_id, course_title, title, *flags = row[RULE_COLUMNS:]
        is_open = dict(zip(FEATURES, flags, strict=True))
        rules = ScoringRules.of(*row[:RULE_COLUMNS])
        assigned.append(Assigned(rules, member_id, course_id, course_title, title, is_open))
    return assigned


def named_mistakes(session: Session, course_ids: set[int], exercise_id: str) -> tuple[tuple[str, str], ...]:
    found = (session.connection().execute(_NAMED, {"course": each, "exercise": exercise_id}) for each in course_ids)
    return tuple(sorted((message, code) for rows in found for message, code in rows))


def assigned_ids(session: Session, user_id: str, *, teaching: bool) -> set[str]:
    """All the exercises of the courses that the user teaches, or those that have opened in the ones they learn in."""
    query = select(Item.exercise_id).select_from(Member).join(Assignment, col(Assignment.course_id) == Member.course_id)
    query = query.join(Item).where(
        Member.user_id == user_id, col(Member.is_active), who_can("see_work" if teaching else "learn")
    )
    return set(session.exec(query if teaching else query.where(opened_by(now()))))


def attempts_left(*_: object) -> None:
    """`prospects` replaces this. It goes with its last caller."""
