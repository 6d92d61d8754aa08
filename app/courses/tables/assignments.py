"""Assignments, and what staff change in them for one learner."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, or_
from sqlmodel import Field, SQLModel, col

from app.storage.columns import UtcTime, now, optional_time, part_of

# What an assignment can lock.
FEATURES = ("hints", "counterexamples", "locating", "plots", "solutions")
# All that it turns on or off.
SWITCHES = (*FEATURES, "show_lines")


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

    @property
    def has_opened(self) -> bool:
        return self.opened_after is not None or self.opens_at <= now()


def opened_by(moment: Any) -> ColumnElement[bool]:
    """`has_opened` at some time, as a condition on Assignment."""
    return or_(col(Assignment.opened_after).is_not(None), col(Assignment.opens_at) <= moment)


class Item(SQLModel, table=True):
    """An exercise in an assignment."""

    __tablename__ = "items"

    assignment_id: int = part_of("assignments", primary_key=True)
    exercise_id: str = Field(primary_key=True, index=True)
    position: int
    points: float


class Extension(SQLModel, table=True):
    __tablename__ = "extensions"

    assignment_id: int = part_of("assignments", primary_key=True)
    member_id: int = part_of("members", primary_key=True)
    due_at: datetime | None = optional_time()
    extra_attempts: int = 0


class Override(SQLModel, table=True):
    __tablename__ = "overrides"

    assignment_id: int = part_of("assignments", primary_key=True)
    member_id: int = part_of("members", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    score: float
    comment: str
