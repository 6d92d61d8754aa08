"""What an exercise file names in its folder, found without loading it, so that a scan of many stays quick."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from graders import limits
from graders.spec.disk_folder import DiskFolder, stamp_of
from graders.spec.document import read_yaml
from graders.spec.errors import ExerciseError, LineError
from graders.spec.exercise import read_text
from graders.spec.file_names import file_name
from graders.spec.files import FileFault
from graders.spec.pictures import pictures_in

_MAY_NAME_FILES = re.compile(r"files[\"']?\s*:|!\[")


def named_in(text: str) -> dict[str, str]:
    """What an exercise's text names, each as one of its "files", "secret_files" or "pictures".

    The text need only be valid YAML.
    """
    roles = {}
    with suppress(LineError):
        data = read_yaml(text.removeprefix("\ufeff")).data if _MAY_NAME_FILES.search(text) else {}
        roles = dict.fromkeys(pictures_in(data), "pictures")
        for field in ("files", "secret_files"):
            listed = data.get(field)
            for typed in listed if isinstance(listed, list) else [listed]:
                with suppress(ValueError):
                    roles |= {file_name(typed): field} if isinstance(typed, str) else {}
    return roles


def files_beside(exercise_file: Path) -> list[Path]:
    """The files that an exercise file names, as far as they are there."""
    found = []
    with suppress(OSError):
        for listed in _named_by(exercise_file, stamp_of(exercise_file.stat())):
            with suppress(FileFault, OSError):
                names = islice(DiskFolder(exercise_file).names(listed), limits.FILES_COUNT + 1)
                found += [exercise_file.parent / name for name in names]
    return [path for path in found if path != exercise_file]


@lru_cache(maxsize=16_384)
def _named_by(path: Path, _stamp: str) -> list[str]:
    if path.is_file():
        with suppress(ExerciseError), path.open("rb") as file:
            return list(named_in(read_text(file, str(path))))
    return []
