"""How a class is doing on an assignment: solve rates, attempts, hints, and who is stuck."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlmodel import Session, col, func, select

from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.people import Member
from app.courses.tables.standings import Standing
from app.practice import faults
from app.practice.tables import Unlock
from app.storage.columns import now
from app.submissions.tables import Submission

STUCK_ATTEMPTS = 3
STUCK_WITHIN = timedelta(hours=24)
MOST_STUCK = 25
_MOST_ATTEMPTS = _MOST_HINTS = 8


@dataclass(frozen=True)
class Tallies:
    item: Item
    learners: int
    tried: int
    solved: int
    # How many learners made each number of attempts, and took each number of hints.
    attempts: dict[str, int]
    hints: dict[str, int]


def tallies(session: Session, learning: list[Any], item: Item, hint_count: int) -> Tallies:
    """How the learners whom these conditions on Member select are doing on an item."""
    learners = session.exec(select(func.count()).select_from(Member).where(*learning)).one()
    on_item = (
        select(Standing.attempts, Standing.is_solved, func.count())
        .join(Member)
        .where(*learning, Standing.assignment_id == item.assignment_id, Standing.exercise_id == item.exercise_id)
    )
    attempts: Counter[int] = Counter()
    solved = 0
    for count, is_solved, many in session.exec(
        on_item.where(col(Standing.best_id).is_not(None)).group_by(col(Standing.attempts), col(Standing.is_solved))
    ):
        attempts[min(count or 1, _MOST_ATTEMPTS)] += many
        solved += many * is_solved
    # Slips have no limit, so the last column takes all who are past the others.
    most = max(hint_count + 1, _MOST_HINTS)
    hints = Counter(min(count, most) for count in _hints_by_user(session, learning, item).values())
    hints[0] = learners - hints.total()
    return Tallies(
        item,
        learners,
        attempts.total(),
        solved,
        {f"{count}{'+' * (count == _MOST_ATTEMPTS)}": attempts[count] for count in range(1, _MOST_ATTEMPTS + 1)},
        {f"{count}{'+' * (count == most)}": hints[count] for count in range(max(hint_count, *hints) + 1)},
    )


def _hints_by_user(session: Session, learning: list[Any], item: Item) -> Counter[str]:
    """The author's hints and the kinds of slip that each learner has opened, leaving out those with none."""
    learners = select(Member.user_id).where(*learning)
    taken = select(Unlock.user_id, Unlock.hints).where(col(Unlock.user_id).in_(learners))
    hints = Counter(dict(session.exec(taken.where(Unlock.exercise_id == item.exercise_id)).all()))
    theirs = (col(Submission.user_id).in_(learners), col(Submission.exercise_id) == item.exercise_id)
    return hints + faults.slips_opened(session, Submission.user_id, *theirs)


def stuck(session: Session, learning: list[Any], assignment: Assignment) -> list[tuple[Member, Standing]]:
    """Those with several recent tries at something and no success, the most tries first."""
    query = select(Member, Standing).join(Standing).where(*learning)
    query = query.where(
        Standing.assignment_id == assignment.id, ~col(Standing.is_solved), Standing.attempts >= STUCK_ATTEMPTS
    )
    query = query.where(col(Standing.last_at) > now() - STUCK_WITHIN)
    return list(session.exec(query.order_by(col(Standing.attempts).desc(), Member.email).limit(MOST_STUCK)))
