"""Submissions and their results."""

from datetime import datetime
from typing import Any

from sqlmodel import Field, Index, SQLModel, col, false

from app.storage.columns import now, owner, stamped_now
from graders.report import Report


class Submission(SQLModel, table=True):
    """Stored before it is graded. Its code and time never change."""

    __tablename__ = "submissions"
    __table_args__ = (Index("ix_submissions_by_user", "user_id", "exercise_id", "created_at"),)

    id: int = Field(default=None, primary_key=True)
    user_id: str = owner()
    exercise_id: str
    created_at: datetime = stamped_now()
    code: str


class Result(SQLModel, table=True):
    __tablename__ = "results"

    submission_id: int = Field(primary_key=True, foreign_key="submissions.id", ondelete="CASCADE")
    exercise_version: str
    status: str
    score: float
    behaviour: str
    # A regrade replaced a `grader_error`, so the submission still uses no attempt.
    is_free: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    graded_at: datetime = stamped_now()
    # The whole report, as JSON.
    report: str

    @staticmethod
    def values(submission_id: int, exercise_version: str, report: Report) -> dict[str, Any]:
        return {
            "submission_id": submission_id,
            "exercise_version": exercise_version,
            "status": report.status,
            "score": report.score,
            "behaviour": report.behaviour,
            "graded_at": now(),
            "report": report.model_dump_json(),
        }


USES_NO_ATTEMPT = col(Result.is_free) | (col(Result.status) == "grader_error")


class Pending(SQLModel, table=True):
    """A submission without a result, and the server that has it in hand."""

    __tablename__ = "pending"

    submission_id: int = Field(primary_key=True, foreign_key="submissions.id", ondelete="CASCADE")
    holder: str
    held_until: datetime = stamped_now()
