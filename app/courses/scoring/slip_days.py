"""Spends a learner's bank of slip days.

No balance is stored. It follows from the ledger, so it is right again after any extension, override or regrade.
Attempts draw on the bank in the order that they were sent, so later work never takes days that earlier work has had.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from app.courses.scoring.earning import Work
from app.courses.scoring.rules import AttemptFacts, ScoringRules
from app.submissions.tables import RECEIVED


def covered(works: list[Work]) -> list[Work]:
    """All of one member's work, with each late attempt given the slip days that they had for it."""
    spent: Counter[int] = Counter()
    walks = [_Walk(each) for each in works if each.may_use_slip_days]
    # One submission can count in two assignments. The older of them is served first.
    sent = [(attempt, each) for each in walks for attempt in each.work.attempts]
    for attempt, walk in sorted(sent, key=lambda pair: (pair[0].id, pair[1].work.rules.assignment_id)):
        rules = walk.work.rules
        days = rules.slip_days_for(attempt.received_at, available(rules, spent))
        if walk.pays_for(attempt._replace(slip_days=days)):
            spent[rules.assignment_id] = max(spent[rules.assignment_id], days)
    attempts = {walk.work.key: walk.attempts for walk in walks}
    return [
        replace(each, attempts=attempts.get(each.key, each.attempts), slip_days=spent[each.rules.assignment_id])
        for each in works
    ]


def spent_on(works: Iterable[Work]) -> Counter[int]:
    """The slip days that each assignment has taken, by its id, given all of one member's work."""
    return Counter({each.rules.assignment_id: each.slip_days for each in works})


def available(rules: ScoringRules, spent: Counter[int]) -> int:
    """The slip days that an assignment can have in all, counting those that it has taken."""
    return min(rules.slip_limit, rules.terms.slip_bank - spent.total() + spent[rules.assignment_id])


@dataclass
class _Walk:
    """How far the spending has got through the attempts at one item."""

    work: Work
    attempts: list[AttemptFacts] = field(default_factory=list)
    used: int = 0
    best: float = 0
    # The answers for marking that have been handed in so far.
    answers: set[tuple[str, str]] = field(default_factory=set)

    def pays_for(self, attempt: AttemptFacts) -> bool:
        """Takes the next attempt, and says whether it uses its slip days. Late work that gains nothing is free."""
        rules = self.work.rules
        self.attempts.append(attempt)
        if rules.ruling(attempt, self.used) != "counts":
            return False
        self.used += rules.is_charged(attempt)
        # A new answer holds its days until its mark shows whether it needed them.
        unknown = [each for each in attempt.unmarked if each.key not in self.answers]
        self.answers.update(each.key for each in attempt.by_hand or ())
        is_better = (rules.could_earn(attempt, unknown) if unknown else rules.earned(attempt)) > self.best
        self.best = max(self.best, rules.earned(attempt))
        if rules.terms.is_excused:
            return False
        # While its result is not known to them, the balance must not depend on it.
        if rules.last_counts or attempt.status in (None, RECEIVED):
            return True
        return is_better and self.work.override is None
