"""An assignment's settings, as the API takes them and as its form holds them."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from app.courses import times
from app.courses.tables.assignments import SWITCHES, Assignment, Item
from app.web.forms import SentForm
from app.web.parameters import Title

DEFAULT_POINTS = 10
# In the form, this and an exercise's id name the field for its points.
POINTS = "points "
_Time = Annotated[str, Field(max_length=40, description="ISO 8601; without an offset, in the course's time zone.")]


class ItemFields(BaseModel):
    id: Title
    points: float = Field(DEFAULT_POINTS, gt=0, le=10_000)


class AssignmentFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Title
    exercises: list[Title | ItemFields] = Field(max_length=200)
    due: _Time | None = None
    opens: _Time | None = Field(None, description="By default, now.")
    late_penalty: float = Field(100, ge=0, le=100, description="Per cent lost for each day or part of one.")
    attempt_limit: int | None = Field(None, ge=1, le=10_000, description="Submissions for each exercise.")
    hints: bool = True
    counterexamples: bool = True
    locating: bool = Field(True, description="The search for the faulty line. Locked with counterexamples too.")
    plots: bool = True
    solutions: bool = False
    show_lines: bool = Field(False, description="Whether a private exercise's hidden tests may point at a line.")

    @classmethod
    def of(cls, assignment: Assignment, items: list[Item], zone: str) -> Self:
        return cls(
            **assignment.model_dump(include={"title", "late_penalty", "attempt_limit", *SWITCHES}),
            exercises=[ItemFields(id=item.exercise_id, points=item.points) for item in items],
            opens=times.for_input(assignment.opens_at, zone),
            due=times.for_input(assignment.due_at, zone) or None,
        )

    def items(self) -> list[ItemFields]:
        return [each if isinstance(each, ItemFields) else ItemFields(id=each) for each in self.exercises]

    def by_input(self) -> dict[str, Any]:
        """The values under the names of the form's inputs."""
        return self.model_dump(exclude={"exercises"}) | {POINTS + item.id: item.points for item in self.items()}

    def merged(self, sent: SentForm, current: Self) -> Self:
        """The settings to store, keeping what others have changed since the form was opened, exercise by exercise."""
        if sent.origin.seen is None:
            return self
        typed, stored = self.by_input(), current.by_input()
        # An exercise that is not chosen has no points.
        unchosen = dict.fromkeys(name for name in typed | stored if name.startswith(POINTS))
        sent.origin.seen = unchosen | sent.origin.seen
        values = sent.merged(unchosen | typed, unchosen | stored)
        points = {name.removeprefix(POINTS): values.pop(name) for name in unchosen}
        return type(self)(**values, exercises=[ItemFields(id=id_, points=each) for id_, each in points.items() if each])
