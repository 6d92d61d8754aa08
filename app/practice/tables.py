"""A learner's drafts, and the help that they have taken."""

from datetime import datetime

from sqlmodel import Field, Index, SQLModel

from app.storage.columns import optional_time, owner, stamped_now


class Draft(SQLModel, table=True):
    """One line of editing. Two tabs that diverge get a row each, and the last one saved is the current draft."""

    __tablename__ = "drafts"
    __table_args__ = (Index("ix_drafts_by_user", "user_id", "exercise_id"),)

    id: int = Field(default=None, primary_key=True)
    user_id: str = owner()
    exercise_id: str
    revision: int = 1
    saved_at: datetime = stamped_now()
    code: str


class Unlock(SQLModel, table=True):
    """The help that a learner has taken."""

    __tablename__ = "unlocks"

    user_id: str = owner(primary_key=True)
    exercise_id: str = Field(primary_key=True)
    hints: int = 0
    gave_up_at: datetime | None = optional_time()
