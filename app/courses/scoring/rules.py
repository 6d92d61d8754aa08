"""The rules by which an assignment scores one learner. Nothing here touches the database."""

import math
from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, NamedTuple, Self

from app.courses import times
from app.courses.scoring.terms import Terms
from app.courses.tables.challenges import HeldOut

# Whether an attempt can score, or else why not.
Ruling = Literal["counts", "before_opening", "after_closing", "over_limit", "grader_error"]
# With a smaller one, late work earns something for centuries.
_LEAST_PENALTY = 0.001


class HandedIn(NamedTuple):
    """An attempt's answer to a part that staff mark."""

    variable: str
    kind: str
    digest: str
    # The part's share of the exercise's points.
    weight: float
    # Its mark, from 0 to 1. None until it has one.
    share: float | None = None

    @property
    def key(self) -> tuple[str, str]:
        return self.variable, self.digest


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
    by_hand: list[HandedIn] | None = None
    held_out: HeldOut | None = None
    is_draft: bool = False
    # The days of its lateness that slip days would cover, in the assignment that it was loaded for.
    slip_days: int = 0

    @property
    def final_score(self) -> float:
        """Its score with each challenge judged on its private rows, as far as the reader may know those."""
        return min(max(round(self.score + self.held_out.change, 4), 0), 1) if self.held_out else self.score

    @property
    def unmarked(self) -> list[HandedIn]:
        """The answers that could still be marked. None can once the submission has gone with its account."""
        return [each for each in self.by_hand or () if each.share is None and self.submission_id]


