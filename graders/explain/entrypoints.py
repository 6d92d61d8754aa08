"""Explains code that lacks the function or class that the tests call."""

import re
from difflib import get_close_matches

from graders.runner.protocol import Failure
from graders.spec.model import Spec


def explain_missing_entrypoint(failure: Failure, spec: Spec, lines: list[str]) -> str:
    wanted = failure.subject
    name = re.escape(wanted)
    if number := _first_line(rf"{name}\s*=(?!=)", lines):
        return (
            f"The tests call `{wanted}`, but line {number} gives that name to a value that cannot be called. "
            "Give the value another name."
        )
    opening = f"The tests call `{wanted}`, and your code does not define it"
    if number := _first_line(rf"\s+(def|class) {name}\b", lines):
        return f"{opening} at the top level. On line {number} it is inside another block; move it out and unindent it."
    # Neither an imported name nor another entrypoint is a misspelling.
    written = re.findall(r"^(?:def +|class +)?(\w{1,80}) *[(:=]", "\n".join(lines), re.MULTILINE)
    own = [each for each in written if each in failure.defined and each not in spec.entrypoint]
    by_lower_case = {each.lower(): each for each in own}
    if near := get_close_matches(wanted.lower(), by_lower_case, 1, 0.5):
        return f"{opening}. You wrote `{by_lower_case[near[0]]}`; if that is the one, rename it to `{wanted}`."
    return f"{opening}. Keep the name that the starter code has."


def _first_line(pattern: str, lines: list[str]) -> int | None:
    return next((number for number, line in enumerate(lines, 1) if re.match(pattern, line)), None)
