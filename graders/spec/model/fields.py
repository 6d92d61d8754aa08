"""The types of the format's fields, and the errors that they raise."""

import ast
import keyword
import re
import warnings
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from graders.spec.file_names import file_name
from graders.spec.python_text import misindented_line
from graders.spec.typed_numbers import readings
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


def identifier(name: str) -> str:
    if not name.isidentifier() or keyword.iskeyword(name) or name in ("np", "rng", "n"):
        raise ValueError(
            f"must be the bare name of a function, class or variable, other than np, rng and n, not {name!r}"
        )
    return name


def package_name(name: str) -> str:
    if not name.isidentifier() or name.startswith("_") or name in _OWN_PACKAGES:
        raise ValueError(f"cannot allow {name!r}; give a package's import name, such as scipy")
    return name


def dotted_name(name: str) -> str:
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


def typed_margin(value: object) -> str:
    text = str(value).strip()
    if min(readings(text), default=-1) < 0:
        raise ValueError(f"must be a number or a percentage, such as 0.01 or 2%, not {text!r}")
    return text


def one_or_many(written_as: object) -> BeforeValidator:
    """Lets `entrypoint: f` stand for `entrypoint: [f]`."""
    return BeforeValidator(lambda value: [value] if isinstance(value, str | int) else value, written_as)


ONE_OR_MANY = one_or_many(str | list[str])
Text = Annotated[str, AfterValidator(_not_blank)]
Line = Annotated[Text, Field(max_length=200), AfterValidator(lambda text: " ".join(text.split()))]
Statements = Annotated[str, _python("exec"), BeforeValidator(_joined, str | list[str])]
Expression = Annotated[Text, _python("eval")]
Program = Annotated[Text, _python("exec")]
Computation = Annotated[Statements, AfterValidator(_ends_in_a_value)]
Identifier = Annotated[str, AfterValidator(identifier)]
Number = Annotated[float, BeforeValidator(_typed_number, float | str)]
Size = Annotated[int, Field(ge=0, le=10**8), BeforeValidator(_without_exponent)]
Paths = Annotated[list[Annotated[str, AfterValidator(file_name)]], ONE_OR_MANY]
Ids = Annotated[list[Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]], ONE_OR_MANY]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
