"""A course's records. Standing and Behaviour are derived, and `standings` keeps them so."""

from datetime import datetime
from typing import Any

from sqlmodel import Field, Index, SQLModel, UniqueConstraint

from app.storage.columns import UtcTime, optional_time, owner, stamped_now

# What an assignment can lock.
FEATURES = ("hints", "counterexamples", "plots", "solutions")


def _part_of(table: str, **options: Any) -> Any:
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", **options)


class Course(SQLModel, table=True):
    __tablename__ = "courses"

    id: int = Field(default=None, primary_key=True)
    title: str
    timezone: str
    join_code: str = Field(unique=True)
    created_at: datetime = stamped_now()


class Member(SQLModel, table=True):
    """A learner or an instructor. One from a roster has no user until they join."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("course_id", "email"),)

    id: int = Field(default=None, primary_key=True)
    course_id: int = _part_of("courses")
    user_id: str | None = owner(default=None, index=True)
    email: str
    teaches: bool = False
    # A removed member keeps their row, so that adding them again brings their grades back.
    is_active: bool = True
    name: str = ""
    student_id: str = ""
    canvas_id: str = ""
    joined_at: datetime = stamped_now()


class Assignment(SQLModel, table=True):
    __tablename__ = "assignments"

    id: int = Field(default=None, primary_key=True)
    course_id: int = _part_of("courses", index=True)
    title: str
    opens_at: datetime = Field(sa_type=UtcTime)
    due_at: datetime | None = optional_time()
    # Per cent for each day or part of one.
    late_penalty: float
    attempt_limit: int | None
    hints: bool
    counterexamples: bool
    plots: bool
    solutions: bool


class Item(SQLModel, table=True):
    """An exercise in an assignment."""

    __tablename__ = "items"

    assignment_id: int = _part_of("assignments", primary_key=True)
    exercise_id: str = Field(primary_key=True, index=True)
    position: int
    points: float


class Extension(SQLModel, table=True):
    __tablename__ = "extensions"

    assignment_id: int = _part_of("assignments", primary_key=True)
    member_id: int = _part_of("members", primary_key=True)
    due_at: datetime | None = optional_time()
    extra_attempts: int = 0


class Override(SQLModel, table=True):
    __tablename__ = "overrides"

    assignment_id: int = _part_of("assignments", primary_key=True)
    member_id: int = _part_of("members", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    score: float
    comment: str


class Standing(SQLModel, table=True):
    """How one learner stands on one item, so that a gradebook need not read every submission."""

    __tablename__ = "standings"
    __table_args__ = (Index("ix_standings_by_item", "assignment_id", "exercise_id"),)

    member_id: int = _part_of("members", primary_key=True)
    assignment_id: int = _part_of("assignments", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    # From 0 to 1, after any late penalty or override.
    score: float
    attempts: int
    is_solved: bool
    is_late: bool
    is_overridden: bool
    best_id: int | None
    last_at: datetime | None = optional_time()


class Behaviour(SQLModel, table=True):
    """One way in which a learner has been wrong on an item, with their latest submission of that kind."""

    __tablename__ = "behaviours"

    assignment_id: int = _part_of("assignments", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    member_id: int = _part_of("members", primary_key=True, index=True)
    behaviour: str = Field(primary_key=True)
    submission_id: int


class NamedMistake(SQLModel, table=True):
    """An instructor's message for a group of wrong submissions."""

    __tablename__ = "named_mistakes"

    course_id: int = _part_of("courses", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    behaviour: str = Field(primary_key=True)
    # The behaviour that the same code has once the mistake is listed.
    becomes: str
    message: str
    # Null where the mistake was written into the exercise itself.
    code: str | None


class LogEntry(SQLModel, table=True):
    """Who changed what."""

    __tablename__ = "log_entries"

    id: int = Field(default=None, primary_key=True)
    course_id: int = _part_of("courses", index=True)
    member_id: int | None = _part_of("members", default=None, index=True)
    actor: str
    text: str
    at: datetime = stamped_now()


class Regrade(SQLModel, table=True):
    __tablename__ = "regrades"

    id: int = Field(default=None, primary_key=True)
    course_id: int = _part_of("courses", index=True)
    exercise_id: str
    exercise_version: str
    # running, ready, applied, discarded, or outdated if the exercise changed while it ran.
    state: str = "running"
    total: int = 0
    done: int = 0
    # The server that is working on it, until then.
    holder: str = ""
    held_until: datetime = stamped_now()
    started_at: datetime = stamped_now()


class Rerun(SQLModel, table=True):
    """A submission in a regrade. Its new result waits here until the regrade is applied."""

    __tablename__ = "reruns"
    __table_args__ = (Index("ix_reruns_by_status", "regrade_id", "status"),)

    regrade_id: int = _part_of("regrades", primary_key=True)
    submission_id: int = _part_of("submissions", primary_key=True, index=True)
    status: str | None = None
    score: float | None = None
    behaviour: str | None = None
    report: str | None = None
