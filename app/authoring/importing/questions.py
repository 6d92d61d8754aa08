"""What every reader gives: questions in one shape, and an account of what did not fit."""

import ast
from dataclasses import dataclass, field


class UnreadableSource(Exception):
    """A source that cannot be read at all. The message names the file."""


class Unconvertible(Exception):
    """Why a question or a test cannot be carried over."""


@dataclass
class Account:
    # Questions, tests and cells that are missing from the result.
    losses: list[str] = field(default_factory=list)
    # Changes, and things that bear on no grade.
    notes: list[str] = field(default_factory=list)

    def leave_out(self, what: str, why: object) -> None:
        self.losses.append(f"{what}: {why}")


@dataclass(frozen=True)
class SourceTest:
    name: str
    code: str
    hidden: bool = True
    # What the source says that the code prints or displays; None where output is not graded.
    output: str | None = None
    # Statements that have run before it, from which it may take names.
    context: tuple[ast.stmt, ...] = ()


@dataclass(frozen=True)
class WorkedExample:
    """A source's example of an input and its output. It was written for people, so it may not be code."""

    given: str
    output: str
    reasoning: str


@dataclass
class Question:
    name: str
    title: str
    prompt: str
    starter: str
    solution: str
    # The functions and classes that a learner writes.
    definitions: list[str]
    tests: list[SourceTest]
    origin: str
    difficulty: str | None = None
    track: str | None = None
    hints: list[str] = field(default_factory=list)
    example: WorkedExample | None = None
    account: Account = field(default_factory=Account)
