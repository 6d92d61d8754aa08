"""The site's exercises, in teaching order."""

from dataclasses import dataclass, field
from pathlib import Path

from app.library import tracks
from app.library.tracks import Lesson
from graders.spec import catalogue
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise


@dataclass(frozen=True)
class Track:
    id: str
    lesson: Lesson
    exercises: list[Exercise] = field(default_factory=list)


class Library:
    def __init__(self, extra_folder: Path | None) -> None:
        folders = [catalogue.BUILT_IN, *filter(None, [extra_folder])]
        found = catalogue.load_all(folders)
        self.errors = found.errors
        lessons: dict[str, Lesson] = {}
        for path in (path for folder in folders for path in sorted(folder.rglob(tracks.FILE_NAME))):
            try:
                lessons.setdefault(path.absolute().parent.name, tracks.read_lesson(path))
            except ExerciseError as error:
                self.errors.append(error)
        by_id: dict[str, Track] = {}
        for exercise in sorted(found.exercises.values(), key=lambda each: (each.spec.order, each.spec.title)):
            lesson = lessons.get(exercise.track) or tracks.untitled(exercise.track)
            by_id.setdefault(exercise.track, Track(exercise.track, lesson)).exercises.append(exercise)
        ordered = sorted(by_id.values(), key=lambda track: (track.lesson.order, track.lesson.title))
        self.tracks = {track.id: track for track in ordered}
        self.exercises = {exercise.id: exercise for track in ordered for exercise in track.exercises}

    def after(self, exercise_id: str) -> list[Exercise]:
        """The other exercises, from the next one round to the one before."""
        exercises = list(self.exercises.values())
        position = list(self.exercises).index(exercise_id) if exercise_id in self.exercises else -1
        return exercises[position + 1 :] + exercises[: max(position, 0)]
