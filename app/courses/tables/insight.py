"""What instructors tell the learners who make one mistake."""

from sqlmodel import Field, SQLModel

from app.storage.columns import part_of


class GroupMessage(SQLModel, table=True):
    """What a course's learners are told when their submission has this signature. It holds nobody's code."""

    __tablename__ = "group_messages"

    id: int = Field(default=None, primary_key=True)
    course_id: int = part_of("courses", index=True)
    exercise_id: str
    signature: str
    message: str
    # A submission in the group, which is run again to find the group once the exercise's cases have changed.
    sample_id: int | None = Field(default=None, foreign_key="submissions.id", ondelete="SET NULL", index=True)
    # Version 0.1 wrote it into the exercise's `mistakes`, so the exercise tells it, and this row lies idle.
    is_in_exercise: bool = False


class Regrouping(SQLModel, table=True):
    """A submission's signature and report on the exercise as it now is. Its grade is not touched."""

    __tablename__ = "regroupings"

    submission_id: int = part_of("submissions", primary_key=True)
    signature: str
    report: str
