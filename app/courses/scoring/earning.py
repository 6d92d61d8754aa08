"""What one member's attempts at one item earn. Nothing here touches the database."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from app.courses.scoring.rules import AttemptFacts, Ruling, ScoringRules
from app.submissions.tables import RECEIVED

# Scores have four places, so two that differ by less than this are the same.
_ROUNDING = 1.5e-4


class StandingFacts(NamedTuple):
    """What a Standing row stores."""

    member_id: int
    assignment_id: int
    exercise_id: str
    score: float
    attempts: int
    is_solved: bool
    is_late: bool
    is_overridden: bool
    best_id: int | None
    last_at: datetime | None
    is_better_after_closing: bool
    awaits_marking: bool

    @property
    def has_score(self) -> bool:
        return self.best_id is not None or self.is_overridden


@dataclass(frozen=True)
class Work:
    """One member's attempts at one exercise of one assignment."""

    member_id: int
    exercise_id: str
    rules: ScoringRules
    attempts: list[AttemptFacts]
    override: float | None
    # What the whole assignment has taken from their bank.
    slip_days: int = 0
    # When a challenge's private rows, which the reader may not know yet, will be told.
    reveals_at: datetime | None = None

    @property
    def key(self) -> tuple[int, int, str]:
        return self.member_id, self.rules.assignment_id, self.exercise_id

    @property
    def may_use_slip_days(self) -> bool:
        """Whether it can take from their bank, and so bears on their other assignments."""
        due = self.rules.due
        return bool(self.rules.slip_limit and due and any(each.received_at > due for each in self.attempts))

    @cached_property
    def rulings(self) -> list[tuple[AttemptFacts, Ruling]]:
        """Whether each attempt since the assignment opened counts, or why not."""
        return [each for each in self.rules.rule_on(self.attempts) if each[1] != "before_opening"]

    @cached_property
    def scored(self) -> list[AttemptFacts]:
        """The attempts that count, and have a verdict on the learner's work."""
        return [each for each in self._graded if each.status not in (RECEIVED, "grader_error")]

    @cached_property
    def to_mark(self) -> AttemptFacts | None:
        """The attempt that awaits marking, if one does.

        A later attempt that could earn as much replaces an earlier one, so staff mark no first tries. Of those that
        are left, the one that could earn the most is marked, and then any other that could still raise the score.
        """
        rules, scoring = self.rules, self.scoring
        if scoring is None or self.override is not None or rules.terms.is_excused:
            return None
        left: list[AttemptFacts] = []
        most = -1.0
        for attempt in reversed(rules.contenders(self.scored)):
            if (ceiling := rules.could_earn(attempt, attempt.by_hand or ())) > most + _ROUNDING:
                # What the timer handed in may be half rewritten, so it replaces nothing.
                left, most = [attempt, *left], most if attempt.is_draft else ceiling
        bar = rules.earned(scoring) + _ROUNDING
        worth_it = (each for each in left if each is left[0] or rules.could_earn(each, each.unmarked) > bar)
        return next((each for each in worth_it if each.unmarked), None)

    @cached_property
    def scoring(self) -> AttemptFacts | None:
        """The attempt that gives the score: the first of the best, or the last.

        A challenge's private rows have no say, or each try would be another draw on them. Of equal scores, the least
        late counts, then the best on the public rows, and then the latest.
        """
        return max(self.rules.contenders(self.scored), key=self._merit, default=None)

    @property
    def is_provisional(self) -> bool:
        """Whether its score is from a challenge's public rows, since the reader may not know the private ones yet."""
        held_out = self.scoring.held_out if self.scoring and self.override is None else None
        return held_out is not None and held_out.private is None

    def _merit(self, attempt: AttemptFacts) -> tuple[float, ...]:
        if attempt.held_out is None:
            return (self.rules.earned(attempt),)
        return (
            self.rules.earned(attempt),
            -self.rules.days_late(attempt.received_at),
            attempt.held_out.progress,
            attempt.id,
        )

    @cached_property
    def summary(self) -> StandingFacts:
        rules, graded, scoring = self.rules, self._graded, self.scoring
        practice = [attempt for attempt, ruling in self.rulings if ruling == "after_closing"]
        earned = rules.counts_as(scoring) if scoring else 0.0
        solving = [scoring] if scoring and rules.last_counts else graded
        return StandingFacts(
            self.member_id,
            rules.assignment_id,
            self.exercise_id,
            score=earned if self.override is None else self.override,
            attempts=sum(map(rules.is_charged, graded)),
            is_solved=any(attempt.status == "accepted" for attempt in solving),
            is_late=bool(scoring and rules.is_late(scoring)),
            is_overridden=self.override is not None,
            best_id=scoring.id if scoring else None,
            last_at=graded[-1].received_at if graded else None,
            is_better_after_closing=any(scoring is None or attempt.score > scoring.score for attempt in practice),
            awaits_marking=any(attempt.by_hand for attempt in graded) and self.to_mark is not None,
        )

    def signatures(self) -> dict[str, int | None]:
        """The latest submission for each way of being wrong."""
        return {attempt.signature: attempt.submission_id for attempt, _ in self.rulings if attempt.signature}

    @cached_property
    def _graded(self) -> list[AttemptFacts]:
        return [attempt for attempt, ruling in self.rulings if ruling == "counts" and attempt.status]
