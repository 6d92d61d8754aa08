"""Exercises written in the studio."""

from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import Dialect, String, TypeDecorator
from sqlmodel import Field, SQLModel

from app.storage.columns import stamped_now
from graders.spec import Content, Manifest


class _ManifestText(TypeDecorator[Manifest]):
    """A manifest as JSON with one spelling, so that both databases can compare two."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: Manifest | None, dialect: Dialect) -> str:
        return msgspec.json.encode(value or {}, order="sorted").decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Manifest:
        return msgspec.json.decode(value or "{}", type=dict[str, Content])


def _manifest() -> Any:
    return Field(default_factory=dict, sa_type=_ManifestText)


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
    # All that has been uploaded to the draft, whether or not its text names it yet.
    files: dict[str, Content] = _manifest()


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
    """A text that was published, with the files that it names."""

    __tablename__ = "versions"

    exercise_id: str = Field(primary_key=True, foreign_key="authored.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    digest: str
    author: str
    note: str
    published_at: datetime = stamped_now()
    text: str
    files: dict[str, Content] = _manifest()
