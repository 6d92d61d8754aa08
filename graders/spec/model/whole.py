"""A whole exercise, and how its sections must fit together."""

import ast
import string
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from graders import limits
from graders.spec.model.cases import CaseSpec, Compare, Example, Limits, Rules
from graders.spec.model.challenges import Challenge
from graders.spec.model.fields import (
    ONE_OR_MANY,
    Expression,
    FieldError,
    Identifier,
    Ids,
    Line,
    Paths,
    Program,
    Section,
    Text,
    one_or_many,
)
from graders.spec.model.parts import Part
from graders.spec.model.plots import Plot
from graders.syntax.names import DEFINITIONS
from graders.syntax.parsing import parse_module


class PlacedCase(NamedTuple):
    """An example or a test, and where it stands in the file."""

    path: tuple[str | int, ...]
    # Its part's letter, or nothing outside the parts.
    letter: str
    case: CaseSpec


class PlacedChallenge(NamedTuple):
    """A challenge, where it stands in the file, and the part that it is."""

    path: tuple[str | int, ...]
    letter: str
    part: Part
    challenge: Challenge


class Mistake(Section):
    message: Text = Field(description="What a learner whose code behaves like this is told.")
    code: Program = Field(description="A wrong solution.")


class Equivalent(Section):
    mutant: Text = Field(description="The changed line, as the review prints it after `+`.")
    why: Text = Field(description="Why no allowed input tells it from the solution.")


class FollowUp(Section):
    question: Text = Field(description="Markdown shown under the prompt.")
    answer: Text = Field(description="Markdown shown once the exercise is solved.")


