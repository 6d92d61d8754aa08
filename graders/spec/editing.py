"""Changes an exercise's text, leaving the rest of it as its author wrote it."""

import re
from textwrap import indent

from graders.spec import writer
from graders.spec.exercise import Exercise


def mistake_entry(message: str, code: str) -> str:
    """An item of `mistakes`, as YAML."""
    text = writer.dump({"mistakes": [{"message": " ".join(message.split()), "code": code.strip("\n") + "\n"}]})
    return re.sub(r"(?m)^  ", "", text.partition("\n")[2])


def with_mistake(exercise: Exercise, message: str, code: str) -> str:
    """The exercise's text with one more mistake, first in the list."""
    entry = mistake_entry(message, code)
    lines = exercise.text.rstrip("\n").removesuffix("\n...").split("\n")
    known = exercise.document.lines
    if ("mistakes",) not in known:
        return "\n".join([*lines, "mistakes:", _indented(entry, "  ")])
    at = known[("mistakes",)] - 1
    if not re.fullmatch(r"mistakes:\s*(\[\s*\]\s*)?(#.*)?", lines[at]):
        raise exercise.error(("mistakes",), "write `mistakes` as a list with `- ` before each item, to add to it")
    dashes = (found[1] for line in lines[at + 1 :] if (found := re.match(r"( *)-", line)))
    margin = next(dashes, "  ") if exercise.spec.mistakes else "  "
    key = re.sub(r" *\[\s*\]", "", lines[at], count=1) if not exercise.spec.mistakes else lines[at]
    return "\n".join([*lines[:at], key, _indented(entry, margin).rstrip("\n"), *lines[at + 1 :]]) + "\n"


def _indented(text: str, margin: str) -> str:
    return indent(text, margin, lambda line: line != "\n")
