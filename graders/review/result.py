"""What a review found, as plain data that can be stored or sent between machines."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import BaseModel, computed_field

from graders.spec.errors import ExerciseError, LineError


class Remark(NamedTuple):
    """A finding from a check that gives both problems and notes."""

    error: ExerciseError
    is_problem: bool = True


class ReviewComment(BaseModel):
    line: int
    message: str


class Survivor(BaseModel):
    """A mutant that passes every test."""

    line: int
    before: str
    after: str


class Strength(BaseModel):
    """How many of the solution's mutants the tests catch."""

    caught: int = 0
    survivors: list[Survivor] = []
    # Neither of these counts: the first the author marked, the second change only what the comparison ignores.
    equivalent: int = 0
    ignored: int = 0
    # Positions in `equivalent` of the entries that name no surviving mutant.
    stale_marks: list[int] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def share(self) -> float | None:
        """The share that is caught, or None where no mutant counts and so nothing was measured."""
        total = self.caught + len(self.survivors)
        return self.caught / total if total else None

    @property
    def summary(self) -> str:
        if self.share is None:
            return "the solution has no mutants to measure the tests by"
        total = self.caught + len(self.survivors)
        return f"the tests catch {self.caught} of {total} mutant{'s' * (total != 1)} ({100 * self.caught // total}%)"


class CodeReview(BaseModel):
    problems: list[ReviewComment]
    # Worth tidying, but no bar to publishing.
    notes: list[ReviewComment] = []
    # Null where the solution does not run, or its answers are not fixed.
    strength: Strength | None = None


def comments(errors: Iterable[ExerciseError | LineError]) -> list[ReviewComment]:
    """The errors in the order of the file, each once."""
    distinct = dict.fromkeys((error.line, error.cause) for error in errors)
    return [ReviewComment(line=line, message=cause) for line, cause in sorted(distinct, key=lambda each: each[0])]
