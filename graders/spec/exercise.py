"""An exercise as loaded from its file."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from graders import limits
from graders.spec import document
from graders.spec.default_limits import with_default_limits
from graders.spec.disk_folder import DiskFolder
from graders.spec.document import Document, FieldPath
from graders.spec.errors import ExerciseError, LineError, SpecTooLarge
from graders.spec.files import Content, ExerciseFile, Folder, StoredFolder
from graders.spec.gathering import gather
from graders.spec.model import ID_PATTERN, Spec
from graders.spec.slips import find_slip
from graders.spec.validation import validate

SUFFIXES = (".yaml", ".yml")
_TOO_LARGE = f"the file is larger than {limits.SPEC_BYTES // limits.KIB} KB"
_NO_FILES = StoredFolder({}, lambda _: Path())


@dataclass(frozen=True, eq=False)
class Exercise:
    id: str
    track: str
    spec: Spec
    text: str
    # A digest of the text, and of its files' names and contents.
    version: str
    file: str
    document: Document
    # With each listed folder spelt out as the files in it.
    files: tuple[ExerciseFile, ...] = ()
    secret_files: tuple[ExerciseFile, ...] = ()
    pictures: tuple[ExerciseFile, ...] = ()

    @property
    def all_files(self) -> tuple[ExerciseFile, ...]:
        return tuple(dict.fromkeys((*self.files, *self.secret_files, *self.pictures)))

    @property
    def manifest(self) -> dict[str, Content]:
        return {file.name: file.content for file in self.all_files}

    @property
    def packages(self) -> tuple[str, ...]:
        """What it allows besides NumPy."""
        return tuple(sorted(set(self.spec.rules.packages) - {"numpy"}))

    def error(self, path: FieldPath, cause: str, within: int = 0) -> ExerciseError:
        return ExerciseError(self.file, self.document.line(path, within), cause)


def load(path: Path) -> Exercise:
    try:
        with path.open("rb") as file:
            text = read_text(file, str(path))
    except OSError as error:
        raise ExerciseError(str(path), 1, f"the file cannot be read: {error.strerror}") from None
    return parse(text, path.stem, file=str(path), folder=path.absolute().parent.name, beside=DiskFolder(path))


def read_text(file: BinaryIO, name: str) -> str:
    data = file.read(limits.SPEC_BYTES + 1)
    if len(data) > limits.SPEC_BYTES:
        raise ExerciseError(name, 1, _TOO_LARGE)
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ExerciseError(name, line, "the file is not UTF-8; save it as UTF-8") from None


def parse(text: str, exercise_id: str, *, file: str, folder: str, beside: Folder | None = None) -> Exercise:
    """The exercise in a text. `folder` names its track by default, and `beside` has its files."""
    try:
        if len(text.encode(errors="replace")) > limits.SPEC_BYTES:
            raise LineError(1, _TOO_LARGE)
        if not re.fullmatch(ID_PATTERN, exercise_id):
            raise LineError(1, "the file's name is the exercise's id: use up to 80 letters, digits, `-`, `_` and `.`")
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        parsed, spec = _read(text)
        gathered = gather(spec, parsed, beside or _NO_FILES)
    except LineError as error:
        raise ExerciseError(file, error.line, error.cause) from None
    contents = sorted({(each.name, each.digest) for group in gathered for each in group})
    version = hashlib.sha256((text + json.dumps(contents) if contents else text).encode()).hexdigest()[:16]
    spec = with_default_limits(spec, (*gathered.files, *gathered.secret_files))
    return Exercise(exercise_id, spec.track or folder, spec, text, version, file, parsed, *gathered)


def _read(text: str) -> tuple[Document, Spec]:
    try:
        parsed = document.read_yaml(text)
        return parsed, validate(parsed)
    except SpecTooLarge:
        raise
    except LineError as error:
        raise find_slip(text) or error from None
