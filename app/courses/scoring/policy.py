"""What a learner's assignments allow them on an exercise."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.courses.scoring.enrolments import RULE_COLUMNS, with_rules
from app.courses.scoring.rules import Attempt, ScoringRules
from app.courses.tables.assignments import FEATURES, Assignment, Item
from app.courses.tables.insight import NamedMistake
from app.courses.tables.people import Course, Member
from app.errors import Refusal
from app.library.variants import with_mistakes_if_possible
from app.storage.columns import now
from app.submissions.tables import USES_NO_ATTEMPT, Result, Submission
from graders.spec.exercise import Exercise

# Statements that run with every submission are built once: building one costs more than running it.
_ASSIGNED = with_rules(
    Course.id, Course.title, Assignment.title, *(getattr(Assignment, each) for each in FEATURES)
).where(
    col(Member.user_id) == bindparam("user"),
    col(Member.is_active),
    col(Item.exercise_id) == bindparam("exercise"),
    col(Assignment.opens_at) <= bindparam("now"),
)
_NAMED = select(NamedMistake.message, NamedMistake.code).where(
    NamedMistake.course_id == bindparam("course"),
    NamedMistake.exercise_id == bindparam("exercise"),
    col(NamedMistake.code).is_not(None),
)


@dataclass(frozen=True)
class Assigned:
    rules: ScoringRules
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
    assigned = []
    for row in session.connection().execute(_ASSIGNED, {"user": user_id, "exercise": exercise_id, "now": now()}).all():
        course_id, course_title, title, *flags = row[RULE_COLUMNS:]
        is_open = dict(zip(FEATURES, flags, strict=True))
        assigned.append(Assigned(ScoringRules.of(*row[:RULE_COLUMNS]), course_id, course_title, title, is_open))
    return Policy(assigned, named_mistakes(session, {each.course_id for each in assigned}, exercise_id))


def named_mistakes(session: Session, course_ids: set[int], exercise_id: str) -> tuple[tuple[str, str], ...]:
    found = (session.connection().execute(_NAMED, {"course": each, "exercise": exercise_id}) for each in course_ids)
    return tuple(sorted((message, code) for rows in found for message, code in rows))


def assigned_ids(session: Session, user_id: str, *, teaching: bool) -> set[str]:
    """All the exercises of the courses that the user teaches, or those that have opened in the ones they learn in."""
    query = select(Item.exercise_id).select_from(Member).join(Assignment, col(Assignment.course_id) == Member.course_id)
    query = query.join(Item).where(Member.user_id == user_id, col(Member.is_active), Member.teaches == teaching)
    return set(session.exec(query if teaching else query.where(Assignment.opens_at <= now())))


def attempts_left(session: Session, policy: Policy, user_id: str, exercise_id: str, at: datetime) -> int | None:
    """The most that any assignment still has. None is no limit, as it is once no work can earn anything."""
    live = [each.rules for each in policy.assigned if each.rules.credit(at) > 0]
    if not live or any(rules.attempt_limit is None for rules in live):
        return None
    theirs = select(Submission.id, Submission.created_at, Result.status, USES_NO_ATTEMPT).outerjoin(Result)
    theirs = theirs.where(Submission.user_id == user_id, Submission.exercise_id == exercise_id)
    attempts = [Attempt(*row) for row in session.exec(theirs)]
    return max((rules.attempt_limit or 0) - rules.used(attempts) for rules in live)


def spend_attempt(session: Session, policy: Policy, user_id: str, exercise_id: str, at: datetime) -> None:
    """Call it in the transaction that stores the submission, so that two sent at once cannot share an attempt."""
    if attempts_left(session, policy, user_id, exercise_id, at) == 0:
        raise Refusal(409, "You have used all your attempts at this exercise. You can still run the examples.")
