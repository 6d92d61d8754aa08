"""What a submission would count for. The workspace shows it, and the ledger charges attempts by it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.courses.scoring import work
from app.courses.scoring.assigned import Assigned
from app.courses.scoring.rules import AttemptFacts, Ruling, ScoringRules
from app.storage.columns import now
from app.submissions.tables import Result, Submission

_WHY_UNCOUNTED: dict[Ruling, str] = {
    "before_opening": "You solved it before this assignment opened, so that does not count.",
    "after_closing": "You solved it after this assignment closed, so that was practice.",
    "over_limit": "You solved it after your attempts here ran out, so that does not count.",
}
_WHY_UNRECORDED = "You solved it as a guest or before you joined this course as a learner, so that does not count."
_SOLVED = (
    select(Submission.exercise_id)
    .join(Result)
    .where(Submission.user_id == bindparam("user"), col(Submission.exercise_id).in_(bindparam("exercises")))
    .where(Result.status == "accepted")
    .distinct()
)


@dataclass(frozen=True)
class Prospect:
    """What a submission sent now would count for, in one assignment that holds the exercise."""

    assigned: Assigned
    # The share of its score that a submission keeps. At 0 the assignment has closed.
    credit: float
    # None is no limit.
    attempts_left: int | None
    # Why an exercise that they have solved earns nothing here.
    note: str | None = None


def of(session: Session, assigned: list[Assigned], exercise_id: str, at: datetime) -> list[Prospect]:
    """What a submission received at this time would count for in each assignment."""
    limited = {each.member_id for each in assigned if each.rules.attempt_limit}
    attempts = work.attempts_by_member(session, limited, [exercise_id]) if limited else {}
    return [_prospect(each, attempts.get((each.member_id, exercise_id), []), at) for each in assigned]


def with_notes(session: Session, user_id: str, assigned: list[Assigned], exercise_id: str) -> list[Prospect]:
    """The prospects of a submission sent now, each saying why an earlier solution earns nothing there."""
    attempts = work.attempts_by_member(session, {each.member_id for each in assigned}, [exercise_id])
    theirs = [(each, attempts[each.member_id, exercise_id]) for each in assigned]
    notes = [why_uncounted(each.rules, made) for each, made in theirs]
    is_noted = any(notes) and solved_among(session, user_id, [exercise_id])
    return [
        _prospect(each, made, now(), note if is_noted else None)
        for (each, made), note in zip(theirs, notes, strict=True)
    ]


def _prospect(assigned: Assigned, attempts: list[AttemptFacts], at: datetime, note: str | None = None) -> Prospect:
    return Prospect(assigned, assigned.rules.credit(at), assigned.rules.attempts_left(attempts), note)


def solved_among(session: Session, user_id: str | None, exercise_ids: Collection[str]) -> set[str]:
    """The exercises, of those given, that the user has solved, whether or not any course counts that."""
    return set(session.connection().scalars(_SOLVED, {"user": user_id, "exercises": list(exercise_ids)}))


def why_uncounted(rules: ScoringRules, attempts: list[AttemptFacts]) -> str | None:
    """For a solved exercise: why that earns nothing in an assignment, or None if it does count."""
    rulings = [ruling for attempt, ruling in rules.rule_on(attempts) if attempt.status == "accepted"]
    if "counts" in rulings:
        return None
    return _WHY_UNCOUNTED[rulings[-1]] if rulings else _WHY_UNRECORDED
