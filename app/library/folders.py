"""The exercises in a folder, as sources for the index. A change to any of an exercise's files makes a new version."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from app.library.contents import ContentStore
from app.library.index import ExerciseSource
from graders.spec import Exercise, ExerciseError, files_beside, find_files, is_fresh, load, parse, stamp_of


def sources_in(folder: Path, contents: ContentStore) -> list[ExerciseSource]:
    """Only looks at each file's stamp, since this is done twice a second."""
    sources = []
    for path in find_files([folder.absolute()]):
        with suppress(OSError):  # An editor may be replacing it at this moment.
            beside = dict(_statuses(files_beside(path)))
            stamps = [stamp_of(path.stat()), *(f"{each.name!r} {stamp_of(status)}" for each, status in beside.items())]
            is_changing = any(map(is_fresh, beside.values()))
            sources.append(ExerciseSource(str(path), " ".join(stamps), partial(_load, path, contents), is_changing))
    return sources


def _statuses(paths: list[Path]) -> Iterator[tuple[Path, os.stat_result]]:
    for path in paths:
        with suppress(OSError):  # Loading the exercise says what is wrong with it.
            yield path, path.stat()


def _load(path: Path, contents: ContentStore) -> Exercise:
    """The exercise, with copies of its files, so that this version stays whole whatever happens to the folder."""
    exercise = load(path)
    if not exercise.all_files:
        return exercise
    for file in exercise.all_files:
        try:
            contents.copy_in(file)
        except OSError as error:
            raise ExerciseError(
                str(path), 1, f"`{file.name}` cannot be copied to the cache: {error.strerror}"
            ) from None
    beside = contents.folder(exercise.manifest)
    return parse(exercise.text, exercise.id, file=exercise.file, folder=exercise.track, beside=beside)
