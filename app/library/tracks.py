"""A track's lesson: the file track.md in its folder."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from graders.spec import ExerciseError, LineError, read_yaml

FILE_NAME = "track.md"


class Lesson(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str
    summary: str = ""
    order: int = 1000
    prerequisites: list[str] = []
    text: str = ""


def untitled(track: str) -> Lesson:
    words = track.replace("-", " ").replace("_", " ")
    return Lesson(title=words[:1].upper() + words[1:])


def read_lessons(folder: Path) -> tuple[dict[str, Lesson], list[ExerciseError]]:
    lessons, errors = {}, []
    for path in sorted(folder.absolute().rglob(FILE_NAME)):
        try:
            lessons[path.parent.name] = read_lesson(path)
        except ExerciseError as error:
            errors.append(error)
    return lessons, errors


def read_lesson(path: Path) -> Lesson:
    """Reads a track's lesson: Markdown, after YAML front matter between two `---` lines."""
    try:
        head, found, text = f"{path.read_text(encoding='utf-8-sig')}\n".partition("\n---\n")
        if not found:
            raise LineError(1, "it must begin with its `title` between two `---` lines")
        front = read_yaml(head)
        return Lesson.model_validate(front.data | {"text": text.removesuffix("\n")})
    except LineError as error:
        raise ExerciseError(str(path), error.line, error.cause) from None
    except ValidationError as error:
        fault = error.errors()[0]
        raise ExerciseError(str(path), front.line(fault["loc"]), f"`{fault['loc'][0]}`: {fault['msg']}") from None
    except (OSError, UnicodeDecodeError) as error:
        raise ExerciseError(str(path), 1, f"it cannot be read as UTF-8 text: {error}") from None
