"""Folders of exercise files."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from graders.spec.errors import ExerciseError
from graders.spec.exercise import SUFFIXES, Exercise, load
from graders.spec.references import files_beside

BUILT_IN = Path(__file__).parents[2] / "exercises"


@dataclass
class Catalogue:
    exercises: dict[str, Exercise] = field(default_factory=dict)
    errors: list[ExerciseError] = field(default_factory=list)


def find_files(paths: Iterable[Path]) -> list[Path]:
    """Each path that is a file, and the exercise files below each that is a folder.

    It leaves out hidden files, and YAML that an exercise lists as its data.
    """
    found: dict[str, Path] = {}
    for path in paths:
        below = [
            file
            for file in sorted(path.rglob("*"))
            if file.suffix.lower() in SUFFIXES and not any(part[0] == "." for part in file.relative_to(path).parts)
        ]
        data = {each for file in below for each in files_beside(file)}
        for file in [file for file in below if file not in data] if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def load_all(paths: Iterable[Path]) -> Catalogue:
    """Loads every exercise, and sets a bad file aside. Of two files with one id, the first is kept."""
    catalogue = Catalogue()
    for file in find_files(paths):
        try:
            if taken := catalogue.exercises.get(file.stem):
                raise ExerciseError(str(file), 1, f"the id `{file.stem}` is already that of {taken.file}")
            catalogue.exercises[file.stem] = load(file)
        except ExerciseError as error:
            catalogue.errors.append(error)
    return catalogue
