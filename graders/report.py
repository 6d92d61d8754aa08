"""The report: what the command line prints and the API returns."""

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, Field

from graders.learner_code import is_starter
from graders.notebooks.cells import cell_line
from graders.values.pictures import WithFigures
from graders.values.views import ShownPart

Status = Literal["accepted", "wrong_answer", "rule_broken", "error", "time_limit", "memory_limit", "grader_error"]
# All that a hidden case may say about why it failed.
CaseFailure = Literal[
    "wrong_value",
    "wrong_shape",
    "wrong_type",
    "not_rounded",
    "error",
    "time_limit",
    "memory_limit",
    "not_run",
]

# `answered` is a question that has not been graded, as by Run. Only a course makes a part `marked`.
PartState = Literal[
    "right", "partly_right", "wrong", "unanswered", "unreadable", "answered", "awaiting_marking", "marked"
]


class PartResult(BaseModel):
    """How one part of an exercise went."""

    letter: str = Field(description="Empty for the tests that stand outside the lettered parts.")
    title: str
    kind: Literal["code", "choice", "number", "written", "figure", "challenge"]
    variable: str | None = Field(None, description="The name under which a question's answer is kept.")
    state: PartState
    points: float
    earned: float = 0
    answer: list[str] = Field([], description="What was given: each chosen option, or else the one text.")
    explanation: str = Field("", description="Markdown on why that answer is right or wrong.")
    metric: float | None = Field(None, description="A challenge's metric on the public rows, if it has a value.")


class PrivateResult(BaseModel):
    """How a submission's challenges went on their private rows. Its sender is never given it with the report."""

    score: float
    parts: list[PartResult]
    # How far the public metrics have come from their baselines, with no cap at the target. It ranks equal scores.
    public_progress: float


class HiddenCase(BaseModel):
    name: str
    hidden: Literal[True] = True
    passed: bool
    failure: CaseFailure | None = None


class Grid(BaseModel):
    """A window onto an expected array and the learner's, around their first difference."""

    part: str = Field(description="Which part of the result, as a subscript such as `[0]`.")
    name: str = Field("", description="What the task calls that part, such as `db`, if it has a name.")
    rows: list[int]
    columns: list[int] = Field(description="Empty for a vector, which is shown as one column.")
    expected: list[list[str]]
    actual: list[list[str]]
    differs: list[list[bool]]
    differing: int
    size: int


class VisibleCase(BaseModel):
    name: str
    hidden: Literal[False] = False
    passed: bool
    failure: CaseFailure | None = None
    setup: str
    call: str
    expected: str
    result: str | None = Field(description="Null where the call gave no value.")
    output: str
    difference: str | None = Field(None, description="Where the result first differs from the expected value.")
    traceback: str | None = None
    grids: list[Grid] = []
    tables: list[ShownPart] = Field([], description="Both values part by part, where they hold a DataFrame or Series.")


class Mark(BaseModel):
    """A place in the learner's code that the feedback is about. Column 0 is the whole line."""

    line: int
    column: int = 0
    message: str
    end_line: int | None = Field(None, description="With `end_column`, where a marked expression ends.")
    end_column: int | None = Field(None, description="The first column after it.")
    cell: int | None = Field(None, description="In a notebook, the cell. `line` counts through all the cells' code.")
    cell_line: int | None = Field(None, description="The line within that cell.")

    def in_cell(self, lines: list[str]) -> "Mark":
        """The mark with its cell, if the code's `lines` came from a notebook."""
        place = cell_line(lines, self.line)
        return self.model_copy(update={"cell": place.cell, "cell_line": place.line}) if place else self

    def places(self, lines: list[str]) -> Iterator[tuple[int, int]]:
        """The line number and index of each character to underline in the code's `lines`, leaving out indentation."""
        last = self.end_line or self.line
        for number, line in enumerate(lines[self.line - 1 : last], self.line):
            start = max(len(line) - len(line.lstrip()), self.column - 1 if number == self.line else 0)
            end = self.end_column - 1 if self.end_column and number == last else len(line)
            yield from ((number, index) for index in range(start, min(end, len(line))))


class LocatedFault(BaseModel):
    """What a search has shown about a wrong submission. Its marks share one message, and the best guess is first."""

    marks: list[Mark]
    # The kind of slip, in a sentence. It counts as a hint.
    slip: str | None
    # The submission with the slip mended. It is as good as the solution.
    repaired: str | None


class Report(WithFigures, BaseModel):
    status: Status
    score: float = Field(ge=0, le=1)
    cases: list[VisibleCase | HiddenCase] = []
    parts: list[PartResult] = []
    feedback: list[str] = []
    counterexample: VisibleCase | None = None
    marks: list[Mark] = []
    traceback: str | None = Field(None, description="Set where the code failed before any case.")
    # Why the status is `grader_error`. It can quote hidden tests, so it is left out of every dump.
    fault: str | None = Field(None, exclude=True, repr=False)
    # Equal for submissions that are wrong in the same way. It is derived from hidden cases, so it is left out too.
    signature: str = Field("", exclude=True, repr=False)
    # Left out too, since a learner who saw it could climb on the rows that decide their grade.
    private: PrivateResult | None = Field(None, exclude=True, repr=False)
    # Whether a listed mistake's message leads the feedback.
    diagnosed: bool = False

    def is_worth_searching(self, code: str, starter: str) -> bool:
        """Whether this is a wrong answer from code that loads and is the learner's own, so that `Locate` may help."""
        is_wrong = self.status in ("wrong_answer", "error", "time_limit", "memory_limit")
        has_run = not self.traceback and any(case.failure != "not_run" for case in self.cases)
        has_failed = not all(case.passed for case in self.cases)
        return is_wrong and has_run and has_failed and not is_starter(code, starter)

    @property
    def points_awaiting_marking(self) -> float:
        """The points that staff have yet to decide, which `score` counts as not earned."""
        return sum(part.points for part in self.parts if part.state == "awaiting_marking")

    def on_private_rows(self) -> "Report":
        """A copy with the score and the parts that count for a grade. Its status and feedback are as they were."""
        return (
            self.model_copy(update={"score": private.score, "parts": private.parts})
            if (private := self.private)
            else self
        )

    def with_fault(self, fault: LocatedFault) -> "Report":
        """A copy that marks the fault first. Its sentence comes second, after the one that says what is wrong."""
        feedback = [*self.feedback[:1], fault.marks[0].message, *self.feedback[1:]]
        return self.model_copy(update={"feedback": feedback, "marks": [*fault.marks, *self.marks]})
