"""What a class finds hard."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, and_, case, col, func, select

from app.courses import people
from app.courses.tables import Assignment, Behaviour, Item, Member, NamedMistake, Standing
from app.practice.tables import Result, Submission, Unlock
from app.storage.columns import now
from graders.report import Report

STUCK_ATTEMPTS = 3
STUCK_WITHIN = timedelta(hours=24)
MOST_STUCK = 25
MOST_GROUPS = 20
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


@dataclass(frozen=True)
class Group:
    behaviour: str
    learners: int
    unsolved: int
    sample: Submission
    report: Report
    # An instructor's message, where they have given one since these were graded.
    message: str | None


def tallies(session: Session, assignment: Assignment, item: Item, hint_count: int) -> Tallies:
    learning = people.active(assignment.course_id, teaching=False)
    learners = session.exec(select(func.count()).select_from(Member).where(*learning)).one()
    on_item = (
        select(Standing.attempts, Standing.is_solved, func.count())
        .join(Member)
        .where(*learning, *_of_item(Standing, item))
    )
    attempts: Counter[int] = Counter()
    solved = 0
    for count, is_solved, many in session.exec(
        on_item.where(Standing.attempts > 0).group_by(col(Standing.attempts), col(Standing.is_solved))
    ):
        attempts[min(count, _MOST_ATTEMPTS)] += many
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
    query = select(Member, Standing).join(Standing).where(*people.active(assignment.course_id, teaching=False))
    query = query.where(
        Standing.assignment_id == assignment.id, ~col(Standing.is_solved), Standing.attempts >= STUCK_ATTEMPTS
    )
    query = query.where(col(Standing.last_at) > now() - STUCK_WITHIN)
    return list(session.exec(query.order_by(col(Standing.attempts).desc(), Member.email).limit(MOST_STUCK)))


def groups(session: Session, assignment: Assignment, item: Item) -> list[Group]:
    """Wrong submissions by behaviour, the most widespread first."""
    theirs = and_(*_of_item(Standing, item), Standing.member_id == Behaviour.member_id)
    unsolved = func.sum(case((col(Standing.is_solved), 0), else_=1))
    query = (
        select(Behaviour.behaviour, func.count(), unsolved, func.max(Behaviour.submission_id))
        .join(Member)
        .join(Standing, theirs)
    )
    query = query.where(*_of_item(Behaviour, item), col(Member.is_active)).group_by(Behaviour.behaviour)
    found = []
    for behaviour, learners, left, sample_id in session.exec(
        query.order_by(func.count().desc(), Behaviour.behaviour).limit(MOST_GROUPS)
    ).all():
        report = Report.model_validate_json(session.get_one(Result, sample_id).report)
        named = session.get(NamedMistake, (assignment.course_id, item.exercise_id, behaviour))
        found.append(
            Group(
                behaviour,
                learners,
                left,
                session.get_one(Submission, sample_id),
                report,
                named.message if named else None,
            )
        )
    return found


def _of_item(table: type[Standing | Behaviour], item: Item) -> list[bool]:
    return [table.assignment_id == item.assignment_id, table.exercise_id == item.exercise_id]
