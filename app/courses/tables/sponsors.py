"""On whose authority a course uses a private exercise."""

from sqlmodel import Field, SQLModel

from app.storage.columns import part_of


class Sponsor(SQLModel, table=True):
    """Who brought a private exercise into a course. A course that assigned it while it was public needs none."""

    __tablename__ = "sponsors"

    course_id: int = part_of("courses", primary_key=True)
    exercise_id: str = Field(primary_key=True, foreign_key="authored.id", ondelete="CASCADE")
    # Null once an editor has withdrawn it, or the sponsor has deleted their account.
    user_id: str | None = Field(default=None, foreign_key="users.id", ondelete="SET NULL", index=True)
