"""Reads grades: the gradebook's table, and one learner's sheet. Neither is ever out of date."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import product
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import bindparam
from sqlmodel import Session, and_, case, col, func, select

from app.courses.assignments import editing
from app.courses.gradebook import ungraded
from app.courses.scoring import prospects, standings, work
from app.courses.scoring.enrolments import with_rules
from app.courses.scoring.rules import ScoringRules
from app.courses.scoring.work import StandingFacts
from app.courses.tables.assignments import Assignment, Extension, Item, Override
from app.courses.tables.people import Course, Member, can
from app.courses.tables.standings import Standing
from app.library.library import Library
from app.storage.columns import now

# Work that a cell's score leaves out.
Note = Literal["waiting", "grader error", "after closing"]
# A member id and an assignment id.
_Key = tuple[int, int]
_RULES = with_rules().where(col(Member.id) == bindparam("member")).distinct()
_HAS_SCORE = col(Standing.best_id).is_not(None) | col(Standing.is_overridden)
_FLAGS = (_HAS_SCORE, col(Standing.is_better_after_closing), col(Standing.is_late), col(Standing.is_overridden))
_KEY = (col(Standing.member_id), col(Standing.assignment_id))
_SUMS: list[Any] = [func.sum(Standing.score * Item.points), *(func.max(case((each, 1), else_=0)) for each in _FLAGS)]
_STORED_TOTALS = (
    select(*_KEY, *_SUMS)
    .join(Item, and_(Item.assignment_id == Standing.assignment_id, Item.exercise_id == Standing.exercise_id))
    .where(
        col(Standing.member_id).in_(bindparam("members")), col(Standing.assignment_id).not_in(bindparam("unsettled"))
    )
    .group_by(*_KEY)
)


class GradebookCell(NamedTuple):
    points: float = 0
    is_late: bool = False
    is_overridden: bool = False


@dataclass(frozen=True)
class Gradebook:
    assignments: list[Assignment]
    members: list[Member]
    # By assignment id.
    possible: dict[int, float]
    # There is none where there is neither work that counts nor an override.
    cells: dict[_Key, GradebookCell]
    notes: dict[_Key, list[Note]]
    extended: set[_Key]

    def row(self, member: Member) -> list[tuple[int, GradebookCell | None, float, Sequence[Note]]]:
        """For each assignment: its id, and the member's cell, per cent and notes."""
        keys = product([member.id], self._assignment_ids)
        return [(key[1], self.cells.get(key), self._percent_at(key), self.notes.get(key, ())) for key in keys]

    def percent(self, member: Member, assignment: Assignment) -> float:
        return self._percent_at((member.id, assignment.id))

    def is_past_due(self, member: Member, assignment: Assignment) -> bool:
        return bool(assignment.due_at and assignment.due_at < now()) and (member.id, assignment.id) not in self.extended

    @cached_property
    def _assignment_ids(self) -> list[int]:
        return [each.id for each in self.assignments]

    def _percent_at(self, key: _Key) -> float:
        cell = self.cells.get(key)
        return _percent(cell.points if cell else 0, self.possible[key[1]])


class ExerciseGrade(BaseModel):
    id: str
    title: str
    points: float
    earned: float
    attempts: int
    solved: bool
    late: bool
    override: str | None = Field(description="The instructor's comment, where they have overridden the score.")
    note: str | None = Field(description="Why the learner's solution does not count, if they have one that does not.")


class AssignmentGrade(BaseModel):
    id: int
    title: str
    opens: datetime
    due: datetime | None
    extended: bool
    late_penalty: float
    attempt_limit: int | None
    has_opened: bool
    is_open: bool = Field(description="Whether work sent now can still earn something.")
    percent: float
    exercises: list[ExerciseGrade]


def gradebook(session: Session, course: Course, members: list[Member]) -> Gradebook:
    assignments, items = editing.listed(session, course.id), editing.items_by_assignment(session, course.id)
    cells: dict[_Key, GradebookCell] = {}
    notes: dict[_Key, list[Note]] = defaultdict(list)
    # Read first, so that one which is graded meanwhile is in its note or in its score.
    for member_id, assignment_id, is_waiting in sorted(ungraded.cells(session, course.id)):
        notes[member_id, assignment_id].append("waiting" if is_waiting else "grader error")
    for member_id, assignment_id, points, has_score, is_after_closing, *flags in _totals(
        session, course, members, items
    ):
        if has_score:
            cells[member_id, assignment_id] = GradebookCell(points, *flags)
        if is_after_closing:
            notes[member_id, assignment_id].append("after closing")
    possible = {assignment_id: sum(item.points for item in each) for assignment_id, each in items.items()}
    assignments = [each for each in assignments if each.id in possible]
    return Gradebook(assignments, members, possible, cells, dict(notes), _extended(session, course))


