"""The Grader, which answers requests, and the one that does so on this machine."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from graders.grading import Preparer
from graders.report import Report
from graders.sandbox.pool import retried
from graders.sandbox.process import Priority
from graders.service.requests import Grade, ReplyT, Request, never
from graders.spec.exercise import Exercise


class Grader(ABC):
    """Runs code for the rest of the program, here or on a worker. Safe to share between threads."""

    @abstractmethod
    def ask(self, request: Request[ReplyT], is_cancelled: Callable[[], bool] = never) -> ReplyT:
        """Waits for the request's reply.

        Raises ExerciseError or SandboxError for a fault that is not the code's, UnreadableCode for code that is too
        large or is not text, and TooSlow where the request's priority is `quick` and it needs longer. Long work
        keeps calling `is_cancelled`, and raises Cancelled once that is true.
        """

    def grade(
        self,
        exercise: Exercise,
        code: str,
        *,
        examples_only: bool = False,
        counterexample: bool = True,
        priority: Priority = "normal",
        show_lines: bool = False,
    ) -> Report:
        """Short for asking `Grade`."""
        return self.ask(Grade(exercise, code, examples_only, counterexample, priority, show_lines))


class LocalGrader(Grader, Preparer):
    """Answers requests in this machine's sandbox, with nothing serialised."""

    def ask(self, request: Request[ReplyT], is_cancelled: Callable[[], bool] = never) -> ReplyT:
        return retried(lambda: request.run_until(self, is_cancelled))
