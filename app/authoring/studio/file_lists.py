"""Adds a name to `files` or `secret_files` in a draft's text, and leaves the rest as it was typed."""

import re

from app.errors import Refusal
from graders.spec import LineError, read_yaml, write_yaml

_NOT_A_VALUE = re.compile(r"\s*(#.*)?")


def with_listed(text: str, field: str, name: str) -> str:
    try:
        document = read_yaml(text)
    except LineError as error:
        raise Refusal(422, f"Mend line {error.line} first: {error.cause}.") from None
    listed = document.data.get(field) or []
    listed = listed if isinstance(listed, list) else [listed]
    if name in listed:
        return text
    lines = text.split("\n")
    keys = {path[0]: line - 1 for path, line in document.lines.items() if len(path) == 1}
    if field in keys:
        start = keys[field]
        end = min((at for at in keys.values() if at > start), default=len(lines))
        while _NOT_A_VALUE.fullmatch(lines[end - 1]):
            end -= 1
    else:
        start = end = keys.get("entrypoint", keys.get("title", 0))
    written = write_yaml({field: [*listed, name]}).splitlines()
    if item := end > start + 1 and re.match(r" *- ", lines[end - 1]):
        # One more line in a list of that style keeps its comments.
        start, written = end, [item[0] + written[-1].lstrip().removeprefix("- ")]
    return "\n".join([*lines[:start], *written, *lines[end:]])
