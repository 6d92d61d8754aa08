"""Reads a solved notebook whose cells check it against test files, as in `grader.check("q1")`."""

import ast
import re
from pathlib import Path
from typing import Any

from app.authoring.importing import syntax
from app.authoring.importing.files import read_json
from app.authoring.importing.notebooks.reading import otter_code
from app.authoring.importing.notebooks.reading.ok_tests import TestFile
from app.authoring.importing.notebooks.reading.otter_code import QuestionConfig
from app.authoring.importing.notebooks.worksheet import Code, Text, Worksheet
from app.authoring.importing.questions import UnreadableSource
from graders.notebooks.reading import Cell
from graders.syntax import DEFINITIONS, IMPORTS, binds, reads

_CHECK = re.compile(r"""(?m)^(?:_ *= *)?(?:\w+\.)?(?:check|grade)\(\s*['"](?:[\w./-]*/)?([\w.-]+?)(?:\.py)?['"].*$""")
_MANUAL = re.compile(r"<!-- (BEGIN|END) QUESTION -->")
_SETTINGS = re.compile(r"(?s)<!--\s*BEGIN QUESTION\s*\n(.*?)-->")
_BLANK = re.compile(r"(?m)^\s*(\w+ *= *|return )?\.\.\.\s*(#.*)?$")


def read(path: Path, cells: list[Cell], files: dict[str, TestFile], folders: list[Path]) -> Worksheet:
    sheet = Worksheet("Otter", withheld=[folders[0] / "tests"])
    codes = {number: otter_code.code_cell(number, cell.source) for number, cell in enumerate(cells, 1) if cell.is_code}
    is_marked = any(otter_code.HAS_SOLUTION.search(cell.source) for cell in cells if cell.is_code)
    if not is_marked and sum(bool(_BLANK.search(each.solution)) for each in codes.values()) * 2 >= len(files):
        raise UnreadableSource(f"{path}: this is a student's copy, with no solutions; import the solved notebook")
    places = _places(codes, files)
    manual: QuestionConfig | None = None
    written = ""
    for number, cell in enumerate(cells, 1):
        if code := codes.get(number):
            code.solution = _CHECK.sub("", code.solution)
            code.starter = code.starter and _CHECK.sub("", code.starter)
            if manual and code.starter is None and not is_marked:
                code.starter = _stubs(code)
            if manual and code.starter is not None:
                written += f"\n\n```python\n{code.solution}\n```"
            sheet.rest.append(code)
        for at, text in enumerate([] if code else _MANUAL.split(cell.source)):
            if at % 2:
                if manual and text == "END":
                    otter_code.close(sheet, manual, [], written)
                found = _SETTINGS.search(cell.source)
                config = otter_code.settings(found[1] if found else "", QuestionConfig, f"{path}: cell {number}")
                manual, written = config if text == "BEGIN" else None, ""
            # Nothing marks a written solution, so only the cell that opens a question is taken for its prompt.
            elif (manual and not at) or otter_code.MARKDOWN_SOLUTION.search(text):
                written += f"\n\n{text}"
            else:
                sheet.rest.append(Text(text, cell.attachments))
        for name in (name for name in files if places[name] == number):
            if not is_marked:
                _blank_out(sheet, files[name])
            otter_code.close(sheet, *files[name])
    if (config_file := path.parent / "otter_config.json").is_file():
        otter_code.configure(sheet, {"generate": read_json(config_file, dict[str, Any])}, folders)
    sheet.account.notes.append("nothing in this kind of notebook marks text as a solution, so read the prompts")
    return sheet


def _places(codes: dict[int, Code], files: dict[str, TestFile]) -> dict[str, int]:
    """The cell after which each file runs: its check, or else the last that sets a name which it uses."""
    places = {name: number for number, code in codes.items() for name in _CHECK.findall(code.solution)}
    for name in files.keys() - places.keys():
        used = _used(files[name])
        setters = (number for number, code in codes.items() if binds(*_own_statements(code)) & used)
        places[name] = max(setters, default=max(codes, default=1))
    return places


def _blank_out(sheet: Worksheet, file: TestFile) -> None:
    """With no markers to go by, takes for answers the last cell and each that sets a name which the tests use."""
    codes = [cell for cell in sheet.rest if isinstance(cell, Code) and _own_statements(cell)]
    for code in codes:
        if code is codes[-1] or binds(*_own_statements(code)) & _used(file):
            code.starter = _stubs(code)


def _stubs(code: Code) -> str:
    return "\n".join(dict.fromkeys(filter(None, map(_stub, syntax.module(code.solution))))) or "..."


def _stub(statement: ast.stmt) -> str:
    if isinstance(statement, IMPORTS):
        return ast.unparse(statement)
    if isinstance(statement, DEFINITIONS):
        methods = [
            each for each in statement.body if isinstance(statement, ast.ClassDef) and isinstance(each, DEFINITIONS)
        ]
        statement.body = syntax.parse("\n".join(map(_stub, methods)) or "...")
        return ast.unparse(statement)
    return "\n".join(f"{name} = ..." for name in sorted(binds(statement))) if isinstance(statement, ast.Assign) else ""


def _own_statements(code: Code) -> list[ast.stmt]:
    statements = syntax.module(code.solution)
    return [each for each in statements if not isinstance(each, IMPORTS)]


def _used(file: TestFile) -> set[str]:
    return reads(*(each for test in file.tests for each in syntax.module(test.code)))
