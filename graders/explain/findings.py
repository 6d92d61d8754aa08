"""One thing to tell a learner about their submission."""

from dataclasses import dataclass
from typing import Literal

FindingKind = Literal[
    "passed",
    "starter_code",
    "listed_mistake",
    "definition",
    "parameter",
    "pattern",
    "failure",
    "shapes",
    "wrong_value",
    "hidden_cases",
    "broken_rule",
    "note",
]


@dataclass(frozen=True)
class Finding:
    """A sentence of the feedback. One that has a line is also a mark in the editor."""

    kind: FindingKind
    sentence: str
    # They count from 1. Line 0 is no place, and column 0 the whole line.
    line: int = 0
    column: int = 0
    # Where the place ends, if that is known. The column is the first one past it.
    end_line: int | None = None
    end_column: int | None = None
