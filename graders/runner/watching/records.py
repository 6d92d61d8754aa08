"""What the sandbox reports about a watched run.

These are dataclasses, so that msgspec can check them and the API can return them.
"""

import re
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from graders.runner.protocol import Failure

NAME_CHARS = 60
GLIMPSE_CHARS = 200
TABLE_CHARS = 2000
# A heat map shows this many rows and columns.
CORNER = 12
MOST_AXES = 8
MOST_OPERATIONS = 5
# How NumPy and PyTorch word an error of shapes.
SHAPE_ERROR = re.compile(r"broadcast|mismatch|not aligned|must match the size|cannot be multiplied")

_Count = Annotated[int, Meta(ge=0, le=2**53)]
_Name = Annotated[str, Meta(max_length=NAME_CHARS)]
_Shape = Annotated[list[_Count], Meta(max_length=MOST_AXES)]
_Row = Annotated[list[Annotated[str, Meta(max_length=12)]], Meta(max_length=CORNER)]
# A line and a column, then those of the end, which is left out. All count from 1, and columns count characters.
Span = tuple[_Count, _Count, _Count, _Count]
# How an operator combines shapes.
Rule = Literal["elementwise", "in_place", "product"]


@dataclass
class Value:
    """A value that a line made, as it was at that moment."""

    line: _Count
    # The variable, or `return`, `if` or `while`.
    name: _Name
    # An array's dtype, or else the name of the type.
    dtype: _Name
    # An array's shape, or a container's length.
    shape: _Shape | None
    is_array: bool
    glimpse: Annotated[str, Meta(max_length=GLIMPSE_CHARS)]
    # The top left corner of a matrix, or of the first matrix in a stack. Text, since JSON has no `nan`.
    cells: Annotated[list[_Row], Meta(max_length=CORNER)]
    # The first rows and columns of a DataFrame or Series, as fixed-width text.
    table: Annotated[str, Meta(max_length=TABLE_CHARS)] = ""


@dataclass
class Pass:
    """One call of a function, or one time round a loop."""

    id: _Count
    number: _Count
    # For a call from the program's own code, the pass that made it.
    caller: _Count | None
    values: list[Value]


@dataclass
class Block:
    """A function with its calls, or one run of a loop with its passes. Of many, only some are kept."""

    kind: Literal["function", "loop"]
    name: _Name
    line: _Count
    last_line: _Count
    # For a loop, the pass in which it ran.
    parent: _Count | None
    count: _Count
    passes: list[Pass]


@dataclass
class Operation:
    """An operator whose operands' shapes did not fit, or that broadcast a column with a vector as long."""

    kind: Literal["mismatch", "column_with_vector"]
    rule: Rule
    operator: Span
    left: Span
    right: Span
    left_shape: _Shape
    right_shape: _Shape


@dataclass
class Trace:
    blocks: list[Block] = field(default_factory=list)
    operations: Annotated[list[Operation], Meta(max_length=MOST_OPERATIONS)] = field(default_factory=list)
    result: Annotated[str, Meta(max_length=GLIMPSE_CHARS)] | None = None
    failure: Failure | None = None
    # The passes that were under way when it failed.
    stopped_in: list[_Count] = field(default_factory=list)
