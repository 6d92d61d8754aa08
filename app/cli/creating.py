"""`subgrader new`."""

import json
import re
from pathlib import Path

from app.authoring import scaffold
from app.authoring.derivation import derive
from app.authoring.guessing import with_working_cases
from app.cli import checking
from app.cli.terminal import fail, say, warn
from graders import learner_code
from graders.grading import Grader
from graders.sandbox.pool import Sandbox
from graders.spec import catalogue
from graders.spec.errors import LineError
from graders.spec.model import ID_PATTERN
from graders.spec.schema import json_schema

_SCHEMA_FILE = ".subgrader-schema.json"


def run(sandbox: Sandbox, exercise_id: str, solution: Path | None, folder: Path) -> None:
    exercise_id = re.sub(r"\.ya?ml$", "", exercise_id)
    if not re.fullmatch(ID_PATTERN, exercise_id):
        fail("An id is up to 80 letters, digits, `-`, `_` and `.`. Give a folder with --into.")
    if any(file.stem == exercise_id for file in catalogue.find_files([catalogue.BUILT_IN])):
        warn(f"`{exercise_id}` is the id of a built-in exercise too. Where both are served, yours takes its place.")
    text = _derived(sandbox, exercise_id, solution) if solution else scaffold.sample(exercise_id)
    path = folder / f"{exercise_id}.yaml"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(f"# yaml-language-server: $schema={_SCHEMA_FILE}\n{text}")
        (folder / _SCHEMA_FILE).write_text(json.dumps(json_schema(), indent=1))
    except OSError as error:
        fail(f"{error.filename} cannot be written: {error.strerror}.")
    say(f"Wrote {path}")
    checking.run(sandbox, [path])


def _derived(sandbox: Sandbox, exercise_id: str, solution: Path) -> str:
    try:
        derived = derive(learner_code.read(solution))
    except LineError as error:
        fail(f"{solution}:{error.line}: {error.cause}")
    except learner_code.UnreadableCode as error:
        fail(f"{solution}: {error}")
    return scaffold.from_solution(exercise_id, with_working_cases(Grader(sandbox), derived))
