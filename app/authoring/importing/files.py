"""Reads a source's files, within limits."""

import json
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from app.authoring.importing.questions import UnreadableSource
from graders.limits import MIB

FILE_BYTES = 20 * MIB

_Shape = TypeVar("_Shape")


def read_bytes(path: Path, most_bytes: int = FILE_BYTES) -> bytes:
    try:
        if not path.is_file():
            raise UnreadableSource(f"{path}: there is no such file")
        if path.stat().st_size > most_bytes:
            raise UnreadableSource(f"{path}: the file is larger than {most_bytes // MIB} MB")
        return path.read_bytes()
    except OSError as error:
        raise UnreadableSource(f"{path}: the file cannot be read: {error.strerror}") from None


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise UnreadableSource(f"{path}: the file is not UTF-8; save it as UTF-8") from None


def read_json(path: Path, shape: type[_Shape]) -> _Shape:
    try:
        data = json.loads(read_text(path), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise UnreadableSource(f"{path}:{error.lineno}: not valid JSON: {error.msg} (column {error.colno})") from None
    except RecursionError:
        raise UnreadableSource(f"{path}: the JSON is nested too deeply") from None
    except ValueError as error:
        raise UnreadableSource(f"{path}: {error}") from None
    return validated(data, shape, str(path))


def validated(data: object, shape: type[_Shape], where: str) -> _Shape:
    try:
        return TypeAdapter(shape).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = f"`{'.'.join(map(str, first['loc']))}`" if first["loc"] else "the top level"
        is_object = first["type"] == "model_type"
        cause = "must be an object with keys" if is_object else first["msg"].removeprefix("Value error, ")
        raise UnreadableSource(f"{where}: {place}: {cause}") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key `{key}` occurs twice in one object")
        found[key] = value
    return found
