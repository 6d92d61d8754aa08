"""Reads grades: the gradebook's table, and one learner's sheet."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic import BaseModel
from sqlmodel import Session, and_, case, col, func, select

from app.courses.assignments import editing
from app.courses.scoring.rules import ScoringRules
from app.courses.tables.assignments import Assignment, Extension, Item, Override
from app.courses.tables.people import Course, Member
from app.courses.tables.standings import Standing
from app.library.library import Library
from app.storage.columns import now

_MOST_LISTED = 500


@dataclass(frozen=True)
class Cell:
    points: float = 0
    is_late: bool = False
    is_overridden: bool = False


@dataclass(frozen=True)
class Gradebook:
    assignments: list[Assignment]
    members: list[Member]
    # By assignment id.
    possible: dict[int, float]
    # By member id and assignment id. There is none where there is neither work nor an override.
    cells: dict[tuple[int, int], Cell]
    extended: set[tuple[int, int]]

    def percent(self, member: Member, assignment: Assignment) -> float:
        return round(100 * self.cells.get((member.id, assignment.id), Cell()).points / self.possible[assignment.id], 2)

    def is_past_due(self, member: Member, assignment: Assignment) -> bool:
        return bool(assignment.due_at and assignment.due_at < now()) and (member.id, assignment.id) not in self.extended


class ExerciseGrade(BaseModel):
    id: str
    title: str
    points: float
    earned: float
    attempts: int
    solved: bool
    late: bool
    # The instructor's comment, where they have overridden the score.
    override: str | None


class AssignmentGrade(BaseModel):
    id: int
    title: str
    opens: datetime
    due: datetime | None
    extended: bool
    late_penalty: float
    attempt_limit: int | None
    # Whether work sent now can still earn something.
    is_open: bool
    percent: float
    exercises: list[ExerciseGrade]


def gradebook(session: Session, course: Course, members: list[Member]) -> Gradebook:
    is_item = and_(Item.assignment_id == Standing.assignment_id, Item.exercise_id == Standing.exercise_id)
    flags = [func.max(case((col(each), 1), else_=0)) for each in (Standing.is_late, Standing.is_overridden)]
    query: Any = select(
        col(Standing.member_id), col(Standing.assignment_id), func.sum(Standing.score * Item.points), *flags
    )
    query = query.join(Item, is_item).where(col(Standing.best_id).is_not(None) | col(Standing.is_overridden))
    cells: dict[tuple[int, int], Cell] = {}
    for start in range(0, len(members), _MOST_LISTED):
        ids = [member.id for member in members[start : start + _MOST_LISTED]]
        rows = session.exec(
            query.where(col(Standing.member_id).in_(ids)).group_by(Standing.member_id, Standing.assignment_id)
        )
        cells |= {(member, assignment): Cell(*values) for member, assignment, *values in rows}
    items = editing.items_by_assignment(session, course.id)
    possible = {assignment_id: sum(item.points for item in each) for assignment_id, each in items.items()}
    return Gradebook(editing.listed(session, course.id), members, possible, cells, _extended(session, course))


def _extended(session: Session, course: Course) -> set[tuple[int, int]]:
    """The member id and assignment id of each extension that has not run out."""
    query = select(Extension.member_id, Extension.assignment_id).join(Assignment)
    running = session.exec(query.where(Assignment.course_id == course.id, col(Extension.due_at) >= now()))
    return {(member, assignment) for member, assignment in running}


def sheet(
    session: Session, library: Library, course: Course, member: Member, *, with_unopened: bool
) -> list[AssignmentGrade]:
    items = editing.items_by_assignment(session, course.id)
    extensions = {
        each.assignment_id: each for each in session.exec(select(Extension).where(Extension.member_id == member.id))
    }
    standings = {
        (each.assignment_id, each.exercise_id): each
        for each in session.exec(select(Standing).where(Standing.member_id == member.id))
    }
    comments = {
        (each.assignment_id, each.exercise_id): each.comment
        for each in session.exec(select(Override).where(Override.member_id == member.id))
    }

    def exercise_grade(item: Item) -> ExerciseGrade:
        standing = standings.get((item.assignment_id, item.exercise_id))
        return ExerciseGrade(
            id=item.exercise_id,
            title=library.title(item.exercise_id),
            points=item.points,
            earned=round(item.points * standing.score, 4) if standing else 0,
            attempts=standing.attempts if standing else 0,
            solved=bool(standing and standing.is_solved),
            late=bool(standing and standing.is_late),
            override=comments.get((item.assignment_id, item.exercise_id)),
        )

    def assignment_grade(assignment: Assignment) -> AssignmentGrade:
        extension = extensions.get(assignment.id) or Extension(assignment_id=assignment.id, member_id=member.id)
        own = (assignment.due_at, assignment.late_penalty, assignment.attempt_limit, course.timezone)
        rules = ScoringRules.of(assignment.opens_at, member.joined_at, *own, extension.due_at, extension.extra_attempts)
        exercises = list(map(exercise_grade, items[assignment.id]))
        return AssignmentGrade(
            id=assignment.id,
            title=assignment.title,
            opens=assignment.opens_at,
            due=rules.due,
            extended=rules.due != assignment.due_at,
            late_penalty=rules.late_penalty,
            attempt_limit=rules.attempt_limit,
            is_open=assignment.opens_at <= now() and rules.credit(now()) > 0,
            percent=round(100 * sum(each.earned for each in exercises) / sum(each.points for each in exercises), 2),
            exercises=exercises,
        )

    return [
        assignment_grade(each) for each in editing.listed(session, course.id) if with_unopened or each.opens_at <= now()
    ]
