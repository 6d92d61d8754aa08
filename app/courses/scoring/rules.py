"""The rules by which an assignment scores one learner. Nothing here touches the database."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple, Self

from app.courses import times

# Whether an attempt can score, or else why not.
Ruling = Literal["counts", "before_opening", "after_closing", "over_limit", "grader_error"]


class AttemptFacts(NamedTuple):
    """A row of the ledger, in a form that is quick to read by the thousand."""

    id: int
    submission_id: int | None
    received_at: datetime
    charged_to: list[int]
    # None until it is graded.
    status: str | None
    score: float
    signature: str | None = None


@dataclass(frozen=True)
class ScoringRules:
    """An assignment's settings, with the learner's extension applied."""

    assignment_id: int
    opens_at: datetime
    opened_after: int | None
    opens_by_clock: bool
    zone: str
    late_penalty: float
    due: datetime | None
    attempt_limit: int | None

    @classmethod
    def of(
        cls,
        assignment_id: int,
        opens_at: datetime,
        opened_after: int | None,
        opens_by_clock: bool,
        zone: str,
        late_penalty: float,
        due: datetime | None,
        attempt_limit: int | None,
        extended_to: datetime | None,
        extra_attempts: int | None,
    ) -> Self:
        # An extension never shortens, even if the whole class's time is later moved past it.
        due = due and max(due, extended_to or due)
        attempt_limit = attempt_limit and attempt_limit + (extra_attempts or 0)
        return cls(assignment_id, opens_at, opened_after, opens_by_clock, zone, late_penalty, due, attempt_limit)

    def credit(self, received: datetime) -> float:
        """The share of its score that work received then keeps. At 0 the assignment has closed."""
        days = times.days_late(received, self.due, self.zone) if self.due else 0
        return max(0.0, 1 - days * self.late_penalty / 100)

    def earned(self, attempt: AttemptFacts) -> float:
        return attempt.score * self.credit(attempt.received_at)

    def is_charged(self, attempt: AttemptFacts) -> bool:
        return self.assignment_id in attempt.charged_to

    def rule_on(self, attempts: Iterable[AttemptFacts]) -> list[tuple[AttemptFacts, Ruling]]:
        """Rules on each of a learner's attempts at one exercise, given in the ledger's order.

        One that was never charged, such as practice that an extension has since covered, can score while attempts
        are left, and uses none of them.
        """
        rulings, used = [], 0
        for attempt in attempts:
            ruling = self._ruling(attempt, used)
            used += ruling == "counts" and self.is_charged(attempt)
            rulings.append((attempt, ruling))
        return rulings

    def attempts_left(self, attempts: Iterable[AttemptFacts]) -> int | None:
        """How many more attempts the learner has, or None for no limit. One that waits to be graded is used already."""
        if self.attempt_limit is None:
            return None
        counted = (attempt for attempt, ruling in self.rule_on(attempts) if ruling == "counts")
        return self.attempt_limit - sum(map(self.is_charged, counted))

    def _ruling(self, attempt: AttemptFacts, used: int) -> Ruling:
        if not self._follows_opening(attempt):
            return "before_opening"
        if self.credit(attempt.received_at) == 0:
            return "after_closing"
        if attempt.status == "grader_error":
            return "grader_error"
        return "over_limit" if used == self.attempt_limit else "counts"

    def _follows_opening(self, attempt: AttemptFacts) -> bool:
        if self.opened_after is not None and attempt.id > self.opened_after:
            return True
        return attempt.received_at >= self.opens_at and (self.opens_by_clock or self.is_charged(attempt))
