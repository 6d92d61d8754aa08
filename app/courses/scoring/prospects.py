"""What a submission would count for. The workspace shows it, and the ledger charges attempts by it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.courses.scoring import slip_days, work
from app.courses.scoring.assigned import Assigned
from app.courses.scoring.rules import AttemptFacts, Ruling, ScoringRules
from app.storage.columns import now
from app.submissions.tables import OWNERS_RESULT, Result, Submission

_WHY_UNCOUNTED: dict[Ruling, str] = {
    "before_opening": "You solved it before this assignment opened, so that does not count.",
    "after_closing": "You solved it after this assignment closed, so that was practice.",
    "over_limit": "You solved it after your attempts here ran out, so that does not count.",
}
_WHY_UNRECORDED = "You solved it as a guest or before you joined this course as a learner, so that does not count."
_WHY_REPLACED = "You solved it, but a later submission took its place."
_SOLVED = (
    select(Submission.exercise_id)
    .join(Result, OWNERS_RESULT)
    .where(Submission.user_id == bindparam("user"), col(Submission.exercise_id).in_(bindparam("exercises")))
    .where(Result.status == "accepted")
    .distinct()
)


@dataclass(frozen=True)
class Lateness:
    """What lateness costs work that is sent to an assignment at some time."""

    # The share of its score that it keeps. At 0 the assignment has closed.
    credit: float
    # The slip days that it would take, beyond those that the assignment has had.
    slip_days: int
    # Those that the assignment can still take.
    slip_days_left: int


@dataclass(frozen=True)
class Prospect:
    """What a submission sent now would count for, in one assignment that holds the exercise."""

    assigned: Assigned
    lateness: Lateness
    # None is no limit.
    attempts_left: int | None
    # Why an exercise that they have solved earns nothing here.
    note: str | None = None


def lateness(rules: ScoringRules, spent: Counter[int], at: datetime) -> Lateness:
    """The cost of lateness at this time, given the slip days that each of their assignments has taken."""
    available, taken = slip_days.available(rules, spent), spent[rules.assignment_id]
    days = rules.slip_days_for(at, available)
    credit = 0 if rules.terms.archived_at else rules.credit(at, days)
    return Lateness(credit, max(days - taken, 0), available - taken)


def of(session: Session, assigned: list[Assigned], exercise_id: str, at: datetime) -> list[Prospect]:
    """What a submission received at this time would be charged to. It reads no more than that needs."""
    late = {each.member_id for each in assigned if each.rules.slip_limit and each.rules.days_late(at)}
    limited = {each.member_id for each in assigned if each.rules.attempt_limit}
    works = _load(session, late, limited, exercise_id)
    return [_prospect(each, works, exercise_id, at) for each in assigned]


def with_notes(session: Session, user_id: str, assigned: list[Assigned], exercise_id: str) -> list[Prospect]:
    """The prospects of a submission sent now, each saying why an earlier solution earns nothing there."""
    banked = {each.member_id for each in assigned if each.rules.slip_limit}
    works = _load(session, banked, {each.member_id for each in assigned}, exercise_id)
    found = [_prospect(each, works, exercise_id, now()) for each in assigned]
    notes = [why_uncounted(each.rules, _attempts(each, works, exercise_id)) for each in assigned]
    if any(notes) and solved_among(session, user_id, [exercise_id]):
        return [replace(each, note=note) for each, note in zip(found, notes, strict=True)]
    return found


def solved_among(session: Session, user_id: str | None, exercise_ids: Collection[str]) -> set[str]:
    """The exercises, of those given, that the user knows that they have solved, whether or not a course counts that."""
    return set(session.connection().scalars(_SOLVED, {"user": user_id, "exercises": list(exercise_ids)}))


def why_uncounted(rules: ScoringRules, attempts: list[AttemptFacts]) -> str | None:
    """For a solved exercise: why that earns nothing in an assignment, or None if it does count."""
    ruled = rules.rule_on(attempts)
    counted = [attempt for attempt, ruling in ruled if ruling == "counts"]
    if rules.is_withheld and counted:
        return None
    rulings = [ruling for attempt, ruling in ruled if attempt.status == "accepted"]
    if "counts" in rulings:
        return None if any(each.status == "accepted" for each in rules.contenders(counted)) else _WHY_REPLACED
    return _WHY_UNCOUNTED[rulings[-1]] if rulings else _WHY_UNRECORDED


def _load(session: Session, in_full: set[int], for_exercise: set[int], exercise_id: str) -> list[work.Work]:
    """All the work of some members, which their slip days follow from, and one exercise's of others."""
    works = work.load(session, in_full, work.FOR_LEARNER) if in_full else []
    if others := for_exercise - in_full:
        works += work.load(session, others, work.FOR_LEARNER, exercise_id=exercise_id)
    return works


def _attempts(assigned: Assigned, works: list[work.Work], exercise_id: str) -> list[AttemptFacts]:
    key = (assigned.member_id, assigned.rules.assignment_id, exercise_id)
    return next((each.attempts for each in works if each.key == key), [])


def _prospect(assigned: Assigned, works: list[work.Work], exercise_id: str, at: datetime) -> Prospect:
    spent = slip_days.spent_on(each for each in works if each.member_id == assigned.member_id)
    attempts_left = assigned.rules.attempts_left(_attempts(assigned, works, exercise_id))
    return Prospect(assigned, lateness(assigned.rules, spent, at), attempts_left)
