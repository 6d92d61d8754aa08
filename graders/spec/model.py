"""The exercise format. This model is its one definition."""

import ast
import keyword
import re
import string
import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from graders import limits
from graders.spec.file_names import file_name
from graders.spec.python_text import misindented_line
from graders.spec.typed_numbers import readings
from graders.syntax.names import DEFINITIONS, mentions
from graders.syntax.parsing import parse_expression, parse_module

ID_PATTERN = r"[A-Za-z0-9][A-Za-z0-9._-]{0,79}"
# Allowing one of these would let a submission read the exercises.
_OWN_PACKAGES = ("app", "graders", "templates", "exercises")


class CodeError(ValueError):
    """Python in a field that does not parse. `line` counts from the field's first line."""

    def __init__(self, cause: str, line: int) -> None:
        super().__init__(cause)
        self.line = line


class FieldError(ValueError):
    """Fields that disagree. `path` leads from the model that noticed to the field to change."""

    def __init__(self, cause: str, *path: str | int) -> None:
        super().__init__(cause)
        self.path = path


def _python(mode: Literal["exec", "eval"]) -> AfterValidator:
    def validate(source: str) -> str:
        source = source.strip() if mode == "eval" else source
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(source, "", mode, dont_inherit=True)
                (parse_expression if mode == "eval" else parse_module)(
                    source
                )  # A syntax tree has a lower limit on depth.
        except SyntaxError as error:
            if isinstance(error, IndentationError) and (line := misindented_line(source, error.lineno or 1)):
                raise CodeError("is not valid Python: this line is indented unlike those around it", line) from None
            what = "one Python expression" if mode == "eval" else "valid Python"
            raise CodeError(f"is not {what}: {error.msg}", error.lineno or 1) from None
        except (RecursionError, MemoryError):
            raise CodeError("is nested too deeply for Python", 1) from None
        return source

    return AfterValidator(validate)


def _ends_in_a_value(source: str) -> str:
    body = parse_module(source).body
    if not (body and isinstance(body[-1], ast.Expr)):
        raise CodeError("must end in an expression, which gives its value", body[-1].lineno if body else 1)
    return source


def _identifier(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name) or name in ("np", "rng", "n"):
        raise ValueError(
            f"must be the bare name of a function, class or variable, other than np, rng and n, not {name!r}"
        )
    return name


def _package(name: str) -> str:
    if not name.isidentifier() or name.startswith("_") or name in _OWN_PACKAGES:
        raise ValueError(f"cannot allow {name!r}; give a package's import name, such as scipy")
    return name


def _dotted(name: str) -> str:
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"must be a name such as np.linalg.solve, not {name!r}")
    return name


def _without_exponent(value: object) -> object:
    return float(value) if isinstance(value, str) and re.fullmatch(r"\d+(\.\d*)?[eE]\+?\d", value) else value


def _joined(value: object) -> object:
    """Joins code that is written as a list of pieces, so that an alias of a snippet can be one of them."""
    if isinstance(value, list) and all(isinstance(piece, str) for piece in value):
        return "".join(piece.rstrip("\n") + "\n" for piece in value)
    return value


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return text


def _typed_number(value: object) -> object:
    """Lets an author write `1/3`, as a learner may."""
    return next(iter(readings(value)), value) if isinstance(value, str) else value


def _margin(value: object) -> str:
    text = str(value).strip()
    if min(readings(text), default=-1) < 0:
        raise ValueError(f"must be a number or a percentage, such as 0.01 or 2%, not {text!r}")
    return text


def _one_or_many(written_as: object) -> BeforeValidator:
    """Lets `entrypoint: f` stand for `entrypoint: [f]`."""
    return BeforeValidator(lambda value: [value] if isinstance(value, str | int) else value, written_as)


