"""What a learner may do on an exercise."""

from collections.abc import Collection, Sequence

from app.library.entries import ExerciseEntry
from app.storage.database import Database


class Policy:
    """Outside any course everything is allowed. Courses extend this with their assignments' rules."""

    @property
    def course_ids(self) -> Collection[int]:
        """The learner's courses that have opened the exercise to them."""
        return ()

    def allows(self, feature: str) -> bool:
        """Whether they get "results", "hints", "solutions", "plots", "counterexamples" or "locating"."""
        return True

    def shows_lines(self, entry: ExerciseEntry) -> bool:
        """Whether hidden tests may point at a line of their code."""
        return entry.exercise.spec.shows_lines(is_public=entry.is_public)

    def prospects(self, database: Database, user_id: str, exercise_id: str) -> Sequence[object]:
        """What a submission sent now would count for, as the courses' templates show it."""
        return ()
