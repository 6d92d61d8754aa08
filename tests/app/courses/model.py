"""The rules of docs/teaching.md and docs/exams.md, written as plainly as possible, to check the site against.

The tests stay in January, when every day has 24 hours.
"""

import math
from collections import Counter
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
    withheld_by: set = field(default_factory=set)


@dataclass(eq=False)
class Learner:
    name: str
    is_removed: bool = False
    teaches: bool = False
    sent: list = field(default_factory=list)
    time_factor: float = 1
    extra_days: int = 0
    is_in_lab: bool = False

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
    # By learner: a due time, extra attempts, and whether they are excused.
    extensions: dict = field(default_factory=dict)
    overrides: dict = field(default_factory=dict)
    extra_credit: tuple = ()
    lab_due: datetime | None = None
    # How long after the due time late work is taken.
    late_for: timedelta | None = None
    slip_limit: int | None = None
    timer: timedelta | None = None
    # By learner: when they started, and what they had sent by then.
    starts: dict = field(default_factory=dict)
    is_withheld: bool = False
    last_counts: bool = False

    def extension(self, learner):
        return self.extensions.get(learner, (None, 0, False))

    def usual_due(self, learner):
        return self.lab_due if self.lab_due and learner.is_in_lab else self.due

    def own_due(self, learner):
        more = self.timer * (learner.time_factor - 1) if self.timer else learner.extra_days * DAY
        return max(filter(None, [self.usual_due(learner) + more, self.extension(learner)[0]]))

    def is_readable(self, learner):
        return not self.timer or learner in self.starts

    def takes(self, learner, sent):
        is_before_start = self.timer and (learner not in self.starts or sent in self.starts[learner][1])
        return sent.exercise in self.exercises and sent not in self.earlier and not is_before_start

    def days_late(self, learner, at):
        return max(0, math.ceil((at - self.own_due(learner)) / DAY))

    def credit(self, learner, at, slip_days=0):
        if self.late_for is not None and at > self.own_due(learner) + self.late_for:
            return 0
        if self.timer and learner in self.starts and at > self.starts[learner][0] + self.timer * learner.time_factor:
            return 0
        return max(0, 1 - (self.days_late(learner, at) - slip_days) * self.late_penalty / 100)

    def most_slip_days(self):
        if self.timer or not self.late_penalty or (self.last_counts and self.slip_limit is None):
            return 0
        return math.inf if self.slip_limit is None else self.slip_limit


class Replay:
    """One learner's term, gone through from the start. `weeks` are the oldest first.

    With `as_told`, it goes only by what the learner has been told.
    """

    def __init__(self, weeks, bank, learner, as_told=False):
        self.bank, self.learner = bank, learner
        self.scores, self.used, self.slip_days = Counter(), Counter(), Counter()
        for sent in learner.sent:
            for week in (each for each in weeks if each.takes(learner, sent)):
                self._count(week, sent, is_untold=as_told and sent.withheld_by)

    def _count(self, week, sent, is_untold):
        key, days = (week, sent.exercise), self._slip_days_for(week, sent.at)
        credit = week.credit(self.learner, sent.at, days)
        is_free_error = sent.score is None and not sent.uses_attempt_in and not is_untold
        if not credit or is_free_error or not self.attempts_left(*key):
            return
        self.used[key] += week in sent.uses_attempt_in
        earned = None if is_untold or sent.score is None else sent.score * credit
        is_better = earned is not None and earned > self.scores[key]
        if is_better or (week.last_counts and earned is not None):
            self.scores[key] = earned
        is_gain = is_better and (self.learner, sent.exercise) not in week.overrides
        if (is_gain or week.last_counts or is_untold) and not week.extension(self.learner)[2]:
            self.slip_days[week] = max(self.slip_days[week], days)

    def _slip_days_for(self, week, at):
        left = self.bank - self.slip_days.total() + self.slip_days[week]
        return min(week.days_late(self.learner, at), week.most_slip_days(), left)

    def credit(self, week, at):
        return week.credit(self.learner, at, self._slip_days_for(week, at))

    def attempts_left(self, week, exercise):
        return (week.attempt_limit or math.inf) + week.extension(self.learner)[1] - self.used[week, exercise]

    def percent(self, week):
        """None for someone who is excused."""
        earned = sum(week.overrides.get((self.learner, each), self.scores[week, each]) for each in week.exercises)
        out_of = len(set(week.exercises) - set(week.extra_credit)) or len(week.exercises)
        return None if week.extension(self.learner)[2] else 100 * earned / out_of
