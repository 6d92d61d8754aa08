"""What a learner is told of an exercise's files. Nothing here looks at the secret ones."""

from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel

from app.errors import Refusal
from app.library.pictures import picture_addresses
from app.practice import file_previews
from graders.spec import Exercise, ExerciseFile, picture_type, pictures_in


class ShownFile(BaseModel):
    name: str
    size: int
    sha256: str
    preview: Literal["table", "text", "picture"] | None


def listed(exercise: Exercise) -> list[ShownFile]:
    return [
        ShownFile(name=each.name, size=each.size, sha256=each.digest, preview=_kind(each)) for each in exercise.files
    ]


def named(files: Iterable[ExerciseFile], name: str) -> ExerciseFile:
    found = next((file for file in files if file.name == name), None)
    if found is None:
        raise Refusal(404, "The exercise has no such file. If it has just changed, reload its page.")
    return found


def pictures_of(shown: BaseModel, exercise: Exercise) -> dict[str, str]:
    """The addresses of those pictures alone that are named in what the learner is shown."""
    names = pictures_in(shown.model_dump()) if exercise.pictures else []
    return {name: address for name, address in picture_addresses(exercise).items() if name in names}


def _kind(file: ExerciseFile) -> Literal["table", "text", "picture"] | None:
    if file_previews.has_preview(file.name):
        return "table" if file_previews.is_table(file.name) else "text"
    return "picture" if picture_type(file.name) else None
