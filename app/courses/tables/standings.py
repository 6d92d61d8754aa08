"""How each learner stands. These rows are derived, and `scoring.standings` keeps them so.

No foreign key ties them to their assignment, so that deleting one need not delete them all in one transaction.
"""

from datetime import datetime

from sqlmodel import Field, Index, SQLModel

from app.storage.columns import optional_time, part_of, signature_column


class Standing(SQLModel, table=True):
    """How one learner stands on one item, so that a gradebook need not read every submission."""

    __tablename__ = "standings"
    __table_args__ = (Index("ix_standings_by_item", "assignment_id", "exercise_id"),)

    member_id: int = part_of("members", primary_key=True)
    assignment_id: int = Field(primary_key=True)
    exercise_id: str = Field(primary_key=True)
    # From 0 to 1, after any late penalty or override.
    score: float
    attempts: int
    is_solved: bool
    is_late: bool
    is_overridden: bool
    # The attempt that gives the score.
    best_id: int | None
    last_at: datetime | None = optional_time()
    # Work sent after closing scored more than any that counts, or is all that there is.
    is_better_after_closing: bool = False
    awaits_marking: bool = False


class GroupMember(SQLModel, table=True):
    """A learner in a group of wrong submissions to an item, with their latest submission of that signature."""

    __tablename__ = "behaviours"

    assignment_id: int = Field(primary_key=True)
    exercise_id: str = Field(primary_key=True)
    member_id: int = part_of("members", primary_key=True, index=True)
    signature: str = signature_column(primary_key=True)
    submission_id: int
