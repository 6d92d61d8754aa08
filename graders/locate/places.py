"""Turns edits, each made to what the ones before it left, into places in the submission as it was sent."""

from itertools import zip_longest

from graders.locate.location import Extent, Stretch
from graders.runner.code_records import Edit


def applied(edits: list[Edit], code: str) -> str:
    for edit in edits:
        code = edit.applied_to(code)
    return code


def of_edits(edits: list[Edit], source: str) -> list[Stretch]:
    found = []
    for at, edit in enumerate(edits):
        code = applied(edits[:at], source)
        found.append(Stretch(*_undone(edits[:at], *_changed(edit, code)), slip=edit.slip, extent=_extent(edit, code)))
    return sorted(found, key=lambda place: place.start)


def _extent(edit: Edit, code: str) -> Extent:
    before, after = code.split("\n"), edit.applied_to(code).split("\n")
    changed = sum(old != new for old, new in zip_longest(before, after))
    return "insertion" if edit.start == edit.end else "line" if changed == 1 else "lines"


def _changed(edit: Edit, code: str) -> tuple[int, int]:
    """The stretch to mark: the edit's own, one line of several statements, or the line before an added one."""
    old = code[edit.start : edit.end]
    if old and ("\n" not in old or not _is_of_statements(edit)):
        return edit.end - len(old.lstrip()), edit.end
    at = edit.start + next((at for at, each in enumerate(old) if each != edit.text[at : at + 1]), len(old))
    line_start = max(code.rfind("\n", 0, at) + 1, edit.start if old else 0)
    line = code[line_start:].partition("\n")[0].rstrip()
    return line_start + len(line) - len(line.lstrip()), line_start + len(line)


def _is_of_statements(edit: Edit) -> bool:
    return edit.slip in ("control_flow", "indentation", "statement_order")


def _undone(earlier: list[Edit], start: int, end: int) -> tuple[int, int]:
    for edit in reversed(earlier):
        new_end = edit.start + len(edit.text)
        growth = new_end - edit.end
        start = start - growth if start >= new_end else min(start, edit.start)
        end = end - growth if end >= new_end else end if end <= edit.start else edit.end
    return start, end
