"""Gathers the files that an exercise names, within the limits, and keeps the secret ones apart."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from graders import limits
from graders.spec.disk_folder import TOO_LARGE
from graders.spec.document import Document, FieldPath
from graders.spec.errors import LineError
from graders.spec.file_names import file_name
from graders.spec.files import ExerciseFile, FileFault, Folder
from graders.spec.model import Spec
from graders.spec.pictures import pictures_in


class Gathered(NamedTuple):
    files: tuple[ExerciseFile, ...]
    secret_files: tuple[ExerciseFile, ...]
    pictures: tuple[ExerciseFile, ...]


def gather(spec: Spec, document: Document, folder: Folder) -> Gathered:
    """Raises LineError at the first listed file that cannot be used. A missing picture is left for the review."""
    found: dict[str, ExerciseFile] = {}

    def take(listed: str) -> Iterator[ExerciseFile]:
        for name in folder.names(listed):
            if name not in found:
                _check_name(name)
                file = folder.file(name)
                if len(found) >= limits.FILES_COUNT:
                    raise FileFault(
                        f"takes the exercise past the limit of {limits.FILES_COUNT} files; pack them in one"
                    )
                if file.size + sum(each.size for each in found.values()) > limits.FILES_BYTES:
                    raise FileFault(TOO_LARGE)
                found[name] = file
            yield found[name]

    def take_listed(path: FieldPath, listed: str) -> list[ExerciseFile]:
        try:
            if files := list(take(listed)):
                return files
            cause = "is not there. Put it beside the exercise file, or upload it under Files in the studio"
        except FileFault as fault:
            cause = str(fault)
        except OSError as error:
            cause = f"cannot be read: {error.strerror}"
        raise LineError(document.line(path), f"`{listed}` {cause}")

    secret = {
        file.name: file
        for at, listed in enumerate(spec.secret_files)
        for file in take_listed(("secret_files", at), listed)
    }
    secret_names = {file.content: file.name for file in secret.values() if file.size}
    given: dict[str, ExerciseFile] = {}
    for at, listed in enumerate(spec.files):
        for file in take_listed(("files", at), listed):
            if file.name in secret and file.name != listed:
                continue  # A folder is given out without the secret files in it.
            if twin := file.name if file.name in secret else secret_names.get(file.content):
                cause = f"learners can download `{file.name}`, so `{twin}` under `secret_files` would be no secret"
                raise LineError(document.line(("files", at)), cause)
            given[file.name] = file
    pictures: list[ExerciseFile] = []
    for name in pictures_in(document.data):
        with suppress(FileFault, OSError):
            pictures += [file for file in take(name) if file.name == name and file.content not in secret_names]
    return Gathered(tuple(given.values()), tuple(secret.values()), tuple(pictures))


def _check_name(name: str) -> None:
    """A name that was found in a folder has not been through the format's own check."""
    try:
        if file_name(name) != name:
            raise ValueError("needs a plainer name")
    except ValueError as error:
        raise FileFault(f"holds {name!r}, which {error}") from None
