"""Reads an nbgrader source notebook."""

import re
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, Field

from app.authoring.importing.files import read_text, validated
from app.authoring.importing.notebooks.worksheet import AS_SOLUTION, Code, Test, Text, Worksheet, as_python
from app.authoring.importing.questions import UnreadableSource
from graders.notebooks.reading import Cell

_NEWEST_SCHEMA = 3
_AUTOTEST = re.compile(r"(?m)^([ \t]*)#+ *(HASHED +)?AUTOTEST +(.*)$")
# What nbgrader's stock templates compare of a value.
_AUTOTEST_TEXT = "repr((lambda value: round(float(value), 2) if isinstance(value, float) else value)({}))"
_STUB = "{0}# YOUR CODE HERE\n{0}raise NotImplementedError()\n"
_SETTING = re.compile(r"""(?m)^c\.\w+\.(begin|end)_(solution|test|mark_scheme)_delim[ei]ter *= *(['"])(.+?)\3""")
_MARKERS = {"solution": "SOLUTION", "test": "HIDDEN TESTS", "mark_scheme": "MARK SCHEME"}


class _Marks(BaseModel):
    schema_version: int = Field(0, le=_NEWEST_SCHEMA)
    grade: bool = False
    solution: bool = False
    task: bool = False
    grade_id: str = ""
    points: float = Field(0, ge=0, le=1000)
    checksum: str = ""


class _Regions(NamedTuple):
    """The regions of each kind that learners are not shown. A match has the indentation and the body."""

    solution: re.Pattern[str]
    test: re.Pattern[str]
    mark_scheme: re.Pattern[str]

    def shown(self, source: str, stub: str = "") -> str:
        source = self.mark_scheme.sub("", self.test.sub("", source))
        return self.solution.sub(lambda found: stub.format(found["indent"]), source)


def recognises(cells: list[Cell]) -> bool:
    marks = (cell.metadata.get("nbgrader") for cell in cells)
    return any(
        isinstance(each, dict) and (each.get("grade") or each.get("solution") or each.get("task")) for each in marks
    )


def read(path: Path, cells: list[Cell], folders: list[Path]) -> Worksheet:
    """`folders` are those in which the course's settings may be, nearest first."""
    sheet, regions = Worksheet("nbgrader"), _regions(folders)
    for number, cell in enumerate(cells, 1):
        where = f"{path}: cell {number}"
        fields = validated(cell.metadata.get("nbgrader", {}), dict[str, object], where)
        marks = validated({key: each for key, each in fields.items() if each not in ("", None)}, _Marks, where)
        is_generated = re.fullmatch(r"(cell-[0-9a-f]{8,})?", marks.grade_id)
        name = f"Cell {number}" if is_generated else marks.grade_id
        if cell.is_code and marks.grade and not (marks.solution or marks.task):
            sheet.rest.append(_test(name, cell.source, marks.points, regions))
            continue
        is_by_hand = marks.task or marks.grade or (marks.solution and not cell.is_code)
        has_region = bool(regions.solution.search(cell.source))
        is_answer = marks.solution or has_region
        if is_answer or is_by_hand:
            _close_tested(sheet)
        if cell.is_code:
            code = regions.mark_scheme.sub("", regions.test.sub("", cell.source))
            if marks.solution and marks.checksum and not has_region and "YOUR CODE HERE" in code and not is_by_hand:
                raise UnreadableSource(
                    f"{path}: this is a student's copy, with no solutions; import the one in source/"
                )
            starter = regions.shown(code, _STUB) if has_region else _STUB.format("")
            solution = as_python(regions.solution.sub(r"\g<body>", code))
            sheet.rest.append(Code(number, solution, as_python(starter) if is_answer else None))
        elif has_region or not marks.solution:
            sheet.rest.append(Text(regions.shown(cell.source), cell.attachments))
        if is_by_hand:
            _close_by_hand(sheet, name, marks, cell)
    _close_tested(sheet)
    return sheet


def _close_tested(sheet: Worksheet) -> None:
    """Ends a question at its last test, since nbgrader does not say which answer a test is for."""
    if tests := [cell for cell in sheet.rest if isinstance(cell, Test)]:
        end = sheet.rest.index(tests[-1]) + 1
        sheet.rest, later = sheet.rest[:end], sheet.rest[end:]
        sheet.close(tests[0].name)
        sheet.rest = later


def _close_by_hand(sheet: Worksheet, name: str, marks: _Marks, cell: Cell) -> None:
    points = marks.points if marks.grade or marks.task else 0
    for_markers = f"```python\n{cell.source}\n```" if cell.is_code else cell.source
    last = sheet.questions[-1] if sheet.questions else None
    if last and last.hand_points and not points and len(sheet.rest) <= cell.is_code:
        # It is the room for the answer to the task above it.
        last.cells += sheet.rest
        last.for_markers += f"\n\n{for_markers}"
        sheet.rest = []
    else:
        sheet.close(name, points, for_markers)


def _test(name: str, source: str, points: float, regions: _Regions) -> Test:
    def assertions(found: re.Match[str]) -> str:
        values = (each.strip() for each in found[3].split(";") if each.strip())
        return "\n".join(f"{found[1]}assert {AS_SOLUTION}({_AUTOTEST_TEXT.format(each)}, '')" for each in values)

    # A hashed test shows no answer.
    visible = _AUTOTEST.sub(lambda found: f"{found[1]}pass" if found[2] else assertions(found), regions.shown(source))
    code = _AUTOTEST.sub(assertions, regions.test.sub(r"\g<body>", regions.mark_scheme.sub("", source)))
    return Test(name, as_python(code), as_python(visible), points)


def _regions(folders: list[Path]) -> _Regions:
    """The usual markers, and any that the course's settings name. Those are read as text, and never run."""
    files = (folder / "nbgrader_config.py" for folder in folders)
    settings = [found for file in files if file.is_file() for found in _SETTING.finditer(read_text(file))]

    def marker(end: str, kind: str) -> str:
        own = (re.escape(found[4]) for found in settings if (found[1], found[2]) == (end, kind))
        return "|".join([f"{end.upper()} {_MARKERS[kind]}", *own])

    def region(kind: str) -> re.Pattern[str]:
        opening = rf"^(?P<indent>[ \t]*+)[^\n]*?(?:{marker('begin', kind)})[^\n]*\n?"
        return re.compile(rf"(?ms){opening}(?P<body>.*?)(?:^[^\n]*?(?:{marker('end', kind)})[^\n]*\n?|\Z)")

    return _Regions(*map(region, _MARKERS))
