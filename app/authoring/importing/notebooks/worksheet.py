"""A course's notebook in one shape, whichever tool it was written for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from app.authoring.importing import syntax
from app.authoring.importing.questions import Account
from graders.notebooks.program import python_in

# In test code, `assert same_as_solution(text, saved)` asks for the text that the solution gives there.
AS_SOLUTION = "same_as_solution"

_RUN = re.compile(r"(?m)^%run +(?:-i +)?(?:\./)?(\w+)\.py *$")
_MAGIC = re.compile(r"(?m)^([ \t]*)(%[a-zA-Z]|![^=]|\?\w|[\w.]+\?\??$).*$")


@dataclass(eq=False)
class Text:
    markdown: str
    # Base 64, by name and then by media type.
    attachments: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(eq=False)
class Code:
    # Its place in the notebook, from 1.
    number: int
    solution: str
    # None where the cell is given to learners as it is.
    starter: str | None = None


@dataclass(eq=False)
class Test:
    """Code that earns all its points if it raises nothing."""

    name: str
    code: str
    # What learners were shown of the code.
    visible: str
    points: float


@dataclass(eq=False)
class Question:
    name: str
    # All since the question before it.
    cells: list[Text | Code | Test]
    all_or_nothing: bool = False
    # Set where staff mark it.
    hand_points: float | None = None
    for_markers: str = ""

    @property
    def tests(self) -> list[Test]:
        return [cell for cell in self.cells if isinstance(cell, Test)]

    @property
    def answers(self) -> list[Code]:
        return [cell for cell in self.cells if isinstance(cell, Code) and cell.starter is not None]

    @property
    def points(self) -> float:
        return sum(test.points for test in self.tests) + (self.hand_points or 0)


@dataclass
class Worksheet:
    tool: str
    questions: list[Question] = field(default_factory=list)
    # The cells after the last question.
    rest: list[Text | Code | Test] = field(default_factory=list)
    account: Account = field(default_factory=Account)
    # What holds hidden tests, and so is never among an exercise's files.
    withheld: list[Path] = field(default_factory=list)
    # The files and folders that only the autograder had, and those that learners were given, where it lists them.
    secret: list[Path] = field(default_factory=list)
    handed_out: list[Path] | None = None

    @property
    def is_nbgrader(self) -> bool:
        """Its tests are cells like any other: their names last, and a last number is partial credit."""
        return self.tool == "nbgrader"

    def cells(self) -> Iterator[Text | Code | Test]:
        return (cell for question in self.questions for cell in question.cells)

    def close(self, name: str, hand_points: float | None = None, for_markers: str = "") -> Question:
        """Makes a question of the cells since the last one."""
        question = Question(name, self.rest, hand_points=hand_points, for_markers=for_markers.strip())
        self.questions.append(question)
        self.rest = []
        return question


def as_python(source: str) -> str:
    """A cell's code without what only IPython understands."""
    code = re.sub(r"(?m)^# %%.*\n?", "", python_in(_RUN.sub(r"from \1 import *", source)))
    return code if syntax.is_python(code) else _MAGIC.sub(lambda found: f"{found[1]}pass" if found[1] else "", code)
