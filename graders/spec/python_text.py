"""Reads the Python in an exercise's fields, without running it."""

import warnings

from graders.syntax.parsing import parse_module

_INDENT = 4
_MOST_REPAIRS = 4
_LONGEST_REPAIRED = 20_000


def is_python(text: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            parse_module(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def misindented_line(source: str, reported: int) -> int | None:
    """The line whose odd indentation breaks the code. Python names the later line that disagrees with it."""
    lines = source.split("\n")
    indents = [len(line) - len(line.lstrip(" ")) for line in lines]
    rows = [row for row, line in enumerate(lines[:reported]) if line.strip()]
    odd = [row for row in reversed(rows) if indents[row] % _INDENT][:_MOST_REPAIRS]
    repairs = [(row, indents[row] // _INDENT * _INDENT + more) for row in odd for more in (0, _INDENT)]
    # A line may also be a whole level out: the one that Python names, or else the one above it.
    if len(rows) > 1:
        repairs += [(rows[-1], indents[rows[-2]]), (rows[-2], indents[rows[-1]])]
    for row, indent in repairs if len(source) <= _LONGEST_REPAIRED else []:
        if is_python("\n".join([*lines[:row], " " * indent + lines[row].lstrip(" "), *lines[row + 1 :]])):
            return row + 1
    return None
