"""Reads learners' work on assignments from the ledger, and works out what it earns."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, cached_property
from typing import Any, NamedTuple, Self

from sqlalchemy import Select, and_, bindparam, select
from sqlmodel import Session, col

from app.courses.scoring.enrolments import RULE_COLUMNS, with_rules
from app.courses.scoring.rules import AttemptFacts, Ruling, ScoringRules
from app.courses.tables.assignments import Assignment, Item, Override
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Member
from app.courses.tables.regrades import Rerun
from app.submissions.tables import Result

# The most members to ask for in one call, which keeps it within what a statement may list.
MOST_MEMBERS = 500
# New statuses and scores from a regrade, by submission id.
Verdicts = dict[int | None, tuple[str, float]]

_IS_THEIRS = col(Attempt.member_id).in_(bindparam("members"))
_FACTS: list[Any] = [getattr(Attempt, name, None) or getattr(Result, name) for name in AttemptFacts._fields]
_ATTEMPTS = (
    select(col(Attempt.member_id), col(Attempt.exercise_id), *_FACTS)
    .outerjoin(Result, col(Result.submission_id) == Attempt.submission_id)
    .where(_IS_THEIRS, col(Attempt.exercise_id).in_(bindparam("exercises")))
    .order_by(col(Attempt.member_id), col(Attempt.exercise_id), col(Attempt.id))
)


class StandingFacts(NamedTuple):
    """What a Standing row stores."""

    member_id: int
    assignment_id: int
    exercise_id: str
    score: float
    attempts: int
    is_solved: bool
    is_late: bool
    is_overridden: bool
    best_id: int | None
    last_at: datetime | None
    is_better_after_closing: bool


@dataclass(frozen=True)
class Work:
    """One member's attempts at one exercise of one assignment."""

    member_id: int
    exercise_id: str
    rules: ScoringRules
    attempts: list[AttemptFacts]
    override: float | None

    @cached_property
    def rulings(self) -> list[tuple[AttemptFacts, Ruling]]:
        """Whether each attempt since the assignment opened counts, or why not."""
        return [each for each in self.rules.rule_on(self.attempts) if each[1] != "before_opening"]

    @cached_property
    def summary(self) -> StandingFacts:
        rules = self.rules
        graded = [attempt for attempt, ruling in self.rulings if ruling == "counts" and attempt.status]
        practice = [attempt for attempt, ruling in self.rulings if ruling == "after_closing"]
        best = max(graded, key=rules.earned, default=None)
        earned = rules.earned(best) if best else 0.0
        return StandingFacts(
            self.member_id,
            rules.assignment_id,
            self.exercise_id,
            score=earned if self.override is None else self.override,
            attempts=sum(map(rules.is_charged, graded)),
            is_solved=any(attempt.status == "accepted" for attempt in graded),
            is_late=bool(best and rules.due and best.received_at > rules.due),
            is_overridden=self.override is not None,
            best_id=best.id if best else None,
            last_at=graded[-1].received_at if graded else None,
            is_better_after_closing=any(best is None or attempt.score > best.score for attempt in practice),
        )

    def signatures(self) -> dict[str, int | None]:
        """The latest submission for each way of being wrong."""
        return {attempt.signature: attempt.submission_id for attempt, _ in self.rulings if attempt.signature}

    def regraded(self, verdicts: Verdicts) -> Self:
        """This work as it will be once these verdicts are stored."""
        attempts = [
            each._replace(status=new[0], score=new[1]) if (new := verdicts.get(each.submission_id)) else each
            for each in self.attempts
        ]
        return replace(self, attempts=attempts)


def load(session: Session, member_ids: Collection[int], **scope: int | str) -> list[Work]:
    """Loads members' work wherever there is an attempt or an override; or only for an assignment or an exercise."""
    items = session.connection().execute(_items(frozenset(scope)), {"members": list(member_ids), **scope}).all()
    attempts = attempts_by_member(session, member_ids, {row[RULE_COLUMNS + 1] for row in items}) if items else {}
    found = []
    for row in items:
        member_id, exercise_id, override = row[RULE_COLUMNS:]
        theirs = attempts.get((member_id, exercise_id), [])
        if theirs or override is not None:
            found.append(Work(member_id, exercise_id, ScoringRules.of(*row[:RULE_COLUMNS]), theirs, override))
    return found


def attempts_by_member(
    session: Session, member_ids: Collection[int], exercise_ids: Collection[str]
) -> dict[tuple[int, str], list[AttemptFacts]]:
    """Loads attempts, by member id and exercise id, in the ledger's order."""
    found = defaultdict(list)
    wanted = {"members": list(member_ids), "exercises": list(exercise_ids)}
    for member_id, exercise_id, *facts in session.connection().execute(_ATTEMPTS, wanted):
        found[member_id, exercise_id].append(AttemptFacts(*facts))
    return found


def rerun_verdicts(session: Session, member_ids: Collection[int], regrade_id: int, exercise_id: str) -> Verdicts:
    """What a regrade has found for their attempts and not yet stored. One that failed keeps its old verdict."""
    theirs = select(col(Attempt.submission_id)).where(_IS_THEIRS, col(Attempt.exercise_id) == exercise_id)
    query = select(col(Rerun.submission_id), col(Rerun.status), col(Rerun.score))
    query = query.where(col(Rerun.regrade_id) == regrade_id, col(Rerun.submission_id).in_(theirs))
    rows: Any = session.connection().execute(query, {"members": list(member_ids)})
    return {submission_id: (status, score) for submission_id, status, score in rows if status != "grader_error"}


@cache
def _items(names: frozenset[str]) -> Select[Any]:
    """The query for members' items and rules. It runs with every verdict, so each shape of it is built once."""
    # An override outlives its exercise's place in the assignment, and holds again if that is put back.
    is_overridden = and_(
        col(Override.assignment_id) == Assignment.id,
        col(Override.member_id) == Member.id,
        col(Override.exercise_id) == Item.exercise_id,
    )
    query = with_rules(Member.id, Item.exercise_id, Override.score).outerjoin(Override, is_overridden)
    within = (getattr(Item, name) == bindparam(name) for name in names)
    return query.where(col(Member.id).in_(bindparam("members")), *within)
