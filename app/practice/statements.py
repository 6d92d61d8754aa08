"""What anyone may see of an exercise."""

import logging
from collections.abc import Collection
from itertools import zip_longest

from pydantic import BaseModel, Field

from app.practice import exercise_files
from app.site import Site
from app.submissions import missing_packages
from app.submissions.errors import Postponed
from graders import Prepare, SandboxError, conditions, example_cases
from graders.spec import Exercise, ExerciseError, PackagesMissing, Part, stored_choice

_log = logging.getLogger(__name__)


class Summary(BaseModel):
    id: str
    title: str
    difficulty: str
    track: str


class ShownExample(BaseModel):
    name: str
    setup: str
    call: str
    expected: str | None
    explain: str
    part: str = Field(description="Its part's letter, if it has one.")


class ShownOption(BaseModel):
    letter: str
    text: str
    answer: str = Field(description="What to give as the answer, to choose it.")


class ShownPart(BaseModel):
    letter: str
    title: str
    prompt: str
    kind: str = Field(description="`code`, `choice`, `number`, `written`, `figure` or `challenge`.")
    points: float
    all_or_nothing: bool
    variable: str | None = Field(description="The name under which to give a question's answer.")
    options: list[ShownOption]
    several: bool
    tolerance: str | None
    can_be_drawn: bool = Field(description="The answer `drawn` hands in the figure that the code draws.")


class ShownChallenge(BaseModel):
    part: str = Field(description="Its part's letter, if it has one.")
    setup: str
    call: str
    metric: str
    baseline: float
    target: float


class Statement(Summary):
    prompt: str
    conditions: list[str]
    entrypoint: list[str]
    starter: str
    examples: list[ShownExample]
    parts: list[ShownPart]
    challenges: list[ShownChallenge]
    hint_count: int
    follow_up: str | None
    files: list[exercise_files.ShownFile]
    # The address of each picture in the text above, by its name there.
    pictures: dict[str, str] = {}
    # Where its packages are not installed: what to install.
    unavailable: str | None = None


def summary(exercise: Exercise) -> Summary:
    return Summary(id=exercise.id, title=exercise.spec.title, difficulty=exercise.spec.difficulty, track=exercise.track)


def statement(site: Site, exercise: Exercise) -> Statement:
    spec = exercise.spec
    unavailable = None
    try:
        values = site.grader.ask(Prepare(exercise))
    except PackagesMissing as error:
        unavailable, values = missing_packages.explain(error), []
    except (ExerciseError, SandboxError, Postponed) as error:
        _log.error("%s cannot be graded: %s", exercise.id, error)
        values = []
    shown = Statement(
        **dict(summary(exercise)),
        prompt=spec.prompt,
        conditions=conditions(spec) if spec.entrypoint else [],
        entrypoint=spec.entrypoint,
        starter=spec.starter,
        examples=[
            ShownExample(
                name=case.name,
                setup=case.setup.rstrip(),
                call=case.call,
                expected=expected or None,
                explain=getattr(case.spec, "explain", ""),
                part=case.part,
            )
            for case, expected in zip_longest(example_cases(spec), values)
        ],
        parts=[_shown(letter, part, spec.rules.packages) for letter, part in spec.lettered.items()],
        challenges=[
            ShownChallenge(
                part=letter, metric=each.name, **each.model_dump(include={"setup", "call", "baseline", "target"})
            )
            for _, letter, _, each in spec.challenges
        ],
        hint_count=len(spec.hints),
        follow_up=spec.follow_up.question if spec.follow_up else None,
        files=exercise_files.listed(exercise),
        unavailable=unavailable,
    )
    shown.pictures = exercise_files.pictures_of(shown, exercise)
    return shown


def _shown(letter: str, part: Part, packages: Collection[str]) -> ShownPart:
    labels = [stored_choice(part, index) for index in range(len(part.options))]
    return ShownPart(
        **part.model_dump(include={"title", "prompt", "points", "all_or_nothing", "variable"}),
        letter=letter,
        kind=part.kind,
        options=[
            ShownOption(letter=label[0], text=option.text, answer=label)
            for label, option in zip(labels, part.options, strict=True)
        ],
        several=part.takes_several,
        tolerance=None if part.tolerance == "0" else part.tolerance,
        can_be_drawn=part.kind == "figure" and "matplotlib" in packages,
    )
