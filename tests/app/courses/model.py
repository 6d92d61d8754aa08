"""The rules of docs/teaching.md, written as plainly as possible, to check the site against."""

import math
from dataclasses import dataclass, field
from datetime import datetime, timedelta

DAY = timedelta(days=1)


@dataclass(eq=False)
class Sent:
    exercise: str
    at: datetime
    code: str | None
    # None is a grader error.
    score: float | None
    uses_attempt_in: list


@dataclass(eq=False)
class Learner:
    name: str
    is_removed: bool = False
    teaches: bool = False
    sent: list = field(default_factory=list)

    @property
    def learns(self):
        return not (self.is_removed or self.teaches)


@dataclass(eq=False)
class Week:
    exercises: list
    opens: datetime
    due: datetime
    late_penalty: int
    attempt_limit: int | None
    # What had been sent when it opened, and does not count.
    earlier: list
    extensions: dict = field(default_factory=dict)
    overrides: dict = field(default_factory=dict)

    def credit(self, learner, at):
        """The tests stay in January, when every day has 24 hours."""
        due = max(self.due, self.extensions.get(learner, (None, 0))[0] or self.due)
        return max(0, 1 - max(0, math.ceil((at - due) / DAY)) * self.late_penalty / 100)

    def result(self, learner, exercise):
        """Their score, and how many attempts they have used and have left."""
        limit = (self.attempt_limit or math.inf) + self.extensions.get(learner, (None, 0))[1]
        best, used = 0, 0
        for sent in learner.sent:
            credit = self.credit(learner, sent.at)
            if (
                sent.exercise == exercise
                and sent not in self.earlier
                and sent.score is not None
                and credit
                and used < limit
            ):
                best = max(best, sent.score * credit)
                used += self in sent.uses_attempt_in
        return self.overrides.get((learner, exercise), best), used, limit - used

    def percent(self, learner):
        return 100 * sum(self.result(learner, each)[0] for each in self.exercises) / len(self.exercises)
