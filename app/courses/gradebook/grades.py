"""Reads the gradebook's table, which is never out of date."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import product
from typing import Any, Literal, NamedTuple

from sqlalchemy import bindparam, exists
from sqlmodel import Session, and_, case, col, func, or_, select

from app.courses.assignments import editing
from app.courses.gradebook import sheets, ungraded
from app.courses.scoring import standings, work
from app.courses.scoring.enrolments import RULE_COLUMNS, by_assignment
from app.courses.scoring.rules import ScoringRules
from app.courses.tables.assignments import Accommodation, Assignment, Extension, Item, SectionTimes, out_of
from app.courses.tables.people import Course, Member
from app.courses.tables.standings import Standing
from app.storage.columns import now

# Work that a cell's score leaves out, or why it has none.
Note = Literal["waiting", "grader error", "after closing", "to mark", "excused"]
# A member id and an assignment id.
_Key = tuple[int, int]
_OWN_RULES = by_assignment(Member.id).where(
    col(Member.id).in_(bindparam("members")),
    or_(
        col(Extension.member_id).is_not(None),
        col(Accommodation.member_id).is_not(None),
        exists().where(col(SectionTimes.assignment_id) == Assignment.id),
    ),
)
_HAS_SCORE = col(Standing.best_id).is_not(None) | col(Standing.is_overridden)
_FLAG_NAMES = ("is_better_after_closing", "awaits_marking", "is_late", "is_overridden")
_FLAGS = (_HAS_SCORE, *(getattr(Standing, name) for name in _FLAG_NAMES))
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
    # The points that make 100%, by assignment id.
    possible: dict[int, float]
    # The assignments that hold nothing but extra credit.
    extra_credit_ids: set[int]
    # There is none where there is neither work that counts nor an override, or where the learner is excused.
    cells: dict[_Key, GradebookCell]
    notes: dict[_Key, list[Note]]
    # Only where they may differ from the assignment's.
    own_dues: dict[_Key, datetime | None]
    # For an export: the assignments with a challenge that someone can still submit to.
    open_challenge_ids: frozenset[int] = frozenset()

    def row(self, member: Member) -> list[tuple[int, GradebookCell | None, float, Sequence[Note]]]:
        """For each assignment: its id, and the member's cell, per cent and notes."""
        keys = product([member.id], self._assignment_ids)
        return [(key[1], self.cells.get(key), self._percent_at(key), self.notes.get(key, ())) for key in keys]

    def percent(self, member: Member, assignment: Assignment) -> float:
        return self._percent_at((member.id, assignment.id))

    def is_past_due(self, member: Member, assignment: Assignment) -> bool:
        due = self.own_dues.get((member.id, assignment.id), assignment.due_at)
        return due is not None and due < now()

    def is_excused(self, member: Member, assignment: Assignment) -> bool:
        return "excused" in self.notes.get((member.id, assignment.id), ())

    @cached_property
    def _assignment_ids(self) -> list[int]:
        return [each.id for each in self.assignments]

    def _percent_at(self, key: _Key) -> float:
        cell = self.cells.get(key)
        return sheets.percent(cell.points if cell else 0, self.possible[key[1]])


def gradebook(session: Session, course: Course, members: list[Member]) -> Gradebook:
    assignments, items = editing.listed(session, course.id), editing.items_by_assignment(session, course.id)
    cells: dict[_Key, GradebookCell] = {}
    notes: dict[_Key, list[Note]] = defaultdict(list)
    # Read first, so that one which is graded meanwhile is in its note or in its score.
    for member_id, assignment_id, is_waiting in sorted(ungraded.cells(session, course.id)):
        notes[member_id, assignment_id].append("waiting" if is_waiting else "grader error")
    for member_id, assignment_id, points, has_score, is_after_closing, awaits_marking, *flags in _totals(
        session, course, members, items
    ):
        if has_score:
            cells[member_id, assignment_id] = GradebookCell(points, *flags)
        if is_after_closing:
            notes[member_id, assignment_id].append("after closing")
        if awaits_marking:
            notes[member_id, assignment_id].append("to mark")
    own_rules = _own_rules(session, members)
    for key in (key for key, rules in own_rules.items() if rules.terms.is_excused):
        cells.pop(key, None)
        notes[key] = ["excused"]
    possible = {assignment_id: out_of(each) for assignment_id, each in items.items()}
    extra_credit_ids = {id_ for id_, each in items.items() if all(item.is_extra_credit for item in each)}
    assignments = [each for each in assignments if each.id in possible]
    own_dues = {key: rules.due for key, rules in own_rules.items()}
    return Gradebook(assignments, members, possible, extra_credit_ids, cells, dict(notes), own_dues)


def _totals(session: Session, course: Course, members: list[Member], items: dict[int, list[Item]]) -> Iterator[Any]:
    """Rows of a member id, an assignment id, the points earned, and whether any standing has each of `_FLAGS`."""
    unsettled = standings.unsettled(session, course.id)
    points = {(item.assignment_id, item.exercise_id): item.points for each in items.values() for item in each}
    for ids in work.batches([member.id for member in members]):
        stored = session.connection().execute(
            _STORED_TOTALS, {"members": ids, "unsettled": [*unsettled.assignment_ids]}
        )
        yield from stored.all()
        derived = defaultdict(list)
        for each in unsettled.summaries(session, ids):
            earned = each.score * points.get((each.assignment_id, each.exercise_id), 0)
            row = (earned, each.has_score, *(getattr(each, name) for name in _FLAG_NAMES))
            derived[each.member_id, each.assignment_id].append(row)
        for cell, rows in derived.items():
            earnings, *columns = zip(*rows, strict=True)
            yield *cell, sum(earnings), *map(any, columns)


def _own_rules(session: Session, members: list[Member]) -> dict[_Key, ScoringRules]:
    found: dict[_Key, ScoringRules] = {}
    for ids in work.batches([member.id for member in members]):
        rows: Any = session.connection().execute(_OWN_RULES, {"members": ids})
        found |= {(row[RULE_COLUMNS], row[0]): ScoringRules.of(*row[:RULE_COLUMNS]) for row in rows}
    return found
