"""What learners have typed while their timer runs, until it is handed in."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from app.storage.columns import owner, part_of, stamped_now


class TimedDraft(SQLModel, table=True):
    """The last draft that was saved in time. It is a copy, since the learner may go on typing when the time is up."""

    __tablename__ = "timed_drafts"

    assignment_id: int = part_of("assignments", primary_key=True)
    member_id: int = part_of("members", primary_key=True, index=True)
    exercise_id: str = Field(primary_key=True)
    user_id: str = owner(index=True)
    saved_at: datetime = stamped_now()
    code: str
