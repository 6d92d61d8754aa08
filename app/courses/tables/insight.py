"""What instructors tell the learners who make one mistake."""

from sqlmodel import Field, SQLModel

from app.storage.columns import part_of


class NamedMistake(SQLModel, table=True):
    """An instructor's message for a group of wrong submissions."""

    __tablename__ = "named_mistakes"

    course_id: int = part_of("courses", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    behaviour: str = Field(primary_key=True)
    # The behaviour that the same code has once the mistake is listed.
    becomes: str
    message: str
    # Null where the mistake was written into the exercise itself.
    code: str | None
