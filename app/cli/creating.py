"""`subgrader new`: writes a new exercise file."""

import json
import re
from pathlib import Path

from app.authoring import scaffold
from app.authoring.derivation import derive
from app.authoring.guessing import with_working_cases
from app.cli import checking
from app.cli.terminal import fail, say, warn
from graders import LocalGrader, UnreadableCode, read_code
from graders.spec import BUILT_IN, ID_PATTERN, LineError, find_files, json_schema

_SCHEMA_FILE = ".subgrader-schema.json"


def run(grader: LocalGrader, exercise_id: str, solution: Path | None, folder: Path) -> None:
    exercise_id = re.sub(r"\.ya?ml$", "", exercise_id)
    if not re.fullmatch(ID_PATTERN, exercise_id):
        fail("An id is up to 80 letters, digits, `-`, `_` and `.`. Give a folder with --into.")
    if any(file.stem == exercise_id for file in find_files([BUILT_IN])):
        warn(f"`{exercise_id}` is the id of a built-in exercise too. Where both are served, yours takes its place.")
    text = _derived(grader, exercise_id, solution) if solution else scaffold.sample(exercise_id)
    path = folder / f"{exercise_id}.yaml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(f"# yaml-language-server: $schema={_SCHEMA_FILE}\n{text}")
        (folder / _SCHEMA_FILE).write_text(json.dumps(json_schema(), indent=1))
    except OSError as error:
        fail(f"{error.filename} cannot be written: {error.strerror}.")
    say(f"Wrote {path}")
    checking.run(grader, [path])


def _derived(grader: LocalGrader, exercise_id: str, solution: Path) -> str:
    try:
        derived = derive(read_code(solution))
    except LineError as error:
        fail(f"{solution}:{error.line}: {error.cause}")
    except UnreadableCode as error:
        fail(f"{solution}: {error}")
    return scaffold.from_solution(exercise_id, with_working_cases(grader, derived))
