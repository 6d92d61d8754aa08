"""Decides which files a fork may see, and opens them for it.

A fork names a path, and gets at most a read-only descriptor of one regular file. It never gets a folder's descriptor,
or the real path of an exercise's file.
"""

import errno
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from graders.runner.protocol import WORKING_FOLDER, FileReply, FileVerb
from graders.sandbox.errors import SandboxError
from graders.spec.files import ExerciseFile

# Opening a pipe that has taken a file's place must not block the decider.
_READ_ONLY = os.O_RDONLY | os.O_NONBLOCK | os.O_CLOEXEC
# The reply, and the descriptor that goes with it.
_Answer = tuple[FileReply, int | None]


class FileAccess:
    """One fork's view: its exercise's files, and on a host without Landlock the folders of its packages."""

    def __init__(self, files: Sequence[ExerciseFile], libraries: Sequence[str]) -> None:
        self.has_working_folder = bool(files)
        self._listed = files
        self._libraries = libraries

    def answer(self, verb: FileVerb, path: str) -> _Answer:
        """The caller closes the descriptor. Raises SandboxError if an exercise's own file cannot be read."""
        if f"{path}/".startswith(f"{WORKING_FOLDER}/"):
            return self._in_working_folder(verb, path)
        try:
            return self._in_libraries(verb, path)
        except OSError as error:
            return FileReply(error.errno or errno.EIO), None
        except ValueError:  # It holds a null character.
            return FileReply(errno.ENOENT), None

    @cached_property
    def _files(self) -> dict[str, ExerciseFile]:
        return {f"{WORKING_FOLDER}/{file.name}": file for file in self._listed}

    @cached_property
    def _folders(self) -> dict[str, set[bytes]]:
        folders: dict[str, set[bytes]] = {}
        for path in self._files:
            while path != WORKING_FOLDER:
                path, _, name = path.rpartition("/")
                folders.setdefault(path, set()).add(os.fsencode(name))
        return folders

    def _in_working_folder(self, verb: FileVerb, path: str) -> _Answer:
        if file := self._files.get(path):
            if verb == "list":
                return FileReply(errno.ENOTDIR), None
            return FileReply(size=file.size), _open_listed(file) if verb == "open" else None
        if path not in self._folders:
            return FileReply(errno.ENOENT), None
        if verb == "open":
            return FileReply(errno.EISDIR), None
        return FileReply(is_folder=True, names=sorted(self._folders[path]) if verb == "list" else []), None

    def _in_libraries(self, verb: FileVerb, path: str) -> _Answer:
        # First as it is written, so that the decider touches no other path at a program's word.
        if ".." in PurePosixPath(path).parts or not (root := self._library_holding(path)):
            return FileReply(errno.EACCES), None
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(os.path.realpath(root)):
            return FileReply(errno.EACCES), None
        status = real.stat()
        reply = FileReply(is_folder=real.is_dir(), size=status.st_size, modified=status.st_mtime)
        if verb == "list":
            reply.names = sorted(os.fsencode(each.name) for each in real.iterdir())
        if verb != "open":
            return reply, None
        return (reply, os.open(real, _READ_ONLY)) if real.is_file() else (FileReply(errno.EISDIR), None)

    def _library_holding(self, path: str) -> str | None:
        return next((root for root in self._libraries if f"{path}/".startswith(f"{root}/")), None)


def _open_listed(file: ExerciseFile) -> int:
    try:
        path = file.path
        if path.is_file():
            return os.open(path, _READ_ONLY)
    except OSError as error:
        raise SandboxError(f"The exercise's file {file.name} cannot be read: {error}") from error
    raise SandboxError(f"The exercise's file {file.name} is gone.")