class ScoringRules(NamedTuple):
    """An assignment's settings, with all that is the learner's own applied."""

    terms: Terms
    assignment_id: int
    due: datetime | None
    # No work counts after this: the last time for late work, or the end of their timer.
    cutoff: datetime | None
    attempt_limit: int | None
    slip_limit: int

    @classmethod
    def of(cls, *columns: Any) -> Self:
        terms = Terms(*columns)
        cutoff = terms.own_late_until
        if terms.started_at and (timer := terms.own_timer):
            cutoff = min(filter(None, (cutoff, terms.started_at + timer)))
        attempt_limit = terms.attempt_limit and terms.attempt_limit + terms.extra_attempts
        return cls(terms, terms.assignment_id, terms.own_due, cutoff, attempt_limit, terms.own_slip_limit)

    @property
    def opens(self) -> datetime:
        return self.terms.section_opens or self.terms.opens_at

    @property
    def is_withheld(self) -> bool:
        return self.terms.withholds_results and self.terms.released_at is None

    @property
    def last_counts(self) -> bool:
        """Whether the last submission counts, and not the best: without results, more tries would be free guesses."""
        return self.terms.withholds_results

    @property
    def awaits_start(self) -> bool:
        return self.terms.time_limit is not None and self.terms.started_at is None

    @property
    def timer_ends(self) -> datetime | None:
        """When a timer that they have started runs out. That is sooner if the assignment closes first."""
        if self.terms.time_limit is None or self.terms.started_at is None:
            return None
        return min(filter(None, (self.cutoff, self.due if self.terms.late_penalty == 100 else None)))

    @property
    def closes_at(self) -> datetime | None:
        """The last time at which work could earn anything, even with every slip day. None if there is no such time."""
        penalty = self.terms.late_penalty
        days = self.slip_limit + math.ceil(100 / penalty) - 1 if penalty >= _LEAST_PENALTY else None
        by_penalty = times.days_after(self.due, days, self.terms.zone) if self.due and days is not None else None
        return min(filter(None, (self.cutoff, by_penalty, self.terms.archived_at)), default=None)

    def has_closed(self, at: datetime) -> bool:
        return (closes := self.closes_at) is not None and at > closes

    def has_opened(self, at: datetime) -> bool:
        return self.opens <= at or (self.terms.opened_after is not None and self.terms.section_opens is None)

    def is_readable(self, at: datetime) -> bool:
        """Whether they may know its exercises."""
        return self.has_opened(at) and not self.awaits_start

    def days_late(self, received: datetime) -> int:
        return times.days_late(received, self.due, self.terms.zone) if self.due else 0

    def credit(self, received: datetime, slip_days: int = 0) -> float:
        """The share of its score that work received then keeps. At 0 the assignment has closed."""
        if self.cutoff and received > self.cutoff:
            return 0.0
        return max(0.0, 1 - (self.days_late(received) - slip_days) * self.terms.late_penalty / 100)

    def slip_days_for(self, received: datetime, available: int) -> int:
        """How many of these slip days would cover work received then. None do if it would still earn nothing."""
        days = min(self.days_late(received), self.slip_limit, available)
        return days if days and self.credit(received, days) else 0

    def earned(self, attempt: AttemptFacts) -> float:
        return attempt.score * self.credit(attempt.received_at, attempt.slip_days)

    def counts_as(self, attempt: AttemptFacts) -> float:
        """What it gives if it is the one that counts. `earned` chooses that one, and knows only the public rows."""
        return attempt.final_score * self.credit(attempt.received_at, attempt.slip_days)

    def could_earn(self, attempt: AttemptFacts, answers: Iterable[HandedIn]) -> float:
        """What it would earn with full marks for these of its answers, rounded so that equal ones compare equal."""
        gain = sum(each.weight * (1 - (each.share or 0)) for each in answers)
        return round((attempt.score + gain) * self.credit(attempt.received_at, attempt.slip_days), 6)

    def is_late(self, attempt: AttemptFacts) -> bool:
        return self.days_late(attempt.received_at) > attempt.slip_days

    def is_charged(self, attempt: AttemptFacts) -> bool:
        return self.assignment_id in attempt.charged_to

    def rule_on(self, attempts: Iterable[AttemptFacts]) -> list[tuple[AttemptFacts, Ruling]]:
        """Rules on each of a learner's attempts at one exercise, given in the ledger's order.

        One that was never charged, such as practice that an extension has since covered, can score while attempts
        are left, and uses none of them.
        """
        rulings, used = [], 0
        for attempt in attempts:
            ruling = self.ruling(attempt, used)
            used += ruling == "counts" and self.is_charged(attempt)
            rulings.append((attempt, ruling))
        return rulings

    def contenders(self, counted: list[AttemptFacts]) -> list[AttemptFacts]:
        """Those of these attempts whose best gives the score: all, or the last submission and any draft since."""
        if not self.last_counts:
            return counted
        return counted[max((at for at, each in enumerate(counted) if not each.is_draft), default=0) :]

    def attempts_left(self, attempts: Iterable[AttemptFacts]) -> int | None:
        """How many more attempts the learner has, or None for no limit. One that waits to be graded is used already."""
        if self.attempt_limit is None:
            return None
        counted = (attempt for attempt, ruling in self.rule_on(attempts) if ruling == "counts")
        return self.attempt_limit - sum(map(self.is_charged, counted))

    def ruling(self, attempt: AttemptFacts, used: int) -> Ruling:
        """Rules on one attempt, given how many were used before it."""
        if not self._follows_opening(attempt):
            return "before_opening"
        if self.credit(attempt.received_at, attempt.slip_days) == 0:
            return "after_closing"
        # One whose result was withheld stays charged, since giving it back would tell of the result.
        if attempt.status == "grader_error" and not attempt.charged_to:
            return "grader_error"
        return "over_limit" if used == self.attempt_limit else "counts"

    def _follows_opening(self, attempt: AttemptFacts) -> bool:
        terms = self.terms
        if terms.time_limit is not None and (terms.started_after is None or attempt.id <= terms.started_after):
            return False
        if terms.section_opens:
            return attempt.received_at >= terms.section_opens
        if terms.opened_after is not None and attempt.id > terms.opened_after:
            return True
        return attempt.received_at >= terms.opens_at and (terms.opens_by_clock or self.is_charged(attempt))