class Spec(Section):
    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)] = Field(
        description="The version of this format."
    )
    title: Line = Field(description="The exercise's name.")
    difficulty: Literal["easy", "medium", "hard"] = Field("medium", description="How hard it is.")
    track: Line | None = Field(None, description="The track it belongs to; by default its folder's name.")
    order: int = Field(1000, description="Its place in the track, lowest first.")
    prompt: Text = Field(description="Markdown with `$math$`.")
    entrypoint: Annotated[list[Identifier], ONE_OR_MANY] = Field(
        [], description="The function or class to write or the variable to set, or a list of them."
    )
    starter: Text = Field("", description="The code that the editor opens with.")
    solution: Program = Field("", description="What a good learner would submit. It gives the expected values.")
    files: Paths = Field([], description="Files or folders beside this one, which code opens and learners download.")
    secret_files: Paths = Field([], description="Files or folders that only a `check` or a challenge can open.")
    compare: Compare = Field(Compare(), description="How results are compared.")
    rules: Rules = Field(Rules(), description="What a right answer must also keep to.")
    limits: Limits = Field(Limits(), description="Time and memory.")
    counterexample: bool = Field(True, description="Whether a wrong answer is shown a small failing input.")
    valid: Annotated[list[Expression], one_or_many(str | list[str])] = Field(
        [], max_length=50, description="Conditions on the parameters. A counterexample meets every one."
    )
    show_lines: bool | None = Field(
        None, description="Whether hidden tests may point at a line of the code; by default, if the exercise is public."
    )
    hints: list[Text] = Field([], description="Markdown, served one at a time.")
    snippets: dict[str, str] = Field({}, description="Code with YAML anchors, to reuse in any `setup` or `check`.")
    examples: list[Example] = Field([], description="Cases that are shown, and graded.")
    tests: list[CaseSpec] = Field([], description="Hidden cases.")
    challenge: Challenge | None = Field(None, description="In place of `tests`: predictions, scored on held-out data.")
    points: float = Field(1, gt=0, le=1000, description="What `examples` and `tests` are worth beside the parts.")
    parts: list[Part] = Field([], max_length=26, description="Lettered parts: code, questions, or work to mark.")
    mistakes: list[Mistake] = Field([], max_length=50, description="Known wrong solutions. Each must fail.")
    alternatives: list[Program] = Field([], max_length=50, description="Other right solutions. Each must pass.")
    equivalent: list[Equivalent] = Field([], description="Mutants of the solution that are right too.")
    plots: list[Plot] = Field([], max_length=4, description="Drawn from the learner's code beside the solution's.")
    follow_up: FollowUp | None = Field(None, description="A question to think about afterwards.")
    imported_from: Line = Field("", description="The notebook whose tests it keeps. The review takes them as given.")
    related: Ids = Field([], description="Ids of exercises to go on to.")

    def shows_lines(self, *, is_public: bool) -> bool:
        """Whether hidden tests may give a line and a built-in exception's name, through which code can tell of them."""
        return is_public if self.show_lines is None else self.show_lines

    @property
    def lettered(self) -> dict[str, Part]:
        return dict(zip(string.ascii_lowercase, self.parts, strict=False))

    @property
    def questions(self) -> dict[str, Part]:
        """The parts that are not answered in code, by their variables."""
        return {part.variable: part for part in self.parts if part.variable}

    @property
    def challenges(self) -> list[PlacedChallenge]:
        found = [
            PlacedChallenge(("parts", at, "challenge"), letter, part, part.challenge)
            for at, (letter, part) in enumerate(self.lettered.items())
            if part.challenge
        ]
        if self.challenge:
            whole = Part.model_construct(prompt="", title="Challenge", points=self.points, challenge=self.challenge)
            found.insert(0, PlacedChallenge(("challenge",), "", whole, self.challenge))
        return found

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """The entrypoints that hold a value: the solution has no `def` or `class` for them, and no case calls them."""
        defined = {each.name for each in parse_module(self.solution).body if isinstance(each, DEFINITIONS)}
        if defined.issuperset(self.entrypoint):
            return ()
        cases = [*self.cases("examples", "tests"), *(each.challenge.case for each in self.challenges)]
        trees = (parse_module(f"{case.setup}\n({case.call}\n)") for case in cases)
        calls = (node.func for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call))
        called = {each.id for each in calls if isinstance(each, ast.Name)}
        return tuple(name for name in self.entrypoint if name not in defined | called)

    def without_secrets(self) -> Self:
        """A copy with no tests, programs or parts, for code that must have nothing to give away."""
        emptied: dict[str, Any] = {
            "tests": [],
            "solution": "",
            "mistakes": [],
            "alternatives": [],
            "parts": [],
            "challenge": None,
        }
        prompt = "\n\n".join([self.prompt, *(part.prompt for part in self.parts)])
        return self.model_copy(update={**emptied, "prompt": prompt, "variables": self.variables})

    def placed(self, *groups: Literal["examples", "tests"]) -> Iterator[PlacedCase]:
        """The cases of each group in turn: those outside the parts, and then each part's."""
        for group in groups:
            yield from (PlacedCase((group, index), "", case) for index, case in enumerate(getattr(self, group)))
            for at, (letter, part) in enumerate(self.lettered.items()):
                for index, case in enumerate(getattr(part, group)):
                    yield PlacedCase(("parts", at, group, index), letter, case)

    def cases(self, *groups: Literal["examples", "tests"]) -> list[CaseSpec]:
        """Every case of these groups, the parts' included."""
        return [placed.case for placed in self.placed(*groups)]

    @model_validator(mode="after")
    def _has_what_its_parts_need(self) -> Self:
        has_code = bool(self.cases("tests") or self.challenges) or not self.parts
        for key in ("entrypoint", "starter", "solution") if has_code else ():
            if not getattr(self, key):
                raise FieldError(f"`{key}` is missing or empty", key)
        for key in ("tests", "examples") if self.challenge else ():
            if getattr(self, key):
                raise FieldError(f"`challenge` does not go with `{key}`; make it one of the `parts`", "challenge")
        if not (self.tests or self.parts or self.challenge):
            raise FieldError("`tests` is missing or empty", "tests")
        for key in ("entrypoint", "solution", "mistakes", "alternatives", "plots") if not has_code else ():
            if getattr(self, key):
                raise FieldError(f"there are no `tests`, so `{key}` has no use", key)
        for key in ("examples", "points") if not (self.tests or self.challenge) else ():
            if key in self.model_fields_set and getattr(self, key):
                raise FieldError(f"there are no `tests` outside the parts, so put `{key}` inside a part", key)
        if not (self.tests or self.challenge) and not any(part.points for part in self.parts):
            raise FieldError("no part is worth any points", "parts")
        taken = set(self.entrypoint)
        for index, name in ((index, part.variable) for index, part in enumerate(self.parts) if part.variable):
            if name in taken:
                raise FieldError(f"`{name}` is already an entrypoint or a variable", "parts", index, "variable")
            taken.add(name)
        return self

    @model_validator(mode="after")
    def _cases_fit_together(self) -> Self:
        if sum(len(case.sizes) or 1 for case in self.cases("examples", "tests")) > limits.SPEC_CASES:
            raise FieldError(f"there are more than {limits.SPEC_CASES} cases, counting each size", "tests")
        groups: list[Spec | Part] = [self, *self.parts]
        for at, group in enumerate(groups, -1):
            if group.tests and not any(case.weight for case in (*group.examples, *group.tests)):
                path: tuple[str | int, ...] = ("tests",) if group is self else ("parts", at, "tests")
                raise FieldError("these cases all have a `weight` of 0, so nothing could be earned", *path)
        if self.rules.vectorised and not any(test.sizes and "n" in test.names() for test in self.cases("tests")):
            raise FieldError("`vectorised` needs a test with `sizes` that uses `n`", "rules", "vectorised")
        challenges = [PlacedCase(each.path, each.letter, each.challenge.case) for each in self.challenges]
        for path, _, case in (*self.placed("examples", "tests"), *challenges):
            if not case.names() & set(self.entrypoint):
                raise FieldError(f"this case never uses `{'` or `'.join(self.entrypoint)}`", *path, "call")
        return self
