"""What Otter's formats share: solution markers, settings, test cells and the sharing out of points."""

import ast
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from app.authoring.importing import syntax
from app.authoring.importing.files import read_text, validated
from app.authoring.importing.notebooks.reading.outputs import expecting
from app.authoring.importing.notebooks.worksheet import Code, Test, Worksheet, as_python
from app.authoring.importing.questions import UnreadableSource
from graders.notebooks.reading import Cell

_Shape = TypeVar("_Shape")
_Points = Annotated[float, Field(ge=0, le=1000)]

IGNORED_CELL = re.compile(r"(?i)\s*##?\s*ignore")
MARKDOWN_SOLUTION = re.compile(r"(?im)^\s*(<strong>|\*\*)solution:?(</strong>|\*\*)")
HAS_SOLUTION = re.compile(r"# ?(BEGIN )?SOLUTION")
_QUOTES = r"(?:\"{1,3}|'{3})"
_TEST_CONFIG = re.compile(
    rf"(?is)\A\s*(?:\w\s*=\s*)?{_QUOTES}\s*#\s*BEGIN\s*TEST\s*CONFIG(.*?){_QUOTES};?\s*#\s*END\s*TEST\s*CONFIG"
)
_IGNORED = re.compile(r"(?ms)^[ \t]*(?i:#\s*BEGIN\s*IGNORE).*?(# END IGNORE[^\n]*$|\Z)|^[^\n]*# IGNORE[ \t]*$")
_PROMPT = re.compile(r"(?ms)^[^\n]*# BEGIN PROMPT[^\n]*\n(.*?)^[^\n]*# END PROMPT[^\n]*\n?")
_REGION = re.compile(r"(?ms)^([ \t]*)#+ ?BEGIN SOLUTION( NO PROMPT)?.*?(?:# ?END SOLUTION[^\n]*\n?|\Z)")
_DROPPED_LINE = re.compile(r"(?m)^[^\n]*# ?(SOLUTION NO PROMPT|SEED)[ \t]*$\n?")
_SOLUTION_LINE = re.compile(r"(?m)^([ \t]*+)((?:[\w., ]|\[[^\]\n#]*\])++=(?!=))?[^\n]*# ?SOLUTION.*$")
_DRAWS = re.compile(r"random|sampl|shuffle|choice|rvs|permut|split|simulat|bootstrap|\.fit")


