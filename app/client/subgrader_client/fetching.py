"""Brings an exercise and its data into a folder. A file that is there already is never replaced."""

from __future__ import annotations

import hashlib
import secrets
from functools import partial
from http.client import HTTPResponse, IncompleteRead
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote, unquote

from .connection import Connection
from .errors import Problem
from .screens import Screen
from .work import address_of

_PIECE_BYTES = 2**20


def fetch(connection: Connection, screen: Screen, exercise_id: str, parent: Path, form: str) -> None:
    exercise = connection.get(address_of(exercise_id))
    name, data = connection.send("GET", f"{address_of(exercise_id)}/handout?form={form}", None, _attachment)
    folder = _inside(parent, exercise["id"])
    path = _inside(folder, name)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
        screen.say(f"Wrote `{path}`.")
    except FileExistsError:
        screen.say(f"Kept your `{path}`. For a fresh copy, rename it and fetch again.")
    fetch_data(connection, screen, exercise, folder)


def fetch_data(connection: Connection, screen: Screen, exercise: dict[str, Any], folder: Path) -> None:
    written = 0
    for listed in exercise["files"]:
        path = _inside(folder, listed["name"])
        if not path.exists():
            _download(connection, f"{address_of(exercise['id'])}/files/{quote(listed['name'])}", path, listed["sha256"])
            written += 1
        elif _digest(path) != listed["sha256"]:
            screen.say(f"Kept your `{path}`, which differs from the grader's. To get that, rename yours.")
    if written:
        screen.say(f"Wrote {written} data file{'s' * (written > 1)} in `{folder.resolve()}`.")


def _download(connection: Connection, address: str, path: Path, digest: str) -> None:
    """The file takes its name only once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with unfinished.open("xb") as file:
            connection.send("GET", address, None, partial(_copy, file))
        if _digest(unfinished) != digest:
            raise Problem(f"`{path}` changed on the site while it was being fetched. Fetch it again.")
        if not path.exists():
            unfinished.rename(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _copy(file: BinaryIO, response: HTTPResponse) -> None:
    file.seek(0)
    while piece := response.read(_PIECE_BYTES):
        try:
            file.write(piece)
        except OSError as error:  # Or it would be taken for a fault of the link.
            raise Problem(f"The data cannot be written: {error.strerror}.") from None
    if response.length:
        raise IncompleteRead(b"", response.length)
    file.truncate()


def _attachment(response: HTTPResponse) -> tuple[str, bytes]:
    return unquote(response.headers.get_filename("")), response.read()


def _inside(folder: Path, name: str) -> Path:
    if not name or Path(name).anchor or ".." in Path(name).parts:
        raise Problem(f"The site gave `{name}` as a file's name, which does not lead into `{folder}`.")
    return folder / name


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while piece := file.read(_PIECE_BYTES):
            digest.update(piece)
    return digest.hexdigest()
