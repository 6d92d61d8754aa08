"""Reads a learner's code as text, since the deciding process never gives a submission to Python's parser."""

import re

from graders.notebooks import cells

_PROSE = re.compile(
    r"""\#[^\n]* | (?P<formatted>\b(?:[fF][rR]?|[rR][fF]))?
        (?: (?P<fence>'{3}|"{3}) (?:\\.?|[^\\])*? (?:(?P=fence)|\Z)
          | "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+'? )""",
    re.VERBOSE | re.DOTALL,
)


def without_prose(source: str) -> str:
    """The source with comments and strings blanked, and everything else in its place.

    F-strings hold code, and stay. So do the headers of a notebook's cells, by which lines are named.
    """

    def blanked(found: re.Match[str]) -> str:
        is_kept = found["formatted"] or cells.HEADER.match(source, found.start())
        return found[0] if is_kept else re.sub(r"[^\n]", " ", found[0])

    return _PROSE.sub(blanked, source)


def line_name_in(code: str, number: int) -> str:
    return cells.line_name(code.split("\n"), number)


def line_at(code: str, offset: int) -> int:
    return code.count("\n", 0, offset) + 1


def first_line(pattern: str, code: str) -> int:
    """The first line that starts with the pattern, or 0."""
    found = re.search(f"^{pattern}", code, re.MULTILINE)
    return line_at(code, found.start()) if found else 0


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
