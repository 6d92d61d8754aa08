"""A course's own record of what its learners have submitted. `scoring.ledger` writes it."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Dialect, String, TypeDecorator, exists
from sqlmodel import Field, Index, SQLModel, col

from app.courses.tables.assignments import Assignment, SectionTimes
from app.courses.tables.challenges import held_out_column
from app.courses.tables.marking import by_hand_column
from app.storage.columns import UtcTime, part_of

# The status of an attempt whose sender deleted their account before it was graded.
WITHDRAWN = "withdrawn"


class _IdList(TypeDecorator[list[int]]):
    """A few row ids in one column, which spares each submission a row in another table."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: list[int] | None, dialect: Dialect) -> str:
        return " ".join(map(str, value or ()))

    def process_result_value(self, value: str | None, dialect: Dialect) -> list[int]:
        return list(map(int, (value or "").split()))


class Attempt(SQLModel, table=True):
    """One submission by a signed-in learner. It holds no code and outlives the account; ids give the order."""

    __tablename__ = "attempts"
    __table_args__ = (Index("ix_attempts_by_member", "member_id", "exercise_id"),)

    id: int = Field(default=None, primary_key=True)
    member_id: int = part_of("members")
    exercise_id: str
    submission_id: int | None = Field(foreign_key="submissions.id", ondelete="SET NULL", index=True)
    received_at: datetime = Field(sa_type=UtcTime)
    # The assignments in which it uses up an attempt: those that the workspace said it would count for.
    charged_to: list[int] = Field(sa_type=_IdList)
    # None until it is graded.
    status: str | None = Field(default=None, index=True)
    # The grader's. Marks are added when the ledger is read.
    score: float = 0
    by_hand: list[Any] | None = by_hand_column()
    held_out: Any = held_out_column()
    # Handed in for the learner, when their timer ran out.
    is_draft: bool = False


def follows_opening() -> ColumnElement[bool]:
    """The condition that Attempt came after Assignment opened to anyone, by the ledger's order or by the clock."""
    to_a_section = exists().where(
        col(SectionTimes.assignment_id) == Assignment.id, col(SectionTimes.opens_at) <= Attempt.received_at
    )
    to_all = (col(Attempt.id) > Assignment.opened_after) | (col(Attempt.received_at) >= Assignment.opens_at)
    return to_all | to_a_section.correlate_except(SectionTimes)
