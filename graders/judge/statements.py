"""Tells a program's top-level statements apart by their indentation alone, so that it works on broken code too."""

import re
from itertools import pairwise

_BEGINS_STATEMENT = re.compile(r"(?![\s#)\]}]|(?:else|elif|except|finally)\b).")
_NAME_SET = re.compile(r"(?:@.*\n)*(?:(?:def|class) +)?(\w+)")
_STUB = re.compile(
    r"(?:^|[:=]|return) *(?:\.\.\.|pass|raise NotImplementedError.*) *(?:#.*)?$|\A\w+ *= *None\b", re.MULTILINE
)


def spans(lines: list[str]) -> list[range]:
    """The indices of each statement's lines. Together they cover the program."""
    is_start = (_BEGINS_STATEMENT.match(line) and not earlier.startswith("@") for earlier, line in pairwise(lines))
    starts = [0, *(at for at, starts_here in enumerate(is_start, 1) if starts_here), len(lines)]
    return [range(first, end) for first, end in pairwise(starts)]


def untouched_stubs(source: str, starter: str) -> set[str]:
    """The names that the starter leaves to be written, and that the source still has just as they were."""
    ours = _by_name(source)
    return {
        name
        for name, text in _by_name(starter).items()
        if _STUB.search(text) and _words(ours.get(name, "")) == _words(text)
    }


def _by_name(source: str) -> dict[str, str]:
    """The text of the statements that begin with each name, or define it."""
    lines = source.split("\n")
    found: dict[str, str] = {}
    for span in spans(lines):
        text = "\n".join(lines[span.start : span.stop])
        if name := _NAME_SET.match(text):
            found[name[1]] = found.get(name[1], "") + text + "\n"
    return found


def _words(text: str) -> list[str]:
    """Without the comments that stand between one statement and the next."""
    return re.sub(r"(?m)^#.*", "", text).split()
