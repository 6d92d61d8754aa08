"""What a class finds hard."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, and_, case, col, distinct, func, select

from app.courses.people import members
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.insight import NamedMistake
from app.courses.tables.people import Member
from app.courses.tables.standings import Behaviour, Standing
from app.practice.tables import Unlock
from app.storage.columns import now
from app.submissions.tables import Result, Submission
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
    learning = members.active(assignment.course_id, teaching=False)
    learners = session.exec(select(func.count()).select_from(Member).where(*learning)).one()
    on_item = (
        select(Standing.attempts, Standing.is_solved, func.count())
        .join(Member)
        .where(*learning, *_of_item(Standing, item))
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


def groups(session: Session, assignment: Assignment, item: Item) -> list[Group]:
    """Wrong submissions by behaviour, the most widespread first."""
    named = select(NamedMistake).where(
        NamedMistake.course_id == assignment.course_id, NamedMistake.exercise_id == item.exercise_id
    )
    messages = {each.becomes: each.message for each in session.exec(named)}
    # Work graded before a group was named, and work graded since, is one group.
    renamed = named.subquery()
    kind = func.coalesce(renamed.c.becomes, Behaviour.behaviour)
    learners = func.count(distinct(col(Behaviour.member_id)))
    unsolved = func.count(distinct(case((~col(Standing.is_solved), Behaviour.member_id))))
    query = (
        select(kind, learners, unsolved, func.max(Behaviour.submission_id))
        .select_from(Behaviour)
        .join(Member)
        .join(Standing, and_(*_of_item(Standing, item), Standing.member_id == Behaviour.member_id))
        .outerjoin(renamed, renamed.c.behaviour == Behaviour.behaviour)
        .where(*_of_item(Behaviour, item), col(Member.is_active))
    )
    found = []
    for behaviour, many, left, sample_id in session.exec(
        query.group_by(kind).order_by(learners.desc(), kind).limit(MOST_GROUPS)
    ).all():
        sample = session.get_one(Submission, sample_id)
        report = Report.model_validate_json(session.get_one(Result, sample_id).report)
        found.append(Group(behaviour, many, left, sample, report, messages.get(behaviour)))
    return found


def _of_item(table: type[Standing | Behaviour], item: Item) -> list[bool]:
    return [table.assignment_id == item.assignment_id, table.exercise_id == item.exercise_id]
