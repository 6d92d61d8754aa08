"""What the sandbox reports about a program's text and values. Offsets count characters from the program's start."""

from typing import Annotated, Literal

import msgspec

# The whole right-hand side of a statement, its condition or loop range, a variable just after a change, or a part.
SiteRole = Literal["assigned", "returned", "control", "changed", "part"]
Slip = Literal[
    "argument",
    "axis",
    "brackets",
    "comparison",
    "condition",
    "constant",
    "container",
    "control_flow",
    "copy",
    "extra_step",
    "extra_term",
    "function",
    "indentation",
    "index",
    "missing_return",
    "missing_step",
    "missing_term",
    "missing_update",
    "off_by_one",
    "operator",
    "order",
    "shape",
    "sign",
    "statement_order",
    "stray_line",
    "transpose",
    "update",
    "variable",
]
ValueKind = Literal["number", "vector", "matrix", "table", "list", "bool", "other"]
# How seldom a kind of edit is the one needed: 0 for plain slips, then missing steps, terms, and ever rarer terms.
RARITIES = range(5)
# A program can forge a recording, and its counts decide what its runs are charged.
_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class _Struct(msgspec.Struct, array_like=True, frozen=True, gc=False):
    pass


class CodeSite(_Struct, frozen=True):
    """An expression whose values can be recorded or replaced."""

    start: int
    end: int
    role: SiteRole
    # The offset of its statement, and of the function around that.
    statement: int
    function: int
    # The variable that gets its value, or the function that returns it, and the variables that it uses.
    name: str
    reads: tuple[str, ...]


class SiteMap(_Struct, frozen=True):
    # The submission with blanks in place of whatever the graded functions do not need.
    code: str
    sites: list[CodeSite]
    # The offset of every statement.
    statements: list[int]


class Edit(_Struct, frozen=True):
    """A small change to a program: `text` in place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str
    slip: Slip
    statement: int
    # It makes sense only if the expression that it replaces has a value of one of these kinds. Empty is any.
    needs: tuple[ValueKind, ...] = ()

    def applied_to(self, code: str) -> str:
        return code[: self.start] + self.text + code[self.end :]


class SiteValues(_Struct, frozen=True):
    """The values that one site had in one run."""

    count: _Count
    kind: ValueKind
    is_step: bool
    # Digests, equal for values that differ only by float noise. Zero for what is not plain data.
    first: int
    last: int
    # Every value, encoded, if that was asked for and they are few and small.
    values: list[bytes] | None
    # That of the first value, if it is an array.
    shape: tuple[int, ...] = ()


class Recording(_Struct, frozen=True):
    # By the site's index, in the order in which each first had a value.
    series: dict[int, SiteValues]
    # How many values were computed in all, which is a measure of the work that does not depend on the machine.
    work: _Count
    has_returned: bool
    # The site in which NumPy first overflowed, divided by zero or made a NaN.
    float_error: int | None = None


class Preview(_Struct, frozen=True):
    """What one version of an expression gives where it stands."""

    stops: bool
    # Equal only for versions whose values are exactly alike. Zero if that cannot be told.
    fingerprint: int
    # That of its first value, as in SiteValues, unless an earlier version has the same fingerprint.
    digest: int
    keeps_shape: bool


class Previews(_Struct, frozen=True):
    versions: list[Preview]
    lines_run: _Count
