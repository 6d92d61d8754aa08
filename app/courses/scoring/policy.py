"""What a learner's assignments allow them on an exercise."""

from dataclasses import dataclass

from sqlmodel import Session

from app.courses.scoring import prospects
from app.courses.scoring.assigned import Assigned, assigned_to
from app.courses.scoring.prospects import Prospect
from app.library.entries import ExerciseEntry
from app.storage.columns import now
from app.storage.database import Database
from app.submissions.policy import Policy

# Each of these would tell whether code is right. A plot of the solution, for one, shows answers beyond the examples.
_WITHHELD = ("results", "solutions", "plots", "locating")


@dataclass(frozen=True)
class CoursePolicy(Policy):
    """The policy that a learner's open assignments give. The strictest lock wins."""

    assigned: list[Assigned]

    @property
    def course_ids(self) -> set[int]:
        return {each.course_id for each in self.assigned}

    def allows(self, feature: str) -> bool:
        if feature in _WITHHELD and any(each.rules.is_withheld for each in self.assigned):
            return False
        if feature == "results":
            return True
        # The search runs on the inputs that counterexamples come from, and tells of them.
        needed = (feature, "counterexamples") if feature == "locating" else (feature,)
        return all(each.is_open[name] for each in self.assigned for name in needed)

    def shows_lines(self, entry: ExerciseEntry) -> bool:
        return super().shows_lines(entry) or self.allows("show_lines")

    def prospects(self, database: Database, user_id: str, exercise_id: str) -> list[Prospect]:
        with database.read() as session:
            return prospects.with_notes(session, user_id, self.assigned, exercise_id)


def policy_for(session: Session, user_id: str, exercise_id: str) -> Policy:
    assigned = assigned_to(session, user_id, exercise_id, now())
    return CoursePolicy(assigned) if assigned else Policy()
