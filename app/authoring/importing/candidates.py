"""A case that may go into the exercise, and a cross-check of its value against the source."""

from dataclasses import dataclass, field
from typing import Any, Literal

from app.authoring.importing.assertions import Tolerance


@dataclass(frozen=True)
class CaseForm:
    """One way to write a case."""

    setup: str
    call: str
    check: str = ""
    tolerance: Tolerance = field(default_factory=dict)

    def fields(self) -> dict[str, Any]:
        """The case as an exercise file holds it."""
        fields = {"setup": self.setup, "call": self.call, "compare": dict(self.tolerance), "check": self.check}
        return {key: value for key, value in fields.items() if value}


@dataclass(frozen=True)
class CrossCheck:
    """Code that runs once, on import, to show whether the solution satisfies the source's own test."""

    # The call gives: the solution's value and the asserted one; whether the assertion holds; or what was printed.
    kind: Literal["pair", "truth", "text"]
    setup: str
    call: str
    text: str = ""
    tolerance: Tolerance = field(default_factory=dict)


@dataclass(frozen=True)
class Candidate:
    # The part of the test that it came from, for messages.
    label: str
    hidden: bool
    # The first that gives plain data is used.
    forms: list[CaseForm]
    cross_check: CrossCheck | None
