"""Assignments, and how they differ for one section or one learner."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, exists, func, or_, select
from sqlmodel import Field, SQLModel, col

from app.courses.tables.people import Member, SectionMember
from app.storage.columns import UtcTime, now, optional_time, part_of, stamped_now

# What an assignment can lock.
FEATURES = ("hints", "counterexamples", "locating", "plots", "solutions")
# All that it turns on or off.
SWITCHES = (*FEATURES, "show_lines", "leaderboard")


class Assignment(SQLModel, table=True):
    __tablename__ = "assignments"

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses", index=True)
    title: str
    opens_at: datetime = Field(sa_type=UtcTime)
    # Where it was saved as open: the last attempt in the ledger by then. Later ones count whatever the clock says.
    opened_after: int | None = None
    # False where it opened on being saved, so that no earlier attempt counts, whatever the clock said.
    opens_by_clock: bool = True
    due_at: datetime | None = optional_time()
    # Per cent for each day or part of one.
    late_penalty: float
    attempt_limit: int | None
    hints: bool
    counterexamples: bool
    plots: bool
    solutions: bool
    locating: bool = True
    # Whether a private exercise's hidden tests may point at a line, as a public one's do.
    show_lines: bool = False
    leaderboard: bool = False
    # The last time for late work, whatever the penalty or slip days would leave of it.
    late_until: datetime | None = optional_time()
    # The most slip days that it takes. None is any number, or in an exam none.
    slip_limit: int | None = None
    # Minutes, from when each learner starts.
    time_limit: int | None = None
    # This stays set once the results are released, since the last submission is still the one that counts.
    withholds_results: bool = False
    released_at: datetime | None = optional_time()

    @property
    def is_withheld(self) -> bool:
        return self.withholds_results and self.released_at is None

    @property
    def has_opened(self) -> bool:
        return self.opened_after is not None or self.opens_at <= now()


class Item(SQLModel, table=True):
    """An exercise in an assignment."""

    __tablename__ = "items"

    assignment_id: int = part_of("assignments", primary_key=True)
    exercise_id: str = Field(primary_key=True, index=True)
    position: int
    points: float
    is_extra_credit: bool = False


def out_of(items: Collection[Item]) -> float:
    """The points that make 100%. Extra credit is not among them, unless there is nothing else."""
    return sum(item.points for item in items if not item.is_extra_credit) or sum(item.points for item in items)


class Extension(SQLModel, table=True):
    """More time or attempts for one learner in one assignment, or their excuse from it."""

    __tablename__ = "extensions"

    assignment_id: int = part_of("assignments", primary_key=True)
    member_id: int = part_of("members", primary_key=True)
    due_at: datetime | None = optional_time()
    extra_attempts: int = 0
    # On the timer.
    extra_minutes: int = 0
    is_excused: bool = False
    # The opening time under which they began, before they changed section.
    opens_at: datetime | None = optional_time()


class Override(SQLModel, table=True):
    __tablename__ = "overrides"

    assignment_id: int = part_of("assignments", primary_key=True)
    member_id: int = part_of("members", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    score: float
    comment: str


class Accommodation(SQLModel, table=True):
    """More time for one learner in every assignment of their course."""

    __tablename__ = "accommodations"

    member_id: int = part_of("members", primary_key=True)
    # Multiplies a timer.
    time_factor: float = 1
    # Added to the due time, where there is no timer.
    extra_days: int = 0


class SectionTimes(SQLModel, table=True):
    """A section's own times for an assignment. None is the assignment's."""

    __tablename__ = "section_times"

    assignment_id: int = part_of("assignments", primary_key=True)
    section_id: int = part_of("sections", primary_key=True, index=True)
    opens_at: datetime | None = optional_time()
    due_at: datetime | None = optional_time()


class Sitting(SQLModel, table=True):
    """When a learner started an assignment's timer."""

    __tablename__ = "sittings"

    assignment_id: int = part_of("assignments", primary_key=True)
    member_id: int = part_of("members", primary_key=True, index=True)
    started_at: datetime = stamped_now()
    # The last attempt in the ledger by then. Only later ones count.
    started_after: int


def _of_sections(aggregate: Any) -> Any:
    theirs = select(aggregate).join(SectionMember, col(SectionMember.section_id) == SectionTimes.section_id)
    theirs = theirs.where(col(SectionTimes.assignment_id) == Assignment.id, col(SectionMember.member_id) == Member.id)
    return theirs.correlate_except(SectionTimes, SectionMember).scalar_subquery()


# For a Member and an Assignment: the earliest opening and the latest due time that their sections have of their own.
SECTION_OPENS = _of_sections(func.min(SectionTimes.opens_at))
SECTION_DUE = _of_sections(func.max(SectionTimes.due_at))


def opened_by(moment: Any) -> ColumnElement[bool]:
    """The condition that Member could read Assignment at some time. `ScoringRules.is_readable` says the same."""
    to_all = or_(col(Assignment.opened_after).is_not(None), col(Assignment.opens_at) <= moment)
    has_started = exists().where(col(Sitting.assignment_id) == Assignment.id, col(Sitting.member_id) == Member.id)
    needs_no_start = col(Assignment.time_limit).is_(None) | has_started.correlate_except(Sitting)
    kept = select(col(Extension.opens_at)).correlate_except(Extension)
    kept = kept.where(col(Extension.assignment_id) == Assignment.id, col(Extension.member_id) == Member.id)
    return needs_no_start & func.coalesce(moment >= func.coalesce(kept.scalar_subquery(), SECTION_OPENS), to_all)