_ONE_OR_MANY = _one_or_many(str | list[str])
_Text = Annotated[str, AfterValidator(_not_blank)]
_Line = Annotated[_Text, Field(max_length=200), AfterValidator(lambda text: " ".join(text.split()))]
_Statements = Annotated[str, _python("exec"), BeforeValidator(_joined, str | list[str])]
_Expression = Annotated[_Text, _python("eval")]
_Program = Annotated[_Text, _python("exec")]
_Computation = Annotated[_Statements, AfterValidator(_ends_in_a_value)]
_Identifier = Annotated[str, AfterValidator(_identifier)]
_Number = Annotated[float, BeforeValidator(_typed_number, float | str)]
_Size = Annotated[int, Field(ge=0, le=10**8), BeforeValidator(_without_exponent)]
_Paths = Annotated[list[Annotated[str, AfterValidator(file_name)]], _ONE_OR_MANY]
_Ids = Annotated[list[Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]], _ONE_OR_MANY]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Compare(_Model):
    decimals: int | None = Field(None, ge=0, le=8, description="Answers must be rounded to this many places.")
    rtol: float | None = Field(None, ge=0, description="Relative tolerance; 1e-6 without `decimals`.")
    atol: float | None = Field(None, ge=0, description="Absolute tolerance; 1e-9 without `decimals`.")
    up_to: Literal["sign", "order", "labels"] | None = Field(None, description="A difference to ignore.")
    axis: int | None = Field(
        None, ge=0, le=1, description="For `sign` and `order`: 0 if a matrix's items are rows, 1 if columns."
    )
    ignore_row_order: bool = Field(False, description="The rows of a DataFrame or Series may come in any order.")
    ignore_column_order: bool = Field(False, description="The columns of a DataFrame may come in any order.")
    ignore_index: bool = Field(False, description="The row labels of a DataFrame or Series are not compared.")
    precision: Literal["float32", "float64"] | None = Field(
        None, description="Sets the default tolerances; `float32` where PyTorch is allowed."
    )


class Rules(_Model):
    vectorised: bool = Field(False, description="No Python loop over the `n` samples.")
    packages: Annotated[list[Annotated[str, AfterValidator(_package)]], _ONE_OR_MANY] = Field(
        [], description="Installed packages allowed besides NumPy and the standard library."
    )
    banned: Annotated[list[Annotated[str, AfterValidator(_dotted)]], _ONE_OR_MANY] = Field(
        [], description="Functions, methods or whole modules that a submission may not call."
    )
    keep_arguments: bool = Field(False, description="Arguments must be left unchanged.")


class Limits(_Model):
    seconds: float = Field(2, ge=0.05, le=60, description="CPU time for one case.")
    memory_mb: int = Field(256, ge=16, le=8192, description="Memory on top of Python's and NumPy's own.")


class CaseSpec(_Model):
    name: _Line | None = Field(None, description="What the learner sees it called.")
    setup: _Statements = Field("", description="Python that runs before `call`.")
    call: _Expression = Field(description="The expression whose value is graded.")
    sizes: Annotated[list[_Size], _one_or_many(int | list[int])] = Field(
        [], description="One case for each value of `n`."
    )
    expect: Any = Field(None, description="The value that the solution must give.")
    compare: Compare = Field(Compare(), description="Overrides keys of the exercise's `compare`.")
    check: _Statements = Field("", description="Python that judges `result` in place of the comparison.")
    strict: bool = Field(False, description="Its `check` gets `result` as it was returned, and any error fails it.")
    weight: float = Field(1, ge=0, le=1000, description="Its share of the score, split among its sizes.")
    exact: bool = Field(False, description="Its floats are meant to the last bit, so the review adds no noise to it.")

    def names(self) -> set[str]:
        """The variables that `setup` and `call` mention."""
        return mentions(parse_module(self.setup), parse_expression(self.call))


class Example(CaseSpec):
    explain: str = Field("", description="Markdown shown under the example.")


class Option(_Model):
    text: _Text = Field(description="Markdown.")
    right: bool = Field(False, description="Whether it is to be chosen.")
    why: str = Field("", description="For a wrong option: Markdown for a learner who chose it.")


class WrongNumber(_Model):
    number: _Number = Field(description="A likely wrong answer.")
    why: _Text = Field(description="Markdown for a learner who gave it.")


# The built-in metrics: what learners read, and whether a higher value is better.
METRICS = {
    "accuracy": ("accuracy", True),
    "macro_f1": ("macro F1", True),
    "auc": ("ROC AUC", True),
    "log_loss": ("log loss", False),
    "rmse": ("RMSE", False),
    "mae": ("mean absolute error", False),
    "r2": ("R²", True),
}
_FARTHEST = 1e6


