"""Compares two texts line by line, for the `changes` macro to show."""

import difflib
from dataclasses import dataclass

_CONTEXT = 3
# Beyond this, difflib can take seconds.
_MOST_DIFF_LINES = 1000


@dataclass(frozen=True)
class DiffLine:
    sign: str
    text: str


def changes_to(old: str, new: str) -> list[DiffLine]:
    return around_changes(diff(old, new))


def around_changes(lines: list[DiffLine]) -> list[DiffLine]:
    """The changed lines and their neighbours, with a row of dots for each stretch left out."""
    near = {at + step for at, line in enumerate(lines) if line.sign != " " for step in range(-_CONTEXT, _CONTEXT + 1)}
    return [line if at in near else DiffLine(" ", "…") for at, line in enumerate(lines) if at in near or at + 1 in near]


def diff(old: str, new: str) -> list[DiffLine]:
    before, after = old.splitlines(), new.splitlines()
    changes: list[tuple[str, int, int, int, int]] = [("replace", 0, len(before), 0, len(after))]
    if max(len(before), len(after)) <= _MOST_DIFF_LINES:
        changes = list(difflib.SequenceMatcher(None, before, after).get_opcodes())
    lines = []
    for change, old_start, old_end, new_start, new_end in changes:
        if change != "equal":
            lines += [DiffLine("-", text) for text in before[old_start:old_end]]
        lines += [DiffLine(" " if change == "equal" else "+", text) for text in after[new_start:new_end]]
    return lines
