"""Finds an exercise's files beside its own, and lets no path lead out of that folder."""

import hashlib
import os
import stat
import time
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

from graders import limits
from graders.spec.files import Content, ExerciseFile, FileFault

TOO_LARGE = f"takes the exercise's files past the limit of {limits.FILES_BYTES // limits.MIB} MB"
_SETTLING_SECONDS = 1


class DiskFolder:
    def __init__(self, exercise_file: Path) -> None:
        self._exercise_file = exercise_file.absolute()
        self._root = self._exercise_file.parent

    def names(self, listed: str) -> Iterator[str]:
        path = self._inside(listed)
        if not path.is_dir():
            yield from [listed] if os.path.lexists(path) else []
            return
        for entry in sorted(path.iterdir()):
            name = f"{listed}/{entry.name}"
            if is_clutter(entry.name):
                continue
            if entry.is_symlink() and entry.is_dir():
                raise FileFault(f"holds `{name}`, which is a link to a folder")
            yield from self.names(name)

    def file(self, name: str) -> ExerciseFile:
        path = self._inside(name)
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileFault("is not an ordinary file")
        if path.samefile(self._exercise_file):
            raise FileFault("is the exercise file itself, which holds the solution")
        if status.st_size > limits.FILES_BYTES:
            raise FileFault(TOO_LARGE)
        content = _content(path) if is_fresh(status) else _remembered_content(path, stamp_of(status))
        return ExerciseFile(name, content, partial(_in_place, path))

    def _inside(self, name: str) -> Path:
        path = Path(os.path.realpath(self._root / name))
        if not path.is_relative_to(os.path.realpath(self._root)):
            raise FileFault("is a link that leads out of the exercise's folder; put a copy there instead")
        return path


def is_clutter(entry: str) -> bool:
    """Whether a file or folder of this name is one that tools leave behind, and no author means to give out."""
    return entry.startswith(".") or entry in ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


def stamp_of(status: os.stat_result) -> str:
    """Changes whenever the file does, even where a tool puts back its time of modification."""
    return f"{status.st_ino} {status.st_ctime_ns} {status.st_size}"


def is_fresh(status: os.stat_result) -> bool:
    """Whether it changed so lately that it may still be being written."""
    return abs(time.time() - status.st_ctime) < _SETTLING_SECONDS


def _in_place(path: Path, _content: Content) -> Path:
    return path


@lru_cache(maxsize=4096)
def _remembered_content(path: Path, _stamp: str) -> Content:
    return _content(path)


def _content(path: Path) -> Content:
    with path.open("rb") as file:
        return Content(hashlib.file_digest(file, "sha256").hexdigest(), file.tell())
