"""The services that grading and jobs work with, and what they ask of the courses above them."""

import secrets
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from sqlmodel import Session

from app.library.library import Library
from app.storage.database import Database
from app.submissions.policy import Policy
from app.submissions.queue import GradingQueue
from app.submissions.scheduler import Scheduler
from app.submissions.tables import Submission
from graders import Grader, Report


class Sender(NamedTuple):
    """Who sent a submission, as their instructor knows them."""

    course_id: int
    name: str
    email: str | None


class Coursework(Protocol):
    """The courses' say in a submission, in the order that it is asked for. `app.server.plugins` supplies it."""

    def policy_for(self, session: Session, user_id: str, exercise_id: str) -> Policy: ...

    def record_draft(self, session: Session, user_id: str, exercise_id: str, code: str) -> None:
        """Keeps a draft that a timer may have to hand in. Called in the transaction that saves it."""

    def record_attempt(self, session: Session, submission: Submission) -> bool:
        """Charges an attempt, or refuses, and says whether the result is withheld.

        Called in the transaction that stores the submission.
        """

    def record_verdict(self, session: Session, submission: Submission, report: Report) -> None:
        """Updates the sender's grades. Called in the transaction that stores the result."""

    def advised(self, services: "GradingServices", submission: Submission, report: Report) -> Report:
        """The report, led by whatever the sender's instructors tell those who are wrong in this way."""

    def report_with_marks(self, session: Session, submission_id: int, report: Report, *, for_staff: bool) -> Report:
        """The report, with the marks that staff have given to its parts."""

    def scores_with_marks(self, session: Session, submission_ids: Collection[int]) -> dict[int, float]:
        """The scores of those that have marks which their owner may know."""

    def sender(self, session: Session, staff_id: str, submission: Submission, *, is_public: bool) -> Sender | None:
        """Who sent it, if this member of staff may read it."""


@dataclass(frozen=True, kw_only=True)
class GradingServices:
    """The part of the `Site` that grading and jobs may use."""

    database: Database
    library: Library
    grader: Grader
    queue: GradingQueue
    scheduler: Scheduler
    coursework: Coursework
    # Tells this server from others on the same database.
    server_id: str = field(default_factory=lambda: secrets.token_hex(8))
    # The ids of the submissions in its queue.
    in_hand: set[int] = field(default_factory=set)
    # The searches in its queue, by their job's kind and subject.
    searches_in_hand: dict[tuple[str, int], Future[None]] = field(default_factory=dict)
