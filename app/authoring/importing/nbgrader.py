"""Reads the function exercises of an nbgrader source notebook."""

import re
from pathlib import Path

from pydantic import BaseModel, Field

from app.authoring.importing.files import validated
from app.authoring.importing.notebook import History, NotebookCell, QuestionBuilder, without_magics
from app.authoring.importing.questions import AS_SOLUTION, ParsedSource, SourceTest, UnreadableSource

_NEWEST_SCHEMA = 3
_AUTOTEST = re.compile(r"(?m)^([ \t]*)#+ *(?:HASHED +)?AUTOTEST +(.*)$")
_MARKER_LINE = re.compile(r"(?m)^[ \t]*#.*(BEGIN|END) SOLUTION.*\n?")
_MARK_SCHEME = re.compile(r"(?ms)^[^\n]*BEGIN MARK SCHEME.*?(END MARK SCHEME[^\n]*$|\Z)")


class _Marks(BaseModel):
    schema_version: int = Field(0, le=_NEWEST_SCHEMA)
    grade: bool = False
    solution: bool = False
    task: bool = False
    grade_id: str | None = None
    points: float | None = Field(None, ge=0, allow_inf_nan=False)
    checksum: str | None = None


def recognises(cells: list[NotebookCell]) -> bool:
    return any("nbgrader" in cell.metadata for cell in cells)


def read(path: Path, cells: list[NotebookCell]) -> ParsedSource:
    reading, history = ParsedSource(), History()
    drafts: list[QuestionBuilder] = []
    prose: list[str] = []
    for number, cell in enumerate(cells, 1):
        fields = validated(cell.metadata.get("nbgrader", {}), dict[str, object], f"{path}: cell {number}")
        marks = validated({key: each for key, each in fields.items() if each != ""}, _Marks, f"{path}: cell {number}")
        where = f"cell {number}" + f" ({marks.grade_id})" * bool(marks.grade_id)
        source = _MARK_SCHEME.sub("", cell.source)
        if source != cell.source:
            reading.account.notes.append(f"{where}: its mark scheme is for a human marker, and is not imported")
        if marks.task or (marks.solution and marks.grade) or (marks.solution and not cell.is_code):
            reading.account.leave_out(where, "it is marked by hand")
            prose = []
            if cell.is_code:
                history.add_helper(source, where, reading.account)
        elif not cell.is_code:
            prose.append(source)
        elif marks.solution:
            if marks.checksum and "YOUR CODE HERE" in source and "BEGIN SOLUTION" not in source:
                raise UnreadableSource(
                    f"{path}: this is a student's copy, with no solutions; import the one in source/"
                )
            if not drafts or drafts[-1].tests:
                drafts.append(QuestionBuilder(where))
            drafts[-1].prose += prose
            prose = []
            drafts[-1].add_answer(_MARKER_LINE.sub("", source), _starter(source), history)
        elif marks.grade and drafts:
            words = set(re.findall(r"\w+", source))
            draft = next((each for each in reversed(drafts) if words & set(each.definitions())), drafts[-1])
            draft.prose += prose
            prose = []
            draft.add_test(_test(source, marks, where, history), history)
            history.add_quietly(source)
        elif marks.grade:
            reading.account.leave_out(where, "no answer cell comes before this test")
        else:
            history.add_helper(source, where, reading.account)
    if any(text.strip() for text in prose):
        reading.account.notes.append("the text after the last question belongs to no exercise")
    reading.questions = [draft.question(path, history) for draft in drafts]
    return reading


def _starter(source: str) -> str:
    """The cell without its solution. Without markers, the whole cell is the solution."""
    if "BEGIN SOLUTION" not in source:
        return ""
    lines = []
    is_solution = False
    for line in source.splitlines():
        if "BEGIN SOLUTION" in line:
            is_solution = True
            lines.append(line[: len(line) - len(line.lstrip())] + "...")
        elif "END SOLUTION" in line:
            is_solution = False
        elif not is_solution:
            lines.append(line)
    return "\n".join(lines)


def _test(source: str, marks: _Marks, where: str, history: History) -> SourceTest:
    code = without_magics(_AUTOTEST.sub(_as_assertions, source))
    hidden = set()
    is_hidden = False
    for number, line in enumerate(code.split("\n"), 1):
        is_hidden = "BEGIN HIDDEN TESTS" in line or (is_hidden and "END HIDDEN TESTS" not in line)
        if is_hidden:
            hidden.add(number)
    is_generated = not marks.grade_id or re.fullmatch(r"cell-[0-9a-f]{8,}", marks.grade_id)
    name = where.partition(" (")[0].capitalize() if is_generated else str(marks.grade_id)
    return SourceTest(name, code, False, marks.points, None, tuple(history.statements), frozenset(hidden))


def _as_assertions(found: re.Match[str]) -> str:
    """Rewrites an AUTOTEST line as assertions, on one line so that the hidden lines keep their numbers."""
    return found[1] + "; ".join(f"assert {AS_SOLUTION}({each})" for each in found[2].split(";") if each.strip())
