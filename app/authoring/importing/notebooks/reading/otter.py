"""Reads an Otter assign notebook: with blocks between delimiters, or in the older format of fenced settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from app.authoring.importing.notebooks.reading import otter_code, outputs
from app.authoring.importing.notebooks.reading.otter_code import OtterTest, QuestionConfig, settings
from app.authoring.importing.notebooks.worksheet import Text, Worksheet
from app.authoring.importing.questions import UnreadableSource
from graders.notebooks.reading import Cell

_MARKER = re.compile(r"(?i)\s*#\s*(ASSIGNMENT\s+CONFIG|(?:BEGIN|END)\s+(?:QUESTION|PROMPT|SOLUTION|TESTS?))\b[^\n]*")
_FENCE = re.compile(r"(?ms)^[ \t]*```otter[ \t]*\n(.*?)^[ \t]*```[ \t]*$")
_OLDER_FENCE = re.compile(r"(?ms)^[ \t]*```[ \t]*\n\s*BEGIN (QUESTION|ASSIGNMENT)[ \t]*\n(.*?)^[ \t]*```[ \t]*$")
_OLDER_TEST = re.compile(r"(?i)\s*(##?\s*(hidden\s*)?test|(\"\"\"|''')\s*#\s*BEGIN\s*TEST\s*CONFIG)")


class _Piece(NamedTuple):
    """A cell, or a stretch of one that has fenced blocks."""

    number: int
    cell: Cell
    # The delimiter that it is, if any. Its text is then the settings below that.
    marker: str
    text: str


@dataclass
class _OpenQuestion:
    config: QuestionConfig
    tests: list[OtterTest] = field(default_factory=list)
    for_markers: str = ""
    is_answered: bool = False

    def close(self, sheet: Worksheet) -> None:
        otter_code.close(sheet, self.config, self.tests, self.for_markers)

    def take_answer(self, sheet: Worksheet, piece: _Piece) -> None:
        self.is_answered = True
        if piece.cell.is_code:
            sheet.rest.append(code := otter_code.code_cell(piece.number, piece.text, is_answer=True))
            self.for_markers += f"\n\n```python\n{code.solution}\n```"
        else:
            self.for_markers += f"\n\n{piece.text}"


def recognises(cells: list[Cell]) -> bool:
    return _has_blocks(cells) or any(cell.is_markdown and _OLDER_FENCE.search(cell.source) for cell in cells)


def read(path: Path, cells: list[Cell], folders: list[Path]) -> Worksheet:
    sheet = Worksheet("Otter", withheld=[folders[0] / "tests", folders[0] / "dist"])
    config = (_read_blocks if _has_blocks(cells) else _read_older)(sheet, path, cells)
    otter_code.configure(sheet, config, folders)
    return sheet


def _has_blocks(cells: list[Cell]) -> bool:
    return any(piece.marker == "BEGIN QUESTION" for piece in _pieces(cells))


def _pieces(cells: list[Cell]) -> Iterator[_Piece]:
    for number, cell in enumerate(cells, 1):
        if otter_code.IGNORED_CELL.match(cell.source):
            continue
        for at, text in enumerate(_FENCE.split(cell.source) if cell.is_markdown else [cell.source]):
            if (at % 2 or cell.cell_type == "raw") and (found := _MARKER.match(text)):
                yield _Piece(number, cell, " ".join(found[1].upper().split()), text[found.end() :])
            elif text.strip():
                yield _Piece(number, cell, "", text)


def _read_blocks(sheet: Worksheet, path: Path, cells: list[Cell]) -> dict[str, Any]:
    config: dict[str, Any] = {}
    question, block, printers = None, "", outputs.printers(cells)
    for piece in _pieces(cells):
        where = f"{path}: cell {piece.number}"
        if piece.marker == "ASSIGNMENT CONFIG":
            config |= settings(piece.text, dict[str, Any], where)
        elif piece.marker == "BEGIN QUESTION":
            if question:
                raise UnreadableSource(
                    f"{where}: a question begins, but {question.config.name} has no `# END QUESTION`"
                )
            question, block = _OpenQuestion(settings(piece.text, QuestionConfig, where)), ""
        elif question is None:
            if piece.marker:
                raise UnreadableSource(f"{where}: `# {piece.marker}` is outside any question")
            _take_given(sheet, piece)
        elif piece.marker == "END QUESTION":
            question.close(sheet)
            question = None
        elif piece.marker:
            block = piece.marker.removeprefix("BEGIN ") if piece.marker.startswith("BEGIN") else ""
        elif block == "SOLUTION":
            question.take_answer(sheet, piece)
        elif not block.startswith("TEST"):
            _take_given(sheet, piece)
        elif piece.cell.is_code:
            question.tests.append(otter_code.test_cell(piece.cell, where, printers))
    if question:
        raise UnreadableSource(f"{path}: {question.config.name} has no `# END QUESTION`")
    return config


def _read_older(sheet: Worksheet, path: Path, cells: list[Cell]) -> dict[str, Any]:
    """A question is its text with its settings, then one answer cell, then its tests."""
    config: dict[str, Any] = {}
    question, printers = None, outputs.printers(cells)
    for piece in _pieces(cells):
        where, is_code = f"{path}: cell {piece.number}", piece.cell.is_code
        fence = None if is_code else _OLDER_FENCE.search(piece.text)
        is_written = not is_code and bool(otter_code.MARKDOWN_SOLUTION.search(piece.text))
        if is_code and _OLDER_TEST.match(piece.text):
            if question:
                question.tests.append(otter_code.test_cell(piece.cell, where, printers))
            else:
                sheet.account.leave_out(f"cell {piece.number}", "this test is outside any question")
        elif question and not fence and not question.tests and (is_written or not question.is_answered):
            if is_code or is_written:
                question.take_answer(sheet, piece)
            else:
                _take_given(sheet, piece)
        else:
            if question:
                question.close(sheet)
            question = None
            if fence and fence[1] == "QUESTION":
                question = _OpenQuestion(settings(fence[2], QuestionConfig, where))
            elif fence:
                config |= settings(fence[2], dict[str, Any], where)
            _take_given(sheet, piece._replace(text=_OLDER_FENCE.sub("", piece.text)))
    if question:
        question.close(sheet)
    return config


def _take_given(sheet: Worksheet, piece: _Piece) -> None:
    if piece.cell.is_code:
        sheet.rest.append(otter_code.code_cell(piece.number, piece.text))
    elif not otter_code.MARKDOWN_SOLUTION.search(piece.text):
        sheet.rest.append(Text(piece.text, piece.cell.attachments))
