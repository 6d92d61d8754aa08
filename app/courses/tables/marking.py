"""Marking by hand: learners' answers with their marks, rubrics, and the threads of comments on submissions."""

import secrets
from datetime import datetime
from typing import Any

from sqlmodel import JSON, Column, Field, Index, SQLModel

from app.storage.columns import optional_time, part_of, stamped_now


def random_id() -> str:
    """An id that tells nothing of whose the row is or when it was made, by its value or by its place in order."""
    return secrets.token_hex(10)


def by_hand_column() -> Any:
    """A column for the answers that a submission hands in for marking, each as a `HandedIn`."""
    return Field(default=None, sa_column=Column(JSON(none_as_null=True)))


def _staff_member() -> Any:
    return Field(default=None, foreign_key="members.id", ondelete="SET NULL", index=True)


class Answer(SQLModel, table=True):
    """One answer of a learner's to a part that staff mark, and its mark. Its text stays in their submissions.

    Every submission that holds the same answer shares the row, so a mark outlasts resubmitting and regrading.
    """

    __tablename__ = "answers"
    __table_args__ = (Index("ix_answers_by_member", "member_id", "exercise_id", "variable", "digest", unique=True),)

    id: str = Field(default_factory=random_id, primary_key=True)
    member_id: int = part_of("members")
    exercise_id: str
    variable: str
    digest: str
    # Of the part's points, from 0 to 1. It follows from the rubric and the next two, and is None until marked.
    share: float | None = None
    item_ids: list[int] = Field(default_factory=list, sa_type=JSON)
    adjustment: float = 0
    comment: str = ""
    marker_id: int | None = _staff_member()
    marked_at: datetime | None = optional_time()
    # Counts the changes to the mark, so that one which was made from a stale page is known.
    revision: int = 0
    # The learner has not seen the mark as it now is.
    is_new: bool = False
    # The lease: who is marking it, and until when.
    holder_id: int | None = _staff_member()
    held_until: datetime | None = optional_time()


class Rubric(SQLModel, table=True):
    """How a course marks one part of an exercise."""

    __tablename__ = "rubrics"

    course_id: int = part_of("courses", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    variable: str = Field(primary_key=True)
    # The rubric's own full marks. A mark is a share of these, so it holds if the part's points change.
    out_of: float
    starts_full: bool = False
    # Each has an `id`, a `text` and `points`.
    items: list[dict[str, Any]] = Field(default_factory=list, sa_type=JSON)
    # No id is used twice, so a stale page cannot choose another item than it showed.
    last_item_id: int = 0
    revision: int = 0


class BlindMarker(SQLModel, table=True):
    """A member of staff who marks with the learners' names hidden."""

    __tablename__ = "blind_markers"

    member_id: int = part_of("members", primary_key=True)


class Thread(SQLModel, table=True):
    """Comments on a line of a submission's code, or a second look at one of its marks. It goes with the submission."""

    __tablename__ = "threads"

    id: str = Field(default_factory=random_id, primary_key=True)
    attempt_id: int = part_of("attempts", index=True)
    submission_id: int = part_of("submissions", index=True)
    # It has one of these two.
    line: int | None = None
    variable: str | None = None
    # The learner has written, and staff have not resolved it since.
    is_open: bool = False


class Comment(SQLModel, table=True):
    __tablename__ = "comments"

    id: int = Field(default=None, primary_key=True)
    thread_id: str = part_of("threads", index=True)
    is_from_staff: bool
    author_id: int | None = _staff_member()
    text: str
    at: datetime = stamped_now()
    # Staff wrote it, and the learner has not seen it.
    is_new: bool = False
