"""Who may edit each studio exercise, and the content of the studio's files."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from app.storage.columns import optional_time, owner


class Editor(SQLModel, table=True):
    """The studio changes these rows, and practice and courses read them."""

    __tablename__ = "editors"

    exercise_id: str = Field(primary_key=True, foreign_key="authored.id", ondelete="CASCADE")
    user_id: str = owner(primary_key=True, index=True)


class StoredContent(SQLModel, table=True):
    """The bytes of a file, however many exercises, versions and names share them. See `app.library.contents`."""

    __tablename__ = "contents"

    digest: str = Field(primary_key=True)
    # When it was stored, or was first seen to be in no draft and no version.
    unused_since: datetime | None = optional_time()


class ContentPiece(SQLModel, table=True):
    __tablename__ = "content_pieces"

    digest: str = Field(primary_key=True, foreign_key="contents.digest", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    data: bytes
