"""A learner's drafts and figures, and the help that they have taken."""

from datetime import datetime

from sqlmodel import JSON, BigInteger, Field, Index, SQLModel

from app.storage.columns import optional_time, owner, stamped_now


class Draft(SQLModel, table=True):
    """A learner's unsubmitted code for an exercise. Two tabs that diverge get a row each."""

    __tablename__ = "drafts"
    __table_args__ = (Index("ix_drafts_by_user", "user_id", "exercise_id"),)

    id: int = Field(default=None, primary_key=True)
    user_id: str = owner()
    exercise_id: str
    revision: int = 1
    # Counts saves across the site, since a clock can step back. Of a learner's drafts, the highest is the current one.
    position: int = Field(
        default=0, sa_type=BigInteger, sa_column_kwargs={"server_default": "0"}, index=True, exclude=True
    )
    # The text's `Lineage`.
    lineage: list[tuple[str, int]] = Field(
        default_factory=list, sa_type=JSON, sa_column_kwargs={"server_default": "[]"}, exclude=True
    )
    saved_at: datetime = stamped_now()
    code: str


class Figure(SQLModel, table=True):
    """A picture that a learner has given as the answer to a part."""

    __tablename__ = "figures"

    user_id: str = owner(primary_key=True)
    digest: str = Field(primary_key=True)
    exercise_id: str = Field(primary_key=True)
    media_type: str
    data: bytes


class Unlock(SQLModel, table=True):
    """The help that a learner has taken."""

    __tablename__ = "unlocks"

    user_id: str = owner(primary_key=True)
    exercise_id: str = Field(primary_key=True)
    hints: int = 0
    gave_up_at: datetime | None = optional_time()
