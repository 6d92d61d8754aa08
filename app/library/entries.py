"""What the site keeps at hand about an exercise. The whole of it is parsed only when it is opened."""

import hashlib
from functools import lru_cache
from typing import Any, Self

import msgspec

from graders.spec import Content, Exercise, full_solution, parse

STUDIO_FOLDER = "studio"
_parse = lru_cache(maxsize=512)(parse)


class ExerciseEntry(msgspec.Struct, frozen=True):
    """Enough of an exercise to list it and search it, with its source."""

    id: str
    title: str
    difficulty: str
    track: str
    order: int
    hint_count: int
    searchable: str
    solution_digest: str
    version: str
    file: str
    text: str
    # Changes whenever its source does.
    stamp: str
    is_file: bool = True
    is_public: bool = True
    files: dict[str, Content] = {}
    # A `StoredFolder` of those files. The library supplies it, since the index cannot store one.
    beside: Any = None

    @classmethod
    def of(cls, exercise: Exercise, stamp: str) -> Self:
        spec = exercise.spec
        return cls(
            id=exercise.id,
            title=spec.title,
            difficulty=spec.difficulty,
            track=exercise.track,
            order=spec.order,
            hint_count=len(spec.hints),
            searchable=" ".join(
                [exercise.id, spec.title, spec.prompt, *(part.prompt for part in spec.parts)]
            ).casefold(),
            solution_digest=hashlib.sha256("".join(full_solution(spec).split()).encode()).hexdigest()[:16],
            version=exercise.version,
            file=exercise.file,
            text=exercise.text,
            stamp=stamp,
            files=exercise.manifest,
        )

    @property
    def exercise(self) -> Exercise:
        return _parse(self.text, self.id, file=self.file, folder=self.track, beside=self.beside)
