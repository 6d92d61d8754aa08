"""Finds a learner's work on an exercise, in a file or a kernel, and gives the code to send."""

from __future__ import annotations

import importlib.util
import json
import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from .connection import Connection
from .errors import Problem
from .kernel import Kernel, sets

SUFFIXES = (".ipynb", ".py")


class Work(NamedTuple):
    code: str
    # Where it came from, in words.
    origin: str
    # The names that the exercise gives points for, and that it does not so much as mention.
    missing: list[str]


def address_of(exercise_id: str) -> str:
    return f"/api/exercises/{quote(exercise_id, safe='')}"


def gather(connection: Connection, exercise: dict[str, Any], file: Path | None, kernel: Kernel | None) -> Work:
    questions = [part for part in exercise["parts"] if part["variable"]]
    drawn = [part["variable"] for part in questions if part["kind"] == "figure"]
    expected = [part["variable"] for part in questions if part["points"]]
    if kernel and not file:
        notebook = kernel.notebook([*exercise["entrypoint"], *(part["variable"] for part in questions)], drawn)
        code, origin = _code_of(connection, exercise["id"], notebook), "the cells that you have run"
        expected = [*exercise["entrypoint"], *expected]
    else:
        file = file or _find(exercise["id"])
        is_notebook = file.suffix.lower() == ".ipynb"
        code = _code_of(connection, exercise["id"], _notebook(file, drawn)) if is_notebook else _script(file)
        origin = f"`{file}`"
    return Work(code, origin, [name for name in expected if not re.search(rf"\b{re.escape(name)}\b", code)])


def unanswered(connection: Connection, exercise: dict[str, Any], code: str) -> list[str]:
    """The questions with points to which the code gives no answer, as where a handout's `...` is still in place."""
    asked = [part["variable"] for part in exercise["parts"] if part["variable"] and part["points"]]
    notebook = {"cells": [{"cell_type": "code", "source": code}]}
    answers = _read_by_site(connection, exercise["id"], notebook)["answers"] if asked else {}
    return [name for name in asked if name not in answers]


def _read_by_site(connection: Connection, exercise_id: str, notebook: object) -> Any:
    """The site reads the notebook, so that the client, the page and the grader agree on what it holds."""
    return connection.post(f"{address_of(exercise_id)}/notebooks", notebook)


def _code_of(connection: Connection, exercise_id: str, notebook: object) -> str:
    return str(_read_by_site(connection, exercise_id, notebook)["code"])


def _find(exercise_id: str) -> Path:
    candidates = (Path(folder, exercise_id + suffix) for folder in (".", exercise_id) for suffix in SUFFIXES)
    found = [path for path in candidates if path.is_file()]
    if len(found) != 1:
        seen = f"There are {' and '.join(f'`{path}`' for path in found)}" if found else "It has no file here"
        raise Problem(f"{seen}. Name the file to send, after `{exercise_id}`.")
    return found[0]


def _script(file: Path) -> str:
    try:
        return importlib.util.decode_source(file.read_bytes())
    except (SyntaxError, UnicodeError, LookupError):
        raise Problem(f"`{file}` is not UTF-8 text. Save it as UTF-8.") from None


def _notebook(file: Path, drawn: list[str]) -> object:
    """Without the outputs that answer nothing, which would only slow the sending."""

    def slimmed(fields: dict[str, Any]) -> dict[str, Any]:
        if "cell_type" not in fields:
            return {name: value for name, value in fields.items() if name != "widgets"}
        source = "".join(map(str, fields.get("source") or fields.get("input") or ""))
        unwanted = ("attachments",) if any(sets(source, name) for name in drawn) else ("attachments", "outputs")
        return {name: value for name, value in fields.items() if name not in unwanted}

    try:
        return json.loads(file.read_bytes(), object_hook=slimmed, parse_constant=lambda _: None)
    except (ValueError, TypeError, RecursionError) as error:
        raise Problem(f"`{file}` cannot be read as a notebook ({error}). Open it, and save it again.") from None
