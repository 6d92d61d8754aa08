"""How a class is doing on an assignment: solve rates, attempts, hints, and who is stuck."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, func, select

from app.courses.people import members
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.people import Member
from app.courses.tables.standings import Standing
from app.practice.tables import Unlock
from app.storage.columns import now

STUCK_ATTEMPTS = 3
STUCK_WITHIN = timedelta(hours=24)
MOST_STUCK = 25
_MOST_ATTEMPTS = 8


@dataclass(frozen=True)
class Tallies:
    item: Item
    learners: int
    tried: int
    solved: int
    # How many learners made each number of attempts, and took each number of hints.
    attempts: dict[str, int]
    hints: dict[str, int]


def tallies(session: Session, assignment: Assignment, item: Item, hint_count: int) -> Tallies:
    learning = members.active(assignment.course_id, teaching=False)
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
    taken = select(Unlock.hints, func.count()).select_from(Member).join(Unlock, col(Unlock.user_id) == Member.user_id)
    hints = dict(
        session.exec(
            taken.where(*learning, Unlock.exercise_id == item.exercise_id, Unlock.hints > 0).group_by(col(Unlock.hints))
        ).all()
    )
    hints[0] = learners - sum(hints.values())
    return Tallies(
        item,
        learners,
        attempts.total(),
        solved,
        {f"{count}{'+' * (count == _MOST_ATTEMPTS)}": attempts[count] for count in range(1, _MOST_ATTEMPTS + 1)},
        {str(count): hints.get(count, 0) for count in range(max(hint_count, *hints) + 1)},
    )


def stuck(session: Session, assignment: Assignment) -> list[tuple[Member, Standing]]:
    """Those with several recent tries at something and no success, the most tries first."""
    query = select(Member, Standing).join(Standing).where(*members.active(assignment.course_id, teaching=False))
    query = query.where(
        Standing.assignment_id == assignment.id, ~col(Standing.is_solved), Standing.attempts >= STUCK_ATTEMPTS
    )
    query = query.where(col(Standing.last_at) > now() - STUCK_WITHIN)
    return list(session.exec(query.order_by(col(Standing.attempts).desc(), Member.email).limit(MOST_STUCK)))
