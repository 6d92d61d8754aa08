"""What courses keep of challenges: an attempt's held-out results, and the names on leaderboards."""

from typing import Any, NamedTuple, Self

from sqlalchemy import JSON, Column, Dialect, TypeDecorator
from sqlmodel import Field, SQLModel

from app.storage.columns import owner, part_of
from graders import Report


class HeldOut(NamedTuple):
    """How an attempt went in its exercise's challenges, in their order."""

    # Each one's metric on the public rows, and how far those are beyond their baselines in all.
    public: list[float | None]
    progress: float
    # The same on the private rows, and what those add to the attempt's score, which may be less than nothing.
    # They are None and 0 for a learner who may not know them yet.
    private: list[float | None] | None = None
    change: float = 0

    @classmethod
    def of(cls, report: Report) -> Self | None:
        if (private := report.private) is None:
            return None
        public, counted = (
            [each.metric for each in side.parts if each.kind == "challenge"] for side in (report, private)
        )
        return cls(public, private.public_progress, counted, private.score - report.score)

    def without_private(self) -> "HeldOut":
        return HeldOut(self.public, self.progress)


class _HeldOutJson(TypeDecorator[HeldOut]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> HeldOut | None:
        return value and HeldOut(*value)


def held_out_column() -> Any:
    return Field(default=None, sa_column=Column(_HeldOutJson))


class Nickname(SQLModel, table=True):
    """The name under which a learner appears on their course's leaderboards. It goes with their account."""

    __tablename__ = "nicknames"

    member_id: int = part_of("members", primary_key=True)
    user_id: str = owner(index=True)
    name: str
    # Staff have taken it off the leaderboards.
    is_cleared: bool = False
