"""A course, who is in it, and its log."""

from datetime import datetime

from sqlmodel import Field, SQLModel, UniqueConstraint

from app.storage.columns import owner, part_of, stamped_now


class Course(SQLModel, table=True):
    __tablename__ = "courses"

    id: int = Field(default=None, primary_key=True)
    title: str
    timezone: str
    join_code: str = Field(unique=True)
    created_at: datetime = stamped_now()


class Member(SQLModel, table=True):
    """A learner or an instructor. One from a roster has no user until they join."""

    __tablename__ = "members"
    __table_args__ = (UniqueConstraint("course_id", "email"),)

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses")
    user_id: str | None = owner(default=None, index=True)
    email: str
    teaches: bool = False
    # A removed member keeps their row, so that adding them again brings their grades back.
    is_active: bool = True
    name: str = ""
    student_id: str = ""
    canvas_id: str = ""
    joined_at: datetime = stamped_now()


class LogEntry(SQLModel, table=True):
    """Who changed what."""

    __tablename__ = "log_entries"

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses", index=True)
    member_id: int | None = part_of("members", default=None, index=True)
    actor: str
    text: str
    at: datetime = stamped_now()
