"""Reads learners' work on assignments from the ledger."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Select, and_, bindparam, select
from sqlmodel import Session, col

from app.courses.scoring import hand_marks, reveal, slip_days
from app.courses.scoring.earning import Work as Work
from app.courses.scoring.enrolments import RULE_COLUMNS, by_assignment, with_rules
from app.courses.scoring.rules import AttemptFacts, HandedIn, ScoringRules
from app.courses.tables.assignments import Assignment, Item, Override
from app.courses.tables.attempts import Attempt
from app.courses.tables.challenges import HeldOut
from app.courses.tables.people import Member
from app.courses.tables.regrades import Rerun
from app.storage.columns import now
from app.submissions.tables import RECEIVED, Result, is_withheld

# The most members to ask for in one call, which keeps it within what a statement may list.
MOST_MEMBERS = 500


class Verdict(NamedTuple):
    """What the ledger keeps of a report."""

    status: str
    score: float
    by_hand: list[HandedIn] | None = None
    held_out: HeldOut | None = None


# New verdicts, as from a regrade, by submission id.
Verdicts = dict[int | None, Verdict]

_IS_THEIRS = col(Attempt.member_id).in_(bindparam("members"))
_FACTS: list[Any] = [getattr(Attempt, name, None) or getattr(Result, name) for name in AttemptFacts._fields[:-1]]
_ATTEMPTS = (
    select(col(Attempt.member_id), col(Attempt.exercise_id), *_FACTS)
    .outerjoin(Result, col(Result.submission_id) == Attempt.submission_id)
    .order_by(col(Attempt.member_id), col(Attempt.exercise_id), col(Attempt.id))
)
_AT_SEVERAL = _ATTEMPTS.where(_IS_THEIRS, col(Attempt.exercise_id).in_(bindparam("exercises")))
# A verdict concerns one member and one exercise, and a statement with a list in it is put together anew each time.
_AT_ONE = _ATTEMPTS.where(
    col(Attempt.member_id) == bindparam("member"), col(Attempt.exercise_id) == bindparam("exercise")
)
_WITHHELD = select(col(Attempt.submission_id)).where(_IS_THEIRS, is_withheld(Attempt.submission_id))
_UNTOLD: dict[str, Any] = Verdict(RECEIVED, 0.0)._asdict() | {"signature": None}
_RULES = by_assignment(Member.id).where(col(Member.id).in_(bindparam("members")))
_RULES_IN_ONE = _RULES.where(col(Assignment.id) == bindparam("assignment"))


class Reading(NamedTuple):
    """Which verdicts to read the ledger with. Staff see those that are stored."""

    # These take the place of the stored ones.
    verdicts: Verdicts
    # A withheld attempt is then only received, and a challenge has no private result until its assignment has closed.
    # All that a learner is shown must be worked out this way.
    for_learner: bool = False


AS_STORED, FOR_LEARNER = Reading({}), Reading({}, for_learner=True)


def batches(member_ids: Sequence[int]) -> Iterator[Sequence[int]]:
    return (member_ids[first : first + MOST_MEMBERS] for first in range(0, len(member_ids), MOST_MEMBERS))


def load(
    session: Session, member_ids: Collection[int], reading: Reading = AS_STORED, /, **scope: int | str
) -> list[Work]:
    """Loads members' work wherever there is an attempt or an override; or only for an assignment or an exercise."""
    found = _uncovered(session, member_ids, reading, scope)
    late = {each.member_id for each in found if each.may_use_slip_days}
    if not late:
        return found
    theirs: dict[int, list[Work]] = defaultdict(list)
    for each in _uncovered(session, late, reading, {}) if scope else found:
        theirs[each.member_id].append(each)
    covered = {each.key: each for member_id in late for each in slip_days.covered(theirs[member_id])}
    return [covered.get(each.key, each) for each in found]


def regraded(
    session: Session, member_ids: Collection[int], exercise_id: str, verdicts: Verdicts
) -> Iterator[tuple[Work, Work]]:
    """The work that new verdicts for an exercise bear on, before and after. Slip days can carry that to any other."""
    before = load(session, member_ids, exercise_id=exercise_id)
    after = load(session, member_ids, Reading(verdicts), exercise_id=exercise_id)
    if late := {each.member_id for each in before if each.may_use_slip_days}:
        before, after = before + load(session, late), after + load(session, late, Reading(verdicts))
    earlier, later = ({each.key: each for each in works} for works in (before, after))
    return ((each, later.get(key, each)) for key, each in earlier.items())


def rules_for(
    session: Session, member_ids: Collection[int], assignment_id: int | None = None
) -> dict[tuple[int, int], ScoringRules]:
    """Members' own rules, by member id and assignment id: in every assignment of theirs, or in one."""
    wanted = {"members": list(member_ids), "assignment": assignment_id}
    rows: Any = session.connection().execute(_RULES_IN_ONE if assignment_id else _RULES, wanted)
    return {(row[RULE_COLUMNS], row[0]): ScoringRules.of(*row[:RULE_COLUMNS]) for row in rows}


