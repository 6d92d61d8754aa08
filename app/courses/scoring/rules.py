"""The rules by which an assignment scores one learner. Nothing here touches the database."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from app.courses import times


class Attempt(NamedTuple):
    id: int
    at: datetime
    # None until it is graded.
    status: str | None
    is_free: bool | None
    score: float | None = None
    behaviour: str | None = None


@dataclass(frozen=True)
class ScoringRules:
    starts: datetime
    due: datetime | None
    late_penalty: float
    attempt_limit: int | None
    zone: str

    @classmethod
    def of(
        cls,
        opens_at: datetime,
        joined_at: datetime,
        due: datetime | None,
        late_penalty: float,
        attempt_limit: int | None,
        zone: str,
        extended_to: datetime | None,
        extra_attempts: int | None,
    ) -> Self:
        # An extension never shortens, even if the whole class's time is later moved past it.
        due = due and max(due, extended_to or due)
        return cls(
            max(opens_at, joined_at), due, late_penalty, attempt_limit and attempt_limit + (extra_attempts or 0), zone
        )

    def credit(self, received: datetime) -> float:
        """The share of its score that work received then keeps."""
        days = times.days_late(received, self.due, self.zone) if self.due else 0
        return max(0.0, 1 - days * self.late_penalty / 100)

    def counted(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        """Those that can score, from all of a learner's submissions to the exercise in order of arrival."""
        found, used = [], 0
        for attempt in attempts:
            is_in_time = attempt.at >= self.starts and self.credit(attempt.at) > 0
            if is_in_time and attempt.status != "grader_error" and used != self.attempt_limit:
                found.append(attempt)
                used += not attempt.is_free
        return found

    def used(self, attempts: Iterable[Attempt]) -> int:
        return sum(not attempt.is_free for attempt in self.counted(attempts))

    def earned(self, attempt: Attempt) -> float:
        return (attempt.score or 0) * self.credit(attempt.at)
