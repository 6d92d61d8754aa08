"""What practice and the studio ask of the courses that assign an exercise. `app.server.plugins` supplies it."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from sqlmodel import Session


class CourseUse(NamedTuple):
    """A course that assigns an exercise."""

    course_id: int
    title: str
    # Whether its people can open the exercise while that is private.
    is_allowed: bool


class Sharing(Protocol):
    def assigned_ids(self, session: Session, user_id: str, *, teaching: bool) -> set[str]:
        """What the user's courses may use: all of it where they teach, or what has opened where they learn."""

    def any_may_use(self, session: Session, course_ids: Collection[int], exercise_id: str) -> bool: ...

    def uses(self, session: Session, exercise_id: str) -> list[CourseUse]: ...

    def set_sponsor(self, session: Session, course_id: int, exercise_id: str, user_id: str | None) -> None:
        """Lets a course use the exercise for as long as this user may; None withdraws it."""
