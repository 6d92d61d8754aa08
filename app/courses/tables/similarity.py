"""What comparing an assignment's submissions found. These rows are derived, and hold no code."""

from datetime import datetime

from sqlmodel import Field, SQLModel

from app.storage.columns import optional_time, part_of, stamped_now


class Comparison(SQLModel, table=True):
    """The last time that an item's submissions were compared."""

    __tablename__ = "comparisons"

    assignment_id: int = part_of("assignments", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    # A digest of the work and the exercise as they were then.
    basis: str
    compared_at: datetime = stamped_now()
    # Where work came in faster than it could be compared: until then it counts as up to date.
    stands_until: datetime | None = optional_time()


class Likeness(SQLModel, table=True):
    """Two learners' submissions that are worth a look; or, with no other, one that is the solution."""

    __tablename__ = "likenesses"

    id: int = Field(default=None, primary_key=True)
    assignment_id: int = part_of("assignments", index=True)
    exercise_id: str
    member_id: int = part_of("members", index=True)
    submission_id: int = part_of("submissions", index=True)
    other_member_id: int | None = part_of("members", index=True)
    other_submission_id: int | None = part_of("submissions", index=True)
    score: float


class CrowdMember(SQLModel, table=True):
    """One of many learners who have the same long program, which is not the solution."""

    __tablename__ = "crowd_members"

    assignment_id: int = part_of("assignments", primary_key=True)
    exercise_id: str = Field(primary_key=True)
    member_id: int = part_of("members", primary_key=True, index=True)
    submission_id: int = part_of("submissions", index=True)
    # Tells an exercise's crowds apart.
    crowd: int
