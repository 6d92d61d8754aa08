"""Reads a learner's code, and refuses what is too large or is not text."""

from graders import limits
from graders.notebooks import cells

# How the page begins each line that it adds for the answer to a question.
ANSWER_PREFIX = "# answer: "
TOO_LARGE = f"The code is larger than the limit of {limits.CODE_BYTES // limits.KIB} KB."


class UnreadableCode(ValueError):
    """Code that cannot be taken as text. The message is for the learner."""


class CodeTooLarge(UnreadableCode):
    pass


def normalise_code(code: str) -> str:
    """The code as Python would read it from a file."""
    try:
        size = len(code.encode())
    except UnicodeEncodeError as error:
        line = code.count("\n", 0, error.start) + 1
        raise UnreadableCode(f"Line {line} holds half of a Unicode character. Delete it or type it again.") from None
    if size > limits.CODE_BYTES:
        raise CodeTooLarge(TOO_LARGE)
    return code.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def without_answers(source: str) -> str:
    """The code, without the lines of answers that the page has put after it."""
    lines = source.rstrip("\n").split("\n")
    if not lines[-1].startswith(ANSWER_PREFIX):
        return source
    while lines and lines[-1].startswith(ANSWER_PREFIX):
        lines.pop()
    return "\n".join(lines)


def is_starter(source: str, starter: str) -> bool:
    """Whether it differs from the starter only in its spacing, its cells and its answers."""
    return cells.HEADER.sub("", without_answers(source)).split() == starter.split()