class Challenge(_Model):
    setup: _Statements = Field("", description="Python that runs before `call`. Learners see it.")
    call: _Expression = Field(description="The expression that gives a prediction for each row.")
    labels: _Computation = Field(description="Python that reads the right value of each row from `secret_files`.")
    metric: _Computation = Field(description="A built-in metric, or Python over `labels` and `predictions`.")
    metric_name: _Line = Field("", description="What learners see the metric called.")
    baseline: float = Field(description="The metric's value that earns nothing.")
    target: float = Field(description="The metric's value that earns all the points.")
    public_share: float = Field(0.5, gt=0, lt=1, description="About this share of the rows is public.")
    public_rows: _Computation | None = Field(None, description="Python for the public rows: a mask or positions.")
    private_rows: _Computation | None = Field(None, description="The same for the private rows; by default the rest.")

    @property
    def built_in(self) -> str | None:
        return self.metric.strip() if self.metric.strip() in METRICS else None

    @property
    def name(self) -> str:
        return self.metric_name or (METRICS[self.built_in][0] if self.built_in else "metric")

    @property
    def is_higher_better(self) -> bool:
        return self.target > self.baseline

    @property
    def case(self) -> CaseSpec:
        """What runs beside the submission. Its `check` says that there is no one right value to compare with."""
        return CaseSpec.model_construct(setup=self.setup, call=self.call, check="pass")

    def progress(self, value: float | None) -> float:
        """How far a value has come: 0 at the baseline, and 1 at the target. No value is as bad as any can be."""
        way = -_FARTHEST if value is None else (value - self.baseline) / (self.target - self.baseline)
        return min(max(round(way, 9), -_FARTHEST), _FARTHEST)

    def share(self, value: float | None) -> float:
        """The share of the points that a value earns: none at the baseline, and all at the target."""
        return min(max(self.progress(value), 0), 1)

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        if self.metric.strip().isidentifier() and not self.built_in:
            cause = f"there is no such metric; give one of {', '.join(METRICS)}, or Python that works yours out"
            raise FieldError(cause, "metric")
        if self.target == self.baseline:
            raise FieldError("`target` must be better than `baseline`", "target")
        if self.built_in and METRICS[self.built_in][1] != self.is_higher_better:
            better = "lower" if self.is_higher_better else "higher"
            raise FieldError(
                f"a {better} {self.name} is better, so `target` must be {better} than `baseline`", "target"
            )
        if self.public_rows and "public_share" in self.model_fields_set:
            raise FieldError("`public_share` does not go with `public_rows`", "public_share")
        if self.private_rows and not self.public_rows:
            raise FieldError("`private_rows` needs `public_rows` too", "private_rows")
        return self


PartKind = Literal["code", "choice", "number", "written", "figure", "challenge"]
# The key that makes a part one of a kind, and the keys that go with it.
_KEYS_OF_KINDS: dict[str, set[str]] = {
    "tests": {"examples", "all_or_nothing"},
    "options": {"variable", "explain", "several"},
    "number": {"variable", "explain", "tolerance", "wrong_numbers"},
    "by_hand": {"variable", "explain"},
    "challenge": set(),
}


