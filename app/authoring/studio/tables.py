"""Exercises written in the studio."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from app.storage.columns import stamped_now


class Authored(SQLModel, table=True):
    """An exercise, with the one draft that its editors share."""

    __tablename__ = "authored"

    id: str = Field(primary_key=True)
    # The number of the version that learners get.
    published: int | None = None
    is_public: bool = False
    # Its solution has been public, or it began as a copy of one that was.
    is_exposed: bool = False
    revision: int = 1
    saved_by: str
    saved_at: datetime = stamped_now()
    draft: str


class EarlierDraft(SQLModel, table=True):
    """A text that was replaced, or that lost to another editor's, kept so that it can be restored."""

    __tablename__ = "earlier_drafts"

    id: int = Field(default=None, primary_key=True)
    exercise_id: str = Field(foreign_key="authored.id", ondelete="CASCADE", index=True)
    author: str
    # Why it was set aside. Empty for one that was kept in the course of typing.
    note: str
    written_at: datetime = stamped_now()
    text: str


class Version(SQLModel, table=True):
    """A text that was published."""

    __tablename__ = "versions"

    exercise_id: str = Field(primary_key=True, foreign_key="authored.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    digest: str
    author: str
    note: str
    published_at: datetime = stamped_now()
    text: str