def rules_in(session: Session, assignment_id: int, member_ids: Sequence[int]) -> dict[int, ScoringRules]:
    """Any number of members' own rules in one assignment, by member id."""
    found = (rules_for(session, some, assignment_id) for some in batches(member_ids))
    return {member_id: rules for some in found for (member_id, _), rules in some.items()}


def rerun_verdicts(session: Session, member_ids: Collection[int], regrade_id: int, exercise_id: str) -> Verdicts:
    """What a regrade has found for their attempts and not yet stored. One that failed keeps its old verdict."""
    theirs = select(col(Attempt.submission_id)).where(_IS_THEIRS, col(Attempt.exercise_id) == exercise_id)
    query = select(col(Rerun.submission_id), col(Rerun.status), col(Rerun.score), col(Rerun.by_hand))
    query = query.add_columns(col(Rerun.held_out))
    query = query.where(col(Rerun.regrade_id) == regrade_id, col(Rerun.submission_id).in_(theirs))
    rows: Any = session.connection().execute(query, {"members": list(member_ids)})
    return {
        submission_id: Verdict(status, score, by_hand and [HandedIn(*each) for each in by_hand], held_out)
        for submission_id, status, score, by_hand, held_out in rows
        if status != "grader_error"
    }


def _uncovered(
    session: Session, member_ids: Collection[int], reading: Reading, scope: dict[str, int | str]
) -> list[Work]:
    """Members' work, before any slip day is spent on it."""
    wanted = {"members": list(member_ids), "member": min(member_ids, default=None), **scope}
    items = session.connection().execute(_items(frozenset(scope), is_for_one=len(member_ids) == 1), wanted).all()
    attempts = attempts_of(session, member_ids, {row[RULE_COLUMNS + 1] for row in items}, reading) if items else {}
    found = []
    for row in items:
        member_id, exercise_id, override = row[RULE_COLUMNS:]
        theirs = attempts.get((member_id, exercise_id), [])
        if theirs or override is not None:
            rules = ScoringRules.of(*row[:RULE_COLUMNS])
            found.append(Work(member_id, exercise_id, rules, theirs, override))
    return _without_private(session, found) if reading.for_learner else found


def _without_private(session: Session, works: list[Work]) -> list[Work]:
    """The work, with each challenge's private side left out until its learner may know it."""
    if not (challenged := [each for each in works if any(attempt.held_out for attempt in each.attempts)]):
        return works
    member_ids, exercise_ids = {each.member_id for each in challenged}, {each.exercise_id for each in challenged}
    others, hidden = reveal.assignments_with(session, member_ids, exercise_ids), {}
    for each in challenged:
        reveals_at = reveal.time_of(each.rules, others[each.member_id, each.exercise_id])
        if reveals_at is None or now() <= reveals_at:
            public = [one._replace(held_out=one.held_out and one.held_out.without_private()) for one in each.attempts]
            hidden[each.key] = replace(each, attempts=public, reveals_at=reveals_at)
    return [hidden.get(each.key, each) for each in works]


def attempts_of(
    session: Session, member_ids: Collection[int], exercise_ids: Collection[str], reading: Reading
) -> hand_marks.Attempts:
    """Loads attempts with their marks, whether or not any assignment counts them."""
    wanted = {"members": list(member_ids), "exercises": list(exercise_ids)}
    one = {"member": min(member_ids), "exercise": min(exercise_ids)}
    query = _AT_ONE if len(member_ids) == len(exercise_ids) == 1 else _AT_SEVERAL
    rows: Any = session.connection().execute(query, wanted | one).all()
    # Read after the attempts, so that none of those can have been withheld since.
    withheld = set(session.connection().scalars(_WITHHELD, wanted)) if reading.for_learner and rows else set()
    found: hand_marks.Attempts = defaultdict(list)
    for member_id, exercise_id, *facts in rows:
        attempt = AttemptFacts(*facts)
        if new := reading.verdicts.get(attempt.submission_id):
            attempt = attempt._replace(**new._asdict(), signature=None)
        found[member_id, exercise_id].append(attempt)
    found |= hand_marks.with_marks(session, found, withheld)
    for theirs in found.values() if withheld else ():
        theirs[:] = [each._replace(**_UNTOLD) if each.submission_id in withheld else each for each in theirs]
    return found


@cache
def _items(names: frozenset[str], *, is_for_one: bool) -> Select[Any]:
    """The query for members' items and rules. It runs with every verdict, so each shape of it is built once."""
    # An override outlives its exercise's place in the assignment, and holds again if that is put back.
    is_overridden = and_(
        col(Override.assignment_id) == Assignment.id,
        col(Override.member_id) == Member.id,
        col(Override.exercise_id) == Item.exercise_id,
    )
    query = with_rules(Member.id, Item.exercise_id, Override.score).outerjoin(Override, is_overridden)
    within = (getattr(Item, name) == bindparam(name) for name in names)
    is_theirs = col(Member.id) == bindparam("member") if is_for_one else col(Member.id).in_(bindparam("members"))
    return query.where(is_theirs, *within)