class Part(_Model):
    title: _Line = Field("", description="A few words after its letter.")
    prompt: _Text = Field(description="Markdown with `$math$`.")
    points: float = Field(1, ge=0, le=1000, description="Its share of the score. A question with 0 is for practice.")
    examples: list[Example] = Field([], description="Cases that are shown, and graded.")
    tests: list[CaseSpec] = Field([], description="Hidden cases. They make it a part that is answered in code.")
    all_or_nothing: bool = Field(False, description="It earns no points unless all its cases pass.")
    variable: _Identifier | None = Field(None, description="The name under which a question's answer is kept.")
    options: list[Option] = Field([], max_length=26, description="They make it a choice.")
    several: bool = Field(False, description="More than one option may be chosen, as where several are right.")
    number: _Number | None = Field(None, description="The right answer, which makes it a number.")
    tolerance: Annotated[str, BeforeValidator(_margin, float | str)] = Field(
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


class Mistake(_Model):
    message: _Text = Field(description="What a learner whose code behaves like this is told.")
    code: _Program = Field(description="A wrong solution.")


class Equivalent(_Model):
    mutant: _Text = Field(description="The changed line, as the review prints it after `+`.")
    why: _Text = Field(description="Why no allowed input tells it from the solution.")


class FollowUp(_Model):
    question: _Text = Field(description="Markdown shown under the prompt.")
    answer: _Text = Field(description="Markdown shown once the exercise is solved.")


class Curve(_Model):
    name: _Line = Field("", description="Its name in the legend.")
    x: _Expression = Field(description="An expression for the x values.")
    y: _Expression = Field(description="An expression for as many y values.")
    dashed: bool = Field(False, description="Draws it dashed, as suits a guide line.")


class Points(_Model):
    name: _Line = Field("", description="Its name in the legend.")
    x: _Expression = Field(description="An expression for the x values.")
    y: _Expression = Field(description="An expression for as many y values.")
    labels: _Expression = Field("None", description="An expression for each point's class, as a number.")
    ringed: _Expression = Field("None", description="An expression for the points to ring: indices or a mask.")


class Boundary(_Model):
    name: _Line = Field("", description="Its name in the legend.")
    w: _Expression = Field(description="An expression for the two weights of the line `w @ x + b = 0`.")
    b: _Expression = Field("0", description="An expression for its intercept.")
    margins: bool = Field(False, description="Also draws the lines where the score is -1 and +1.")


class HeatMap(_Model):
    values: _Expression = Field(description="An expression for a matrix.")
    x: _Expression = Field("None", description="An expression for the evenly spaced x of its columns.")
    y: _Expression = Field("None", description="An expression for the y of its rows; without it, row 0 is on top.")


class Plot(_Model):
    title: _Line = Field(description="Its heading.")
    caption: str = Field("", description="Markdown that says what to look for.")
    setup: _Statements = Field("", description="Python that runs before the layers' expressions.")
    x_label: _Line = Field("", description="The x axis's label.")
    y_label: _Line = Field("", description="The y axis's label.")
    log_y: bool = Field(False, description="Makes the y axis logarithmic.")
    equal_axes: bool = Field(False, description="Gives both axes one scale, so that distances and angles look right.")
    curves: list[Curve] = Field([], max_length=8, description="Lines through points.")
    points: list[Points] = Field([], max_length=8, description="Scattered points.")
    boundaries: list[Boundary] = Field([], max_length=8, description="Straight decision boundaries.")
    heat_map: HeatMap | None = Field(None, description="A matrix as colours, under the other layers.")

    @model_validator(mode="after")
    def _has_an_extent(self) -> Self:
        if not (self.curves or self.points or self.heat_map):
            raise FieldError("a plot needs `curves`, `points` or a `heat_map`")
        return self


class Spec(_Model):
    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)] = Field(
        description="The version of this format."
    )
    title: _Line = Field(description="The exercise's name.")
    difficulty: Literal["easy", "medium", "hard"] = Field("medium", description="How hard it is.")
    track: _Line | None = Field(None, description="The track it belongs to; by default its folder's name.")
    order: int = Field(1000, description="Its place in the track, lowest first.")
    prompt: _Text = Field(description="Markdown with `$math$`.")
    entrypoint: Annotated[list[_Identifier], _ONE_OR_MANY] = Field(
        [], description="The function or class to write or the variable to set, or a list of them."
    )
    starter: _Text = Field("", description="The code that the editor opens with.")
    solution: _Program = Field("", description="What a good learner would submit. It gives the expected values.")
    files: _Paths = Field([], description="Files or folders beside this one, which code opens and learners download.")
    secret_files: _Paths = Field([], description="Files or folders that only a `check` or a challenge can open.")
    compare: Compare = Field(Compare(), description="How results are compared.")
    rules: Rules = Field(Rules(), description="What a right answer must also keep to.")
    limits: Limits = Field(Limits(), description="Time and memory.")
    counterexample: bool = Field(True, description="Whether a wrong answer is shown a small failing input.")
    valid: Annotated[list[_Expression], _one_or_many(str | list[str])] = Field(
        [], max_length=50, description="Conditions on the parameters. A counterexample meets every one."
    )
    show_lines: bool | None = Field(
        None, description="Whether hidden tests may point at a line of the code; by default, if the exercise is public."
    )
    hints: list[_Text] = Field([], description="Markdown, served one at a time.")
    snippets: dict[str, str] = Field({}, description="Code with YAML anchors, to reuse in any `setup` or `check`.")
    examples: list[Example] = Field([], description="Cases that are shown, and graded.")
    tests: list[CaseSpec] = Field([], description="Hidden cases.")
    challenge: Challenge | None = Field(None, description="In place of `tests`: predictions, scored on held-out data.")
    points: float = Field(1, gt=0, le=1000, description="What `examples` and `tests` are worth beside the parts.")
    parts: list[Part] = Field([], max_length=26, description="Lettered parts: code, questions, or work to mark.")
    mistakes: list[Mistake] = Field([], max_length=50, description="Known wrong solutions. Each must fail.")
    alternatives: list[_Program] = Field([], max_length=50, description="Other right solutions. Each must pass.")
    equivalent: list[Equivalent] = Field([], description="Mutants of the solution that are right too.")
    plots: list[Plot] = Field([], max_length=4, description="Drawn from the learner's code beside the solution's.")
    follow_up: FollowUp | None = Field(None, description="A question to think about afterwards.")
    imported_from: _Line = Field("", description="The notebook whose tests it keeps. The review takes them as given.")
    related: _Ids = Field([], description="Ids of exercises to go on to.")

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
