"""Cases, and the rules by which they are run and compared."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from graders.spec.model.fields import (
    ONE_OR_MANY,
    Expression,
    Line,
    Section,
    Size,
    Statements,
    dotted_name,
    one_or_many,
    package_name,
)
from graders.syntax.names import mentions
from graders.syntax.parsing import parse_expression, parse_module


class Compare(Section):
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


class Rules(Section):
    vectorised: bool = Field(False, description="No Python loop over the `n` samples.")
    packages: Annotated[list[Annotated[str, AfterValidator(package_name)]], ONE_OR_MANY] = Field(
        [], description="Installed packages allowed besides NumPy and the standard library."
    )
    banned: Annotated[list[Annotated[str, AfterValidator(dotted_name)]], ONE_OR_MANY] = Field(
        [], description="Functions, methods or whole modules that a submission may not call."
    )
    keep_arguments: bool = Field(False, description="Arguments must be left unchanged.")


class Limits(Section):
    seconds: float = Field(2, ge=0.05, le=60, description="CPU time for one case.")
    memory_mb: int = Field(256, ge=16, le=8192, description="Memory on top of Python's and NumPy's own.")


class CaseSpec(Section):
    name: Line | None = Field(None, description="What the learner sees it called.")
    setup: Statements = Field("", description="Python that runs before `call`.")
    call: Expression = Field(description="The expression whose value is graded.")
    sizes: Annotated[list[Size], one_or_many(int | list[int])] = Field(
        [], description="One case for each value of `n`."
    )
    expect: Any = Field(None, description="The value that the solution must give.")
    compare: Compare = Field(Compare(), description="Overrides keys of the exercise's `compare`.")
    check: Statements = Field("", description="Python that judges `result` in place of the comparison.")
    strict: bool = Field(False, description="Its `check` gets `result` as it was returned, and any error fails it.")
    weight: float = Field(1, ge=0, le=1000, description="Its share of the score, split among its sizes.")
    exact: bool = Field(False, description="Its floats are meant to the last bit, so the review adds no noise to it.")

    def names(self) -> set[str]:
        """The variables that `setup` and `call` mention."""
        return mentions(parse_module(self.setup), parse_expression(self.call))


class Example(CaseSpec):
    explain: str = Field("", description="Markdown shown under the example.")
