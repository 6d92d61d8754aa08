"""Changes an exercise's text, leaving the rest of it as its author wrote it."""

import json
import re
from textwrap import indent

from graders.spec.exercise import Exercise

_PLAIN_BLOCK = re.compile(r"\S[^\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]*")


def mistake_entry(message: str, code: str) -> str:
    """An item of `mistakes`, as YAML."""
    return f"- message: {_scalar(' '.join(message.split()))}\n  code: {_scalar(code.strip(chr(10)))}\n"


def with_mistake(exercise: Exercise, message: str, code: str) -> str:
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


def _scalar(text: str) -> str:
    if not _PLAIN_BLOCK.fullmatch(text):
        return re.sub(r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", _escape, json.dumps(text, ensure_ascii=False))
    return f"|\n{_indented(text, '    ')}"


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"


def _indented(text: str, margin: str) -> str:
    return indent(text, margin, lambda line: line != "\n")
