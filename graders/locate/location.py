"""What a search has shown about where a submission is at fault."""

from dataclasses import dataclass, field
from typing import Literal

from graders.runner.code_records import Slip

# repair: with an edit at each place, every input gives the right value.
# partial_repair: with an edit at the place, most of the failing inputs do, and none that passed fails.
# first_value: a right program's value in place of this one mends every input, and the values that it uses are right.
# off_by_here: the same, except that it uses values that may be off too.
# only_on_failing: the place runs on every input that fails, and on none that passes.
# float_error: on every input that fails, and on none that passes, NumPy's first floating-point error is at the place.
Proof = Literal["repair", "partial_repair", "first_value", "off_by_here", "only_on_failing", "float_error"]
# What a repair was seen to do: give the right values on visible inputs, or in every test too, or be accepted.
Reach = Literal["visible", "test_values", "accepted"]
# Whether an edit changes the place's line alone, or later lines too, or adds a line after it.
Extent = Literal["line", "lines", "insertion"]


@dataclass(frozen=True)
class Stretch:
    """A stretch of the submission, by character offsets."""

    start: int
    end: int
    # The variable that its statement gives a value to.
    variable: str = ""
    slip: Slip | None = None
    extent: Extent = "line"


@dataclass(frozen=True)
class Location:
    proof: Proof
    places: list[Stretch]
    # Variables that lead up to the first place, and hold what right programs compute.
    right_variables: list[str] = field(default_factory=list)
    # The submission with a complete repair made.
    repaired: str | None = None
    reach: Reach = "visible"
    # Whether the value that is off is all that a function returns.
    is_result: bool = False
