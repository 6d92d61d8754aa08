"""Who may edit each studio exercise. The studio changes these rows, and practice and courses read them."""

from sqlmodel import Field, SQLModel

from app.storage.columns import owner


class Editor(SQLModel, table=True):
    __tablename__ = "editors"

    exercise_id: str = Field(primary_key=True, foreign_key="authored.id", ondelete="CASCADE")
    user_id: str = owner(primary_key=True, index=True)
