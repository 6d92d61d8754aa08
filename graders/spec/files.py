"""The files that belong to an exercise: data, helper modules and pictures. Each is known by its content."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol


class Content(NamedTuple):
    # The SHA-256 of the bytes, in hex.
    digest: str
    size: int


# Files by name, without their bytes. This is what is stored with a version, and sent to a worker.
Manifest = Mapping[str, Content]


class FileFault(Exception):
    """Why a file cannot be used, worded to follow its name."""


@dataclass(frozen=True)
class ExerciseFile:
    # Its path from the exercise's folder, with forward slashes.
    name: str
    content: Content
    locate: Callable[[Content], Path] = field(compare=False, repr=False)

    @property
    def digest(self) -> str:
        return self.content.digest

    @property
    def size(self) -> int:
        return self.content.size

    @property
    def path(self) -> Path:
        """Where to read it on this machine, which may first have to fetch it. Raises OSError if that fails."""
        return self.locate(self.content)


class Folder(Protocol):
    """Where an exercise's files are looked for."""

    def names(self, listed: str) -> Iterable[str]:
        """The name itself if it is a file's, or those of the files below it if it is a folder's."""

    def file(self, name: str) -> ExerciseFile:
        """Raises FileFault if it cannot be used."""


@dataclass(frozen=True)
class StoredFolder:
    """Files that are kept by content, away from any real folder."""

    manifest: Manifest
    locate: Callable[[Content], Path]

    def __hash__(self) -> int:
        return hash(frozenset(self.manifest.items()))

    def names(self, listed: str) -> list[str]:
        return sorted(name for name in self.manifest if f"{name}/".startswith(f"{listed}/"))

    def file(self, name: str) -> ExerciseFile:
        return ExerciseFile(name, self.manifest[name], self.locate)
