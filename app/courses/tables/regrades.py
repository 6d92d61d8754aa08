"""Regrades, and the results that wait in them."""

from datetime import datetime
from typing import Any

from sqlmodel import Field, Index, SQLModel

from app.courses.tables.challenges import held_out_column
from app.courses.tables.marking import by_hand_column
from app.storage.columns import part_of, signature_column, stamped_now


class Regrade(SQLModel, table=True):
    """A run of a course's submissions to one exercise against a new version of it."""

    __tablename__ = "regrades"

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses", index=True)
    exercise_id: str
    exercise_version: str
    # running, ready, applying, applied, discarded, or outdated if the exercise changed while it ran.
    state: str = "running"
    total: int = 0
    done: int = 0
    # Later attempts were graded by this version already.
    last_attempt_id: int = 0
    # The id of the member whom the log names for each changed score.
    applied_by: int = 0
    started_at: datetime = stamped_now()


class Rerun(SQLModel, table=True):
    """A submission in a regrade. Its new result waits here until the regrade is applied."""

    __tablename__ = "reruns"
    __table_args__ = (Index("ix_reruns_by_status", "regrade_id", "status"),)

    regrade_id: int = part_of("regrades", primary_key=True)
    submission_id: int = part_of("submissions", primary_key=True, index=True)
    status: str | None = None
    score: float | None = None
    signature: str | None = signature_column(default=None)
    report: str | None = None
    by_hand: list[Any] | None = by_hand_column()
    held_out: Any = held_out_column()
