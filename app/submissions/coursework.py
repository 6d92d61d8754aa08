"""What grading needs from the courses above it. The server's assembly plugs them in."""

from typing import Protocol

from sqlmodel import Session

from app.submissions.tables import Submission
from graders.report import Report


class GradingPolicy(Protocol):
    """How a learner's courses want their work on an exercise graded."""

    def allows(self, feature: str) -> bool: ...


class Coursework(Protocol):
    def policy_for(self, session: Session, user_id: str, exercise_id: str) -> GradingPolicy: ...

    def record_verdict(self, session: Session, submission: Submission, report: Report) -> None:
        """Called in the transaction that stores the result."""
