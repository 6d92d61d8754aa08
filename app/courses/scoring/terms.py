"""Works out one learner's own times, from an assignment's and from all that staff have granted them."""

from datetime import datetime, timedelta
from typing import NamedTuple

from app.courses import times


class Terms(NamedTuple):
    """All that is stored about how an assignment treats one learner. The tables say what each means."""

    assignment_id: int
    opens_at: datetime
    opened_after: int | None
    opens_by_clock: bool
    due_at: datetime | None
    late_penalty: float
    late_until: datetime | None
    slip_limit: int | None
    attempt_limit: int | None
    time_limit: int | None
    withholds_results: bool
    released_at: datetime | None
    # Of the course.
    zone: str
    slip_bank: int
    archived_at: datetime | None
    # Of the learner's sections.
    section_opens: datetime | None
    section_due: datetime | None
    # Of their accommodation.
    time_factor: float
    extra_days: int
    # Of their extension.
    extended_to: datetime | None
    extra_attempts: int
    extra_minutes: int
    is_excused: bool | None
    # Of their sitting.
    started_at: datetime | None
    started_after: int | None

    @property
    def usual_due(self) -> datetime | None:
        """When it is due for those around them."""
        return self.section_due or self.due_at

    @property
    def own_timer(self) -> timedelta | None:
        if self.time_limit is None:
            return None
        return timedelta(seconds=round(60 * (self.time_limit * self.time_factor + self.extra_minutes)))

    @property
    def own_due(self) -> datetime | None:
        if (due := self.usual_due) is None:
            return None
        if self.time_limit and self.own_timer:
            # A longer timer would be of no use in an exam that closed at the usual time.
            due += self.own_timer - timedelta(minutes=self.time_limit)
        else:
            due = times.days_after(due, self.extra_days, self.zone)
        # An extension never shortens, even if the whole class's time is later moved past it.
        return max(due, self.extended_to or due)

    @property
    def own_late_until(self) -> datetime | None:
        """Late work is taken for as long after their own due time as after everyone's."""
        if self.late_until and self.due_at and (due := self.own_due):
            return self.late_until + (due - self.due_at)
        return None

    @property
    def own_slip_limit(self) -> int:
        """The most slip days that it takes. They are of no use where lateness costs nothing."""
        if not (self.slip_bank and self.late_penalty and self.usual_due) or self.time_limit:
            return 0
        if self.slip_limit is None:
            return 0 if self.withholds_results else self.slip_bank
        return min(self.slip_limit, self.slip_bank)
