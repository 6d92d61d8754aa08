"""Reads a learner's code as text, since the deciding process never gives a submission to Python's parser."""

import re

_PROSE = re.compile(
    r"""\#[^\n]* | (?P<formatted>\b(?:[fF][rR]?|[rR][fF]))?
        (?: (?P<fence>'{3}|"{3}) (?:\\.?|[^\\])*? (?:(?P=fence)|\Z)
          | "(?:\\.|[^"\\\n])*+"? | '(?:\\.|[^'\\\n])*+'? )""",
    re.VERBOSE | re.DOTALL,
)


def without_prose(source: str) -> str:
    """The source with comments and strings blanked, and everything else in its place. F-strings hold code, and stay."""
    return _PROSE.sub(lambda found: found[0] if found["formatted"] else re.sub(r"[^\n]", " ", found[0]), source)


def line_at(code: str, offset: int) -> int:
    return code.count("\n", 0, offset) + 1


def first_line(pattern: str, code: str) -> int:
    """The first line that starts with the pattern, or 0."""
    found = re.search(f"^{pattern}", code, re.MULTILINE)
    return line_at(code, found.start()) if found else 0


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
