"""Remembers the last good version of each exercise, on disk too, so that a start parses only what has changed."""

import logging
import tempfile
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import msgspec

from app.library.entries import ExerciseEntry
from graders.spec import Exercise, ExerciseError

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ExerciseSource:
    name: str
    stamp: str
    load: Callable[[], Exercise]
    # One of its files may be only half written, so the version in use stays for now.
    is_changing: bool = False


class Index:
    def __init__(self, folder: Path, vet: Callable[[Exercise], bool]) -> None:
        """Opens the index in `folder`.

        `vet` raises ExerciseError if an edit must not replace a working exercise, and gives False if it cannot tell
        yet. It is then asked again at the next update.
        """
        self.folder = folder
        self._path = folder / f"index-{version('subgrader')}.msgpack"
        self._vet = vet
        self._refused: dict[str, tuple[str, ExerciseError]] = {}
        try:
            self._known = msgspec.msgpack.decode(
                zlib.decompress(self._path.read_bytes()), type=dict[str, ExerciseEntry]
            )
        except (OSError, zlib.error, msgspec.DecodeError):
            self._known = {}

    @property
    def errors(self) -> list[ExerciseError]:
        return [error for _, error in self._refused.values()]

    def update(self, sources: Iterable[ExerciseSource]) -> dict[str, ExerciseEntry]:
        """Reads what has changed, and gives the entries by source name. A faulty source keeps its last good one."""
        known, refused = {}, {}
        for source in sources:
            entry = self._known.get(source.name)
            if (earlier := self._refused.get(source.name)) and earlier[0] == source.stamp:
                refused[source.name] = earlier
            elif entry is None or (entry.stamp != source.stamp and not source.is_changing):
                try:
                    entry = self._read(source, entry)
                except ExerciseError as error:
                    kept = "its last good version stays in use" if entry else "it is left out"
                    _log.warning("%s (%s)", error, kept)
                    refused[source.name] = (source.stamp, error)
            if entry:
                known[source.name] = entry
        has_changed = known != self._known
        self._known, self._refused = known, refused
        if has_changed:
            self._save()
        return known

    def _read(self, source: ExerciseSource, previous: ExerciseEntry | None) -> ExerciseEntry:
        exercise = source.load()
        if previous and previous.version != exercise.version and not self._vet(exercise):
            return previous
        return ExerciseEntry.of(exercise, source.stamp)

    def _save(self) -> None:
        try:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._path.parent) as scratch:
                written = Path(scratch, "index")
                written.touch(mode=0o600)  # It holds the solutions.
                # For zlib's checksum alone: damage inside an exercise's text would still decode.
                written.write_bytes(zlib.compress(msgspec.msgpack.encode(self._known), level=0))
                written.replace(self._path)
        except OSError as error:
            _log.warning("The exercise index cannot be saved, so the next start will be slower: %s", error)
