"""Every exercise on the site: the studio's, those in the operator's folder, and the built-in ones."""

import logging
import threading
from collections.abc import Collection
from functools import partial
from pathlib import Path

import msgspec

from app.errors import Refusal
from app.library import tracks
from app.library.contents import ContentStore
from app.library.curriculum import Curriculum
from app.library.entries import STUDIO_FOLDER, ExerciseEntry
from app.library.folders import sources_in
from app.library.index import ExerciseSource, Index
from app.library.published import Publisher
from app.library.tracks import Lesson
from app.storage.database import Database
from graders.spec import BUILT_IN, Exercise, ExerciseError, Manifest, StoredFolder, parse

_log = logging.getLogger(__name__)


class Library:
    """Finds exercises by id. The site's own win over built-in ones, so that an upgrade displaces none."""

    def __init__(self, database: Database, index: Index, extra_folder: Path | None, publisher: Publisher) -> None:
        self._publisher = publisher
        self._database, self._index, self._extra_folder = database, index, extra_folder
        self.contents = ContentStore(database, index.folder / "files")
        self._built_in = sources_in(BUILT_IN, self.contents)
        self._built_in_lessons = tracks.read_lessons(BUILT_IN)
        self._refreshing = threading.Lock()
        self._lessons: dict[str, Lesson] = {}
        self._exposed: set[str] = set()
        self.entries: dict[str, ExerciseEntry] = {}
        self.private_ids: frozenset[str] = frozenset()
        self.errors: list[ExerciseError] = []
        self.public = Curriculum([], {})
        self.refresh()

    def refresh(self) -> None:
        """Takes up edited files, and what any server has published."""
        with self._refreshing:
            with self._database.read() as session:
                published = self._publisher.publications(session)
            studio = [
                ExerciseSource(_studio_name(id_), digest, partial(self._load, id_)) for id_, digest, _, _ in published
            ]
            own = sources_in(self._extra_folder, self.contents) if self._extra_folder else []
            found = self._index.update([*studio, *own, *self._built_in])
            for id_, _, is_public, _ in published:
                if entry := found.get(_studio_name(id_)):
                    found = found | {entry.file: msgspec.structs.replace(entry, is_file=False, is_public=is_public)}
            found = {name: self._with_files(entry) if entry.files else entry for name, entry in found.items()}
            lessons, errors = self._read_lessons()
            entries: dict[str, ExerciseEntry] = {}
            for entry in found.values():
                kept = entries.setdefault(entry.id, entry)
                if kept is not entry:
                    errors.append(ExerciseError(entry.file, 1, f"it is left out, as {kept.file} has the same id"))
            for message in sorted({*map(str, errors)} - {*map(str, self.errors)}):
                _log.warning("%s", message)
            self.errors = [*self._index.errors, *errors]
            self._exposed = {id_ for id_, _, _, is_exposed in published if is_exposed}
            if (entries, lessons) != (self.entries, self._lessons):
                self.entries, self._lessons = entries, lessons
                self.public = Curriculum((entry for entry in entries.values() if entry.is_public), lessons)
                self.private_ids = frozenset(entries.keys() - self.public.exercises.keys())

    def prune_cache(self) -> None:
        self.contents.cache.prune({each.digest for entry in self.entries.values() for each in entry.files.values()})

    def authored(self, text: str, exercise_id: str, files: Manifest) -> Exercise:
        """A text from the studio as an exercise, which takes what it names from these files."""
        return parse_authored(text, exercise_id, self.contents.folder(files))

    def curriculum(self, private_ids: Collection[str]) -> Curriculum:
        public, entries = self.public, self.entries
        extra = [entries[each] for each in private_ids if each in entries and each not in public.exercises]
        return Curriculum([*public.exercises.values(), *extra], self._lessons) if extra else public

    def required(self, exercise_id: str) -> ExerciseEntry:
        if exercise_id not in self.entries:
            raise Refusal(404, "There is no such exercise.")
        return self.entries[exercise_id]

    def title(self, exercise_id: str) -> str:
        """An exercise's title, or else its id: it may have been assigned or solved, and then taken away."""
        return getattr(self.entries.get(exercise_id), "title", exercise_id)

    def hint_count(self, exercise_id: str) -> int:
        return getattr(self.entries.get(exercise_id), "hint_count", 0)

    def has_public_solution(self, exercise_id: str) -> bool:
        entry = self.entries.get(exercise_id)
        if entry is None or entry.is_public or exercise_id in self._exposed:
            return entry is not None
        return any(each.solution_digest == entry.solution_digest for each in self.public.exercises.values())

    def _read_lessons(self) -> tuple[dict[str, Lesson], list[ExerciseError]]:
        """Each track's lesson, and the faults found. A lesson that is at fault stays as it was."""
        built_in, built_in_errors = self._built_in_lessons
        own, errors = tracks.read_lessons(self._extra_folder) if self._extra_folder else ({}, [])
        at_fault = {Path(error.file).parent.name for error in errors}
        kept = {track: lesson for track, lesson in self._lessons.items() if track in at_fault}
        return built_in | kept | own, [*built_in_errors, *errors]

    def _with_files(self, entry: ExerciseEntry) -> ExerciseEntry:
        if entry.is_file:
            self.contents.originals |= {each: Path(entry.file).parent / name for name, each in entry.files.items()}
        return msgspec.structs.replace(entry, beside=self.contents.folder(entry.files))

    def _load(self, exercise_id: str) -> Exercise:
        with self._database.read() as session:
            text, files = self._publisher.published_text(session, exercise_id)
        return self.authored(text, exercise_id, files)


def parse_authored(text: str, exercise_id: str, beside: StoredFolder | None = None) -> Exercise:
    return parse(text, exercise_id, file=_studio_name(exercise_id), folder=STUDIO_FOLDER, beside=beside)


def _studio_name(exercise_id: str) -> str:
    return f"{STUDIO_FOLDER}:{exercise_id}"
