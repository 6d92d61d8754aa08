"""Reads the function exercises of an Otter assign notebook."""

import ast
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from app.authoring.importing import syntax
from app.authoring.importing.files import validated
from app.authoring.importing.notebook import History, NotebookCell, QuestionBuilder, without_magics
from app.authoring.importing.questions import Account, ParsedSource, SourceTest, UnreadableSource
from graders.spec import LineError, read_yaml

_MARKER = re.compile(r"#\s*(ASSIGNMENT CONFIG|(?:BEGIN|END) (?:QUESTION|PROMPT|SOLUTION|TESTS))[^\n]*", re.IGNORECASE)
_FENCE = re.compile(r"```otter\s*\n(.*)```", re.DOTALL)
_TEST_CONFIG = re.compile(r"(?is)\A\s*(?:\"\"\"|''')\s*# BEGIN TEST CONFIG(.*?)(?:\"\"\"|''');?\s*# END TEST CONFIG")
_IGNORED = re.compile(r"(?ims)^[ \t]*# BEGIN IGNORE.*?# END IGNORE[^\n]*$|^[^\n]*# IGNORE[ \t]*$")
_PROMPT = re.compile(r"(?ims)^[^\n]*# BEGIN PROMPT[^\n]*\n(.*?)^[^\n]*# END PROMPT[^\n]*\n?")
_REGION = re.compile(r"(?ims)^([ \t]*)# BEGIN SOLUTION( NO PROMPT)?.*?(?:# END SOLUTION[^\n]*\n?|\Z)")
_DROPPED_LINE = re.compile(r"(?im)^[^\n]*# ?(SOLUTION NO PROMPT|SEED)[ \t]*$\n?")
_SOLUTION_LINE = re.compile(r"(?im)^([ \t]*)([\w.\[\], ]+?[^=!<>\n]=(?!=) ?)?[^\n]*# ?SOLUTION[ \t]*$")

_Points = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class _Config(BaseModel):
    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True)


class _QuestionConfig(_Config):
    name: str = "a question"
    manual: bool = False
    points: _Points | list[_Points] | dict[str, _Points] | None = None


class _TestConfig(_Config):
    name: str | None = None
    hidden: bool = False
    points: _Points | None = None


def recognises(cells: list[NotebookCell]) -> bool:
    return any(_marker(cell)[0] == "BEGIN QUESTION" for cell in cells)


def read(path: Path, cells: list[NotebookCell]) -> ParsedSource:
    reading, history = ParsedSource(), History()
    draft: QuestionBuilder | None = None
    config = _QuestionConfig()
    block = ""
    for number, cell in enumerate(cells, 1):
        where = f"{path}: cell {number}"
        marker, settings = _marker(cell)
        if marker == "ASSIGNMENT CONFIG":
            reading.account.notes.append(f"cell {number}: the assignment's settings, files and seed are not imported")
        elif marker == "BEGIN QUESTION":
            if draft:
                raise UnreadableSource(f"{where}: a question begins, but {draft.label} has no `# END QUESTION`")
            config = validated(_yaml(settings, where), _QuestionConfig, where)
            draft, block = QuestionBuilder(config.name), ""
            _note_unused(config, config.name, draft.account)
        elif marker and draft is None:
            raise UnreadableSource(f"{where}: `# {marker}` is outside any question")
        elif marker == "END QUESTION" and draft:
            if config.manual:
                reading.account.leave_out(draft.label, "it is marked by hand")
            else:
                draft.tests = _with_points(draft.tests, config)
                reading.questions.append(draft.question(path, history))
            draft = None
        elif marker:
            block = marker.removeprefix("BEGIN ") if marker.startswith("BEGIN") else ""
        elif re.match(r"(?i)\s*#+ *IGNORE\b", cell.source):
            continue
        elif not cell.is_code:
            if draft and not block:
                draft.prose.append(cell.source)
            elif not draft and cell.source.strip():
                reading.account.notes.append(f"cell {number}: this text is outside every question, and is not imported")
        elif draft and block == "SOLUTION":
            code = _IGNORED.sub("", cell.source)
            draft.add_answer(_solution(code), _starter(code), history)
        elif draft and block == "TESTS":
            draft.add_test(_test(cell, where, draft, history), history)
        else:
            history.add_helper(_IGNORED.sub("", cell.source), f"cell {number}", reading.account)
    if draft:
        raise UnreadableSource(f"{path}: {draft.label} has no `# END QUESTION`")
    if not any(cell.outputs for cell in cells):
        reading.account.notes.append("no output is saved, so what a test cell shows is taken from the solution alone")
    return reading


def _marker(cell: NotebookCell) -> tuple[str, str]:
    """The delimiter that the cell is, if any, and the YAML under it."""
    text = cell.source.strip()
    if cell.cell_type != "raw":
        fenced = _FENCE.fullmatch(text)
        text = fenced[1].strip() if fenced and not cell.is_code else ""
    found = _MARKER.match(text)
    return (found[1].upper(), text[found.end() :]) if found else ("", "")


def _yaml(text: str, where: str) -> object:
    try:
        return read_yaml(text).data if text.strip() else {}
    except LineError as error:
        raise UnreadableSource(f"{where}: line {error.line}: {error.cause}") from None


def _note_unused(config: _Config, owner: str, account: Account) -> None:
    if config.model_extra:
        account.notes.append(f"{owner}: an exercise has no field for `{'`, `'.join(config.model_extra)}`")


def _solution(code: str) -> str:
    code = re.sub(r"(?im)^[ \t]*# (BEGIN|END) SOLUTION[^\n]*\n?", "", _PROMPT.sub("", code))
    return re.sub(r"(?im)[ \t]*# ?(SOLUTION( NO PROMPT)?|SEED)[ \t]*$", "", code)


def _starter(code: str) -> str:
    code = _REGION.sub(lambda found: "" if found[2] else f"{found[1]}...\n", _PROMPT.sub(r"\1", code))
    return _SOLUTION_LINE.sub(r"\1\2...", _DROPPED_LINE.sub("", code))


def _test(cell: NotebookCell, where: str, draft: QuestionBuilder, history: History) -> SourceTest:
    header = _TEST_CONFIG.match(cell.source)
    config = validated(_yaml(header[1] if header else "", where), _TestConfig, where)
    code = without_magics(_IGNORED.sub("", cell.source[header.end() if header else 0 :]))
    name = config.name or f"Test {len(draft.tests) + 1}"
    _note_unused(config, name, draft.account)
    hidden = config.hidden or bool(re.match(r"(?i)\s*#+ *HIDDEN\b", code))
    output: str | None = cell.shown
    match syntax.parse(code) if syntax.is_python(code) else []:
        case [ast.FunctionDef() as function]:
            # Otter calls such a function with the student's globals, which `env` holds by name.
            code = re.sub(r"\benv\['(\w+)'\]", r"\1", syntax.text_of(function.body))
            name, output = config.name or function.name, None
    return SourceTest(name, code, hidden, config.points, output, tuple(history.statements))


def _with_points(tests: list[SourceTest], config: _QuestionConfig) -> list[SourceTest]:
    """Shares the question's points among the tests that name none."""
    total = config.points
    if isinstance(total, list):
        given = dict(enumerate(total))
        return [replace(test, points=given.get(index, test.points)) for index, test in enumerate(tests)]
    if isinstance(total, dict):
        total = total.get("each", 1) * len(tests)
    named = sum(test.points or 0 for test in tests)
    left = max(total - named, 0) if total is not None else float(not named)
    unnamed = sum(test.points is None for test in tests)
    return [replace(test, points=left / unnamed) if test.points is None else test for test in tests]