class _Config(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class QuestionConfig(_Config):
    name: str = "Question"
    manual: bool = False
    all_or_nothing: bool = False
    points: _Points | list[_Points | None] | dict[str, _Points] | None = None


class TestConfig(_Config):
    name: str | None = None
    hidden: bool | None = None
    points: _Points | None = None


class OtterTest(NamedTuple):
    code: str
    config: TestConfig


def settings(text: str, shape: type[_Shape], where: str) -> _Shape:
    # Otter takes a repeated key, which an exercise file's reader refuses.
    yaml = YAML(typ="safe", pure=True)
    yaml.allow_duplicate_keys = True
    try:
        return validated(yaml.load(text) or {}, shape, where)
    except (YAMLError, ValueError, TypeError) as error:
        raise UnreadableSource(
            f"{where}: its settings are not valid YAML: {getattr(error, 'problem', error)}"
        ) from None


def code_cell(number: int, source: str, *, is_answer: bool = False) -> Code:
    code = _IGNORED.sub("", source)
    solution = re.sub(r"(?m)^[ \t]*#+ ?(BEGIN|END) SOLUTION.*\n?", "", _PROMPT.sub("", code))
    solution = as_python(re.sub(r"(?m)[ \t]*# ?(SOLUTION( NO PROMPT)?|SEED)[ \t]*$", "", solution))
    starter = _REGION.sub(lambda found: "" if found[2] else f"{found[1]}...\n", _PROMPT.sub(r"\1", code))
    starter = _SOLUTION_LINE.sub(
        lambda found: found[1] + (f"{found[2]} ..." if found[2] else "..."), _DROPPED_LINE.sub("", starter)
    )
    starter = as_python(starter)
    return Code(number, solution, starter if is_answer or starter != solution else None)


def test_cell(cell: Cell, where: str, printers: set[str]) -> OtterTest:
    header = _TEST_CONFIG.match(cell.source)
    config = settings(header[1] if header else "", TestConfig, where)
    if config.hidden is None:
        config.hidden = bool(re.match(r"(?i)\s*#[^\n]*hidden", cell.source))
    code = as_python(_IGNORED.sub("", cell.source[header.end() if header else 0 :]))
    match syntax.module(code):
        case [ast.FunctionDef() as function]:
            return OtterTest(function_test(function), config)
        case [ast.FunctionDef() as function, ast.Expr(ast.Call(ast.Name(name)))] if name == function.name and (
            name.startswith("test") and not cell.outputs
        ):
            return OtterTest(function_test(function), config)
    saved = "".join(each.data.get("text/plain", "") for each in cell.outputs if each.stream != "stderr")
    return OtterTest(expecting(code, saved, printers), config)


def function_test(function: ast.FunctionDef) -> str:
    """Code that calls a test function as Otter does: with the learner's globals by name, and all of them as `env`."""
    function.decorator_list = []
    function.args = ast.arguments([], [], None, [], [], None, [])
    code = re.sub(r"\benv(?:\['(\w+)'\]|\.get\('(\w+)'\))", r"\1\2", ast.unparse(function))
    code = re.sub(r"'(\w+)' in env\b", r"(\1 is \1)", code)
    return f"{code}\n{function.name}()"


def close(sheet: Worksheet, config: QuestionConfig, tests: Sequence[OtterTest], for_markers: str = "") -> None:
    """Ends a question, and shares its points among its tests as Otter does."""
    typed, named = config.points, [test.config.points for test in tests]
    if isinstance(typed, list):
        if len(typed) != len(tests):
            raise UnreadableSource(f"{config.name}: `points` has {len(typed)} values, for {len(tests)} tests")
        total, named = None, typed
    else:
        total = typed.get("each", 1) * len(tests) if isinstance(typed, dict) else typed
    given = sum(each or 0 for each in named)
    left = max(total - given, 0) if total is not None else float(not given)
    for number, (test, points) in enumerate(zip(tests, named, strict=True), 1):
        share = left / named.count(None) if points is None else points
        visible = "" if test.config.hidden else test.code
        sheet.rest.append(Test(test.config.name or f"Test {number}", test.code, visible, share))
    by_hand = None if tests and not config.manual else 0 if tests else total or 0
    sheet.close(config.name, by_hand, for_markers).all_or_nothing = config.all_or_nothing


def configure(sheet: Worksheet, config: dict[str, Any], folders: list[Path]) -> None:
    """Applies the assignment's settings, for the files and the seed."""
    file = folders[0] / str(config.get("config_file", ""))
    if file.is_file() and file.resolve().is_relative_to(folders[-1]):
        config = settings(read_text(file), dict[str, Any], str(file)) | config
    sheet.secret = _paths(config.get("autograder_files"), folders[0]) or []
    sheet.handed_out = _paths(config.get("files"), folders[0])
    generate = config.get("generate") if isinstance(config.get("generate"), dict) else {}
    if isinstance(seed := config.get("seed"), dict) and str(seed.get("variable")).isidentifier():
        _set_seed_variable(sheet, seed["variable"], seed.get("autograder_value"))
    elif isinstance(seed := (generate or {}).get("seed", seed), int):
        _seed_cells(sheet, seed)
    if scale := (generate or {}).get("points_possible"):
        sheet.account.notes.append(f"Otter scaled the total to {scale} points; here each question keeps its own")


def _paths(listed: object, folder: Path) -> list[Path] | None:
    if not isinstance(listed, list):
        return None
    return [Path(os.path.realpath(folder / str(each))) for each in listed if str(each).isprintable()]


def _set_seed_variable(sheet: Worksheet, variable: str, seed: object) -> None:
    line = re.compile(rf"(?m)^([ \t]*{variable} *= *)\d+")
    for cell in sheet.cells():
        if isinstance(cell, Code) and isinstance(seed, int):
            cell.solution = line.sub(rf"\g<1>{seed}", cell.solution)
            cell.starter = cell.starter and line.sub(rf"\g<1>{seed}", cell.starter)
    sheet.account.notes.append(f"the starter sets `{variable}` to the grading seed, since the tests rest on it")


def _seed_cells(sheet: Worksheet, seed: int) -> None:
    """Otter seeds before every cell. Here only those that may draw get the lines."""
    lines = f"import random\nimport numpy as np\nnp.random.seed({seed}); random.seed({seed})\n"
    drawers: set[str] = set()
    for cell in sheet.cells():
        code = cell.solution if isinstance(cell, Code) else cell.code if isinstance(cell, Test) else ""
        if not (_DRAWS.search(code) or drawers & set(re.findall(r"\w+", code))):
            continue
        drawers.update(re.findall(r"(?m)^(?:def|class) (\w+)", code))
        if isinstance(cell, Code):
            cell.solution = lines + code
            cell.starter = None if cell.starter is None else lines + cell.starter
        elif isinstance(cell, Test):
            cell.code, cell.visible = lines + code, cell.visible and lines + code
    sheet.account.notes.append("the starter sets the grading seed before each cell that draws, as the tests rest on it")
