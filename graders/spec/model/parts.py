"""The parts of an exercise: code, questions, hand-marked work and challenges."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from graders.spec.model.cases import CaseSpec, Example
from graders.spec.model.challenges import Challenge
from graders.spec.model.fields import FieldError, Identifier, Line, Number, Section, Text, typed_margin
from graders.spec.typed_numbers import readings


class Option(Section):
    text: Text = Field(description="Markdown.")
    right: bool = Field(False, description="Whether it is to be chosen.")
    why: str = Field("", description="For a wrong option: Markdown for a learner who chose it.")


class WrongNumber(Section):
    number: Number = Field(description="A likely wrong answer.")
    why: Text = Field(description="Markdown for a learner who gave it.")


PartKind = Literal["code", "choice", "number", "written", "figure", "challenge"]
# The key that makes a part one of a kind, and the keys that go with it.
_KEYS_OF_KINDS: dict[str, set[str]] = {
    "tests": {"examples", "all_or_nothing"},
    "options": {"variable", "explain", "several"},
    "number": {"variable", "explain", "tolerance", "wrong_numbers"},
    "by_hand": {"variable", "explain"},
    "challenge": set(),
}


class Part(Section):
    title: Line = Field("", description="A few words after its letter.")
    prompt: Text = Field(description="Markdown with `$math$`.")
    points: float = Field(1, ge=0, le=1000, description="Its share of the score. A question with 0 is for practice.")
    examples: list[Example] = Field([], description="Cases that are shown, and graded.")
    tests: list[CaseSpec] = Field([], description="Hidden cases. They make it a part that is answered in code.")
    all_or_nothing: bool = Field(False, description="It earns no points unless all its cases pass.")
    variable: Identifier | None = Field(None, description="The name under which a question's answer is kept.")
    options: list[Option] = Field([], max_length=26, description="They make it a choice.")
    several: bool = Field(False, description="More than one option may be chosen, as where several are right.")
    number: Number | None = Field(None, description="The right answer, which makes it a number.")
    tolerance: Annotated[str, BeforeValidator(typed_margin, float | str)] = Field(
        "0", description="How far off an answer may be: a number, or a percentage of the right one."
    )
    wrong_numbers: list[WrongNumber] = Field([], max_length=26, description="Likely wrong answers, explained.")
    by_hand: Literal["written", "figure"] | None = Field(None, description="Makes it a part that staff mark.")
    explain: str = Field("", description="Markdown shown with a right answer. With `by_hand`, only staff see it.")
    challenge: Challenge | None = Field(None, description="Makes it a part that is scored on held-out data.")

    @property
    def kind(self) -> PartKind:
        if self.challenge:
            return "challenge"
        return self.by_hand or ("code" if self.tests else "choice" if self.options else "number")

    @property
    def takes_several(self) -> bool:
        return self.several or sum(option.right for option in self.options) > 1

    @property
    def is_practice(self) -> bool:
        """Whether it is a question that is graded at once and has no bearing on the verdict or the score."""
        return self.points == 0 and self.kind in ("choice", "number")

    def is_near(self, given: float, number: float) -> bool:
        """Whether an answer is within the tolerance of this number, give or take float noise."""
        margin = readings(self.tolerance)[0] * (abs(number) if self.tolerance.endswith("%") else 1)
        return abs(given - number) <= margin * (1 + 1e-9) + abs(number) * 1e-14

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        kinds = [key for key in _KEYS_OF_KINDS if getattr(self, key) not in (None, [])]
        if len(kinds) != 1:
            cause = "a part needs exactly one of `tests`, `options`, `number`, `by_hand` and `challenge`"
            raise FieldError(cause, *kinds[1:2])
        for key in sorted(self.model_fields_set - {"title", "prompt", "points", *kinds, *_KEYS_OF_KINDS[kinds[0]]}):
            raise FieldError(f"`{key}` does not go with `{kinds[0]}`", key)
        if not (self.tests or self.challenge or self.variable):
            raise FieldError("a question needs a `variable`: the name under which its answer is kept, such as `smooth`")
        if self.options and not any(option.right for option in self.options):
            raise FieldError("no option is marked `right: true`", "options")
        if self.number is not None and not self.number.is_integer() and "tolerance" not in self.model_fields_set:
            raise FieldError("a number that is not whole needs a `tolerance`, such as 0.01, 2% or 0", "number")
        return self
