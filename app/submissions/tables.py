"""Submissions, their results, the searches for their faults, and background jobs."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, exists
from sqlmodel import Field, Index, SQLModel, col

from app.storage.columns import UtcTime, now, optional_time, owner, part_of, signature_column, stamped_now
from graders import Report

# The holder of a job that no server has taken.
NOBODY = ""
# The status that a submission has for its owner while its result is withheld, whether or not it has been graded.
RECEIVED = "received"


class Submission(SQLModel, table=True):
    """A learner's code for an exercise, stored before it is graded. Its code and time never change."""

    __tablename__ = "submissions"
    __table_args__ = (Index("ix_submissions_by_user", "user_id", "exercise_id", "created_at"),)

    id: int = Field(default=None, primary_key=True)
    user_id: str = owner()
    exercise_id: str
    created_at: datetime = stamped_now()
    code: str
    # Chosen by the sender, so that a request which is sent again is known for the same one.
    request_key: str | None = None


class Result(SQLModel, table=True):
    __tablename__ = "results"

    submission_id: int = Field(primary_key=True, foreign_key="submissions.id", ondelete="CASCADE")
    exercise_version: str
    status: str
    score: float
    signature: str = signature_column()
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
            "signature": report.signature,
            "graded_at": now(),
            "report": report.model_dump_json(),
        }


class Withholding(SQLModel, table=True):
    """An assignment's hold on a submission's result. It lasts until release, even if the sender leaves the course."""

    __tablename__ = "withholdings"

    submission_id: int = part_of("submissions", primary_key=True)
    assignment_id: int = part_of("assignments", primary_key=True, index=True)


def is_withheld(submission_id: Any) -> ColumnElement[bool]:
    """The condition that a submission's owner may learn nothing of its result. Whatever they read must ask it."""
    return exists().where(col(Withholding.submission_id) == submission_id).correlate_except(Withholding)


# Joins Submission to its Result, as far as its owner may know that.
OWNERS_RESULT = (col(Result.submission_id) == Submission.id) & ~is_withheld(Submission.id)


class Search(SQLModel, table=True):
    """What the search for a wrong submission's fault found. See `app.submissions.searches`."""

    __tablename__ = "searches"

    submission_id: int = part_of("submissions", primary_key=True)
    # Whether hidden tests had a say. They always do for staff, so a submission can have two searches.
    show_lines: bool = Field(primary_key=True)
    # It holds for this version of the exercise, and for the result that was stored at this time.
    exercise_version: str
    graded_at: datetime = Field(sa_type=UtcTime)
    # A `LocatedFault` as JSON, or None if nothing was found.
    fault: str | None = None
    # Set where it ran out of time or failed, and so may be tried again.
    gave_up_at: datetime | None = optional_time()


class OpenedSlip(SQLModel, table=True):
    """A submission whose owner has asked what kind of slip it has, which counts as a hint."""

    __tablename__ = "opened_slips"

    submission_id: int = part_of("submissions", primary_key=True)


class Job(SQLModel, table=True):
    """Background work that has yet to be finished. See `app.submissions.jobs`."""

    __tablename__ = "jobs"

    kind: str = Field(primary_key=True)
    # The id of what it is about, such as a submission or a regrade.
    subject: int = Field(primary_key=True)
    # How far it has got, as the last id that it has dealt with.
    cursor: int = 0
    # The lease: the server that has it in hand, and how often that has said that it is still alive.
    holder: str = NOBODY
    renewals: int = 0
