"""An assignment's settings, as the API takes them and as its form holds them."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from app.courses import times
from app.courses.tables.assignments import SWITCHES, Assignment, Item
from app.web.forms import SentForm
from app.web.parameters import Title

DEFAULT_POINTS = 10
# In the form, each of these and an exercise's id name one of its fields.
POINTS, EXTRA_CREDIT = "points ", "extra "
# A program that replaces an assignment may know nothing of these, and must not thereby give an exam away.
KEPT_UNLESS_GIVEN = {"late_until", "slip_limit", "time_limit", "results", "leaderboard"}
MOST_SLIP_DAYS, MOST_MINUTES = 365, 100_000
Time = Annotated[str, Field(max_length=40, description="ISO 8601; without an offset, in the course's time zone.")]


class ItemFields(BaseModel):
    id: Title
    points: float = Field(DEFAULT_POINTS, gt=0, le=10_000)
    extra_credit: bool = Field(False, description="Its points are earned on top of the assignment's total.")


class AssignmentFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Title
    exercises: list[Title | ItemFields] = Field(max_length=200)
    due: Time | None = None
    opens: Time | None = Field(None, description="By default, now.")
    late_penalty: float = Field(100, ge=0, le=100, description="Per cent lost for each day or part of one.")
    attempt_limit: int | None = Field(None, ge=1, le=10_000, description="Submissions for each exercise.")
    hints: bool = True
    counterexamples: bool = True
    locating: bool = Field(True, description="The search for the faulty line. Locked with counterexamples too.")
    plots: bool = True
    solutions: bool = False
    show_lines: bool = Field(False, description="Whether a private exercise's hidden tests may point at a line.")
    leaderboard: bool = Field(False, description="Whether learners see a ranking in its challenges.")
    late_until: Time | None = Field(None, description="The last time for late work, whatever the penalty.")
    slip_limit: int | None = Field(
        None, ge=0, le=MOST_SLIP_DAYS, description="The most slip days that it takes. By default any, or in an exam 0."
    )
    time_limit: int | None = Field(None, ge=1, le=MOST_MINUTES, description="Minutes, from when each learner starts.")
    results: bool = Field(True, description="False withholds them until they are released, which true then does.")

    @classmethod
    def of(cls, assignment: Assignment, items: list[Item], zone: str) -> Self:
        return cls(
            **assignment.model_dump(
                include={"title", "late_penalty", "attempt_limit", "slip_limit", "time_limit", *SWITCHES}
            ),
            exercises=[
                ItemFields(id=item.exercise_id, points=item.points, extra_credit=item.is_extra_credit) for item in items
            ],
            late_until=times.for_input(assignment.late_until, zone) or None,
            results=not assignment.is_withheld,
            opens=times.for_input(assignment.opens_at, zone),
            due=times.for_input(assignment.due_at, zone) or None,
        )

    def items(self) -> list[ItemFields]:
        return [each if isinstance(each, ItemFields) else ItemFields(id=each) for each in self.exercises]

    def by_input(self) -> dict[str, Any]:
        """The values under the names of the form's inputs."""
        points = {POINTS + item.id: item.points for item in self.items()}
        extra = {EXTRA_CREDIT + item.id: True for item in self.items() if item.extra_credit}
        return self.model_dump(exclude={"exercises"}) | points | extra

    def filled_from(self, current: Self) -> Self:
        return self.model_copy(update=current.model_dump(include=KEPT_UNLESS_GIVEN - self.model_fields_set))

    def merged(self, sent: SentForm, current: Self) -> Self:
        """The settings to store, keeping what others have changed since the form was opened, exercise by exercise."""
        if sent.origin.seen is None:
            return self
        typed, stored = self.by_input(), current.by_input()
        # An exercise that is not chosen has no points.
        unchosen = dict.fromkeys(name for name in typed | stored if name.startswith((POINTS, EXTRA_CREDIT)))
        sent.origin.seen = unchosen | sent.origin.seen
        values = sent.merged(unchosen | typed, unchosen | stored)
        by_name = {name: values.pop(name) for name in unchosen}
        points = {name.removeprefix(POINTS): each for name, each in by_name.items() if name.startswith(POINTS) and each}
        items = [
            ItemFields(id=id_, points=each, extra_credit=bool(by_name.get(EXTRA_CREDIT + id_)))
            for id_, each in points.items()
        ]
        return type(self)(**values, exercises=items)