def _totals(session: Session, course: Course, members: list[Member], items: dict[int, list[Item]]) -> Iterator[Any]:
    """Rows of a member id, an assignment id, the points earned, and whether any standing has each of `_FLAGS`."""
    unsettled = standings.unsettled(session, course.id)
    points = {(item.assignment_id, item.exercise_id): item.points for each in items.values() for item in each}
    for first in range(0, len(members), work.MOST_MEMBERS):
        ids = [member.id for member in members[first : first + work.MOST_MEMBERS]]
        stored = session.connection().execute(
            _STORED_TOTALS, {"members": ids, "unsettled": [*unsettled.assignment_ids]}
        )
        yield from stored.all()
        derived = defaultdict(list)
        for each in unsettled.summaries(session, ids):
            earned = each.score * points.get((each.assignment_id, each.exercise_id), 0)
            has_score = each.best_id is not None or each.is_overridden
            row = (earned, has_score, each.is_better_after_closing, each.is_late, each.is_overridden)
            derived[each.member_id, each.assignment_id].append(row)
        for cell, rows in derived.items():
            earnings, *columns = zip(*rows, strict=True)
            yield *cell, sum(earnings), *map(any, columns)


def _extended(session: Session, course: Course) -> set[_Key]:
    """The extensions that have not run out."""
    query = select(Extension.member_id, Extension.assignment_id).join(Assignment)
    running = session.exec(query.where(Assignment.course_id == course.id, col(Extension.due_at) >= now()))
    return {(member, assignment) for member, assignment in running}


def sheet(
    session: Session, library: Library, course: Course, member: Member, *, with_unopened: bool
) -> list[AssignmentGrade]:
    """How one member stands in each assignment."""
    assignments, items = editing.listed(session, course.id), editing.items_by_assignment(session, course.id)
    rows: Any = session.connection().execute(_RULES, {"member": member.id})
    rules = {row[0]: ScoringRules.of(*row) for row in rows}
    found = _standings(session, course, member) if can(member, "learn") else {}
    overrides = session.exec(select(Override).where(Override.member_id == member.id))
    comments = {(each.assignment_id, each.exercise_id): each.comment for each in overrides}
    unsolved = [item for each in items.values() for item in each if not getattr(found.get(_key(item)), "is_solved", 0)]
    notes = _why_uncounted(session, member, unsolved, rules) if can(member, "learn") else {}

    def earned(item: Item) -> float:
        standing = found.get(_key(item))
        return item.points * standing.score if standing else 0

    def exercise_grade(item: Item) -> ExerciseGrade:
        standing = found.get(_key(item))
        return ExerciseGrade(
            id=item.exercise_id,
            title=library.title(item.exercise_id),
            points=item.points,
            earned=round(earned(item), 4),
            attempts=standing.attempts if standing else 0,
            solved=bool(standing and standing.is_solved),
            late=bool(standing and standing.is_late),
            override=comments.get(_key(item)),
            note=notes.get(_key(item)),
        )

    def assignment_grade(assignment: Assignment) -> AssignmentGrade:
        theirs, held = rules[assignment.id], items[assignment.id]
        return AssignmentGrade(
            id=assignment.id,
            title=assignment.title,
            opens=assignment.opens_at,
            due=theirs.due,
            extended=theirs.due != assignment.due_at,
            late_penalty=theirs.late_penalty,
            attempt_limit=theirs.attempt_limit,
            has_opened=assignment.has_opened,
            is_open=assignment.has_opened and theirs.credit(now()) > 0,
            percent=_percent(sum(map(earned, held)), sum(item.points for item in held)),
            exercises=list(map(exercise_grade, held)),
        )

    return [assignment_grade(each) for each in assignments if each.id in rules and (with_unopened or each.has_opened)]


def _standings(session: Session, course: Course, member: Member) -> dict[tuple[int, str], Standing | StandingFacts]:
    unsettled = standings.unsettled(session, course.id)
    stored = select(Standing).where(Standing.member_id == member.id)
    settled = session.exec(stored.where(col(Standing.assignment_id).not_in(unsettled.assignment_ids))).all()
    found: list[Standing | StandingFacts] = [*settled, *unsettled.summaries(session, [member.id])]
    return {_key(each): each for each in found}


def _why_uncounted(
    session: Session, member: Member, items: list[Item], rules: dict[int, ScoringRules]
) -> dict[tuple[int, str], str | None]:
    solved = prospects.solved_among(session, member.user_id, {item.exercise_id for item in items})
    attempts = work.attempts_by_member(session, [member.id], solved) if solved else {}
    return {
        _key(item): prospects.why_uncounted(rules[item.assignment_id], attempts[member.id, item.exercise_id])
        for item in items
        if item.exercise_id in solved and item.assignment_id in rules
    }


def _key(row: Item | Standing | StandingFacts) -> tuple[int, str]:
    return row.assignment_id, row.exercise_id


def _percent(earned: float, possible: float) -> float:
    return round(100 * earned / possible, 2)
