"""The exercises that one person may see, in teaching order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from app.library import tracks
from app.library.entries import ExerciseEntry
from app.library.tracks import Lesson


@dataclass(frozen=True)
class Track:
    id: str
    lesson: Lesson
    exercises: list[ExerciseEntry] = field(default_factory=list)


class Curriculum:
    def __init__(self, entries: Iterable[ExerciseEntry], lessons: Mapping[str, Lesson]) -> None:
        by_id: dict[str, Track] = {}
        for entry in sorted(entries, key=lambda each: (each.order, each.title)):
            if entry.track not in by_id:
                by_id[entry.track] = Track(entry.track, lessons.get(entry.track) or tracks.untitled(entry.track))
            by_id[entry.track].exercises.append(entry)
        ordered = sorted(by_id.values(), key=lambda track: (track.lesson.order, track.lesson.title))
        self.tracks = {track.id: track for track in ordered}
        self.exercises = {entry.id: entry for track in ordered for entry in track.exercises}

    def after(self, exercise_id: str) -> list[ExerciseEntry]:
        """The other exercises, from the next one round to the one before."""
        entries = list(self.exercises.values())
        position = list(self.exercises).index(exercise_id) if exercise_id in self.exercises else -1
        return entries[position + 1 :] + entries[: max(position, 0)]
