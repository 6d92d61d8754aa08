"""One member's sheet: their own times in each assignment, and how they stand. It is worked out from the ledger."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, Field
from sqlmodel import Session, select

from app.courses.assignments import editing
from app.courses.scoring import prospects, slip_days, standings, work
from app.courses.scoring.rules import AttemptFacts, ScoringRules
from app.courses.tables.assignments import Assignment, Item, Override, out_of
from app.courses.tables.people import Course, Member, can
from app.library.library import Library
from app.storage.columns import now
from app.submissions.tables import RECEIVED

# An assignment id and an exercise id.
_Key = tuple[int, str]
_WITHHELD_ELSEWHERE = "Another assignment withholds some of your results for this, so they are not in this score yet."
_DRAFT_HANDED_IN = "Your draft was handed in when your time was up. It counts if it earns more than you had submitted."


class ExerciseGrade(BaseModel):
    id: str
    title: str
    points: float
    extra_credit: bool
    earned: float | None = Field(description="Null while results are withheld.")
    attempts: int
    solved: bool | None = Field(description="Null while results are withheld.")
    late: bool
    awaits_marking: bool = Field(description="Staff have yet to mark an answer, so `earned` may still rise.")
    provisional: bool = Field(description="`earned` is from a challenge's public rows until the assignment closes.")
    private_metrics: list[float | None] = Field(description="Each challenge's, once the assignment has closed.")
    override: str | None = Field(description="The instructor's comment, where they have overridden the score.")
    note: str | None = Field(description="Why the learner's solution does not count, or that a timer handed work in.")


class AssignmentGrade(BaseModel):
    """An assignment as it is for one member: the times, limits and timer are their own."""

    id: int
    title: str
    opens: datetime
    due: datetime | None
    extended: bool
    late_penalty: float
    late_until: datetime | None
    attempt_limit: int | None
    has_opened: bool
    is_open: bool = Field(description="Whether work sent now can still earn something.")
    credit: float = Field(description="The share of its score that work sent now keeps.")
    slip_days_used: int
    slip_days_left: int = Field(description="Those that this assignment can still take.")
    slip_days_needed: int = Field(description="Those that work sent now would take.")
    time_limit: float | None = Field(description="Minutes. Until the timer is started, `exercises` is empty.")
    timer_ends: datetime | None = Field(description="Null until the timer is started.")
    results: bool = Field(description="False while they are withheld.")
    last_counts: bool = Field(description="Whether the last submission counts, and not the best.")
    leaderboard: bool
    excused: bool
    percent: float | None = Field(description="Null while results are withheld, and for someone who is excused.")
    exercises: list[ExerciseGrade]


def percent(earned: float, possible: float) -> float:
    return round(100 * earned / possible, 2)


def sheet(
    session: Session, library: Library, course: Course, member: Member, *, for_staff: bool
) -> list[AssignmentGrade]:
    """How one member stands in each assignment: as staff see that, or else with only what is open to the learner."""
    assignments, items = editing.listed(session, course.id), editing.items_by_assignment(session, course.id)
    rules = {key[1]: each for key, each in work.rules_for(session, [member.id]).items()}
    works, solved = [], set()
    if can(member, "learn"):
        verdicts = standings.unsettled(session, course.id).verdicts(session, [member.id])
        works = work.load(session, [member.id], work.Reading(verdicts, for_learner=not for_staff))
        assigned = {item.exercise_id for each in items.values() for item in each}
        solved = prospects.solved_among(session, member.user_id, assigned)
    overrides = session.exec(select(Override).where(Override.member_id == member.id))
    record = _Record(
        library,
        for_staff,
        works={(each.rules.assignment_id, each.exercise_id): each for each in works},
        comments={(each.assignment_id, each.exercise_id): each.comment for each in overrides},
        solved_ids=solved,
        slip_days=slip_days.spent_on(works),
        at=now(),
    )
    return [
        record.assignment_grade(each, rules[each.id], items[each.id])
        for each in assignments
        if each.id in items and each.id in rules and (for_staff or rules[each.id].has_opened(record.at))
    ]


@dataclass(frozen=True)
class _Record:
    """All that a sheet is made from. Nothing withheld leaves it, unless it is for staff."""

    library: Library
    for_staff: bool
    works: dict[_Key, work.Work]
    comments: dict[_Key, str]
    solved_ids: set[str]
    slip_days: Counter[int]
    at: datetime

    def assignment_grade(self, assignment: Assignment, rules: ScoringRules, items: list[Item]) -> AssignmentGrade:
        terms, has_opened = rules.terms, rules.has_opened(self.at)
        lateness = prospects.lateness(rules, self.slip_days, self.at)
        has_score = self._shows_results(rules) and not terms.is_excused
        readable = items if self.for_staff or not rules.awaits_start else []
        return AssignmentGrade(
            id=assignment.id,
            title=assignment.title,
            opens=rules.opens,
            due=rules.due,
            extended=rules.due != terms.usual_due,
            late_penalty=terms.late_penalty,
            late_until=terms.own_late_until,
            attempt_limit=rules.attempt_limit,
            has_opened=has_opened,
            is_open=has_opened and lateness.credit > 0,
            credit=lateness.credit,
            slip_days_used=self.slip_days[assignment.id],
            slip_days_left=lateness.slip_days_left,
            slip_days_needed=lateness.slip_days,
            time_limit=terms.own_timer.total_seconds() / 60 if terms.own_timer else None,
            timer_ends=rules.timer_ends,
            results=not rules.is_withheld,
            last_counts=rules.last_counts,
            leaderboard=assignment.leaderboard,
            excused=bool(terms.is_excused),
            percent=percent(sum(map(self._earned, items)), out_of(items)) if has_score else None,
            exercises=[self._exercise_grade(rules, item) for item in readable],
        )

    def _exercise_grade(self, rules: ScoringRules, item: Item) -> ExerciseGrade:
        key, is_shown = (item.assignment_id, item.exercise_id), self._shows_results(rules)
        theirs = self.works.get(key)
        standing = theirs.summary if theirs else None
        counted = [attempt for attempt, ruling in theirs.rulings if ruling == "counts"] if theirs else []
        is_solved = bool(standing and standing.is_solved)
        held_out = theirs.scoring.held_out if theirs and theirs.scoring and is_shown else None
        return ExerciseGrade(
            id=item.exercise_id,
            title=self.library.title(item.exercise_id),
            points=item.points,
            extra_credit=item.is_extra_credit,
            earned=round(self._earned(item), 4) if is_shown else None,
            attempts=standing.attempts if standing else 0,
            solved=is_solved if is_shown else None,
            late=bool(standing and standing.is_late) if is_shown else any(map(rules.is_late, counted[-1:])),
            awaits_marking=bool(standing and standing.awaits_marking and is_shown),
            provisional=bool(theirs and theirs.is_provisional and is_shown),
            private_metrics=(held_out.private if held_out else None) or [],
            override=self.comments.get(key) if is_shown else None,
            note=None if is_solved else self._note(rules, item, theirs, counted),
        )

    def _note(
        self, rules: ScoringRules, item: Item, theirs: work.Work | None, counted: list[AttemptFacts]
    ) -> str | None:
        if not rules.is_withheld and any(attempt.status == RECEIVED for attempt in counted):
            return _WITHHELD_ELSEWHERE
        if counted and counted[-1].is_draft:
            return _DRAFT_HANDED_IN
        if item.exercise_id in self.solved_ids:
            return prospects.why_uncounted(rules, theirs.attempts if theirs else [])
        return None

    def _earned(self, item: Item) -> float:
        theirs = self.works.get((item.assignment_id, item.exercise_id))
        return item.points * theirs.summary.score if theirs else 0

    def _shows_results(self, rules: ScoringRules) -> bool:
        return self.for_staff or not rules.is_withheld
