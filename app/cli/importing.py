"""`subgrader import`: writes exercise files from other tools' questions."""

import re
import unicodedata
from itertools import count
from pathlib import Path

from app.authoring.importing import sources as formats
from app.authoring.importing.assembly import assemble
from app.authoring.importing.questions import Account, Question, Unconvertible, UnreadableSource
from app.cli import checking
from app.cli.terminal import say, warn
from graders import LocalGrader
from graders.spec import SUFFIXES

_ID_CHARS = 72
_INCOMPLETE, _BAD_CALL = 1, 2


def run(grader: LocalGrader, sources: list[Path], into: Path) -> int:
    importer = _Importer(grader, into)
    try:
        for source in sources:
            importer.take(source)
    except OSError as error:
        warn(f"{error.filename or into}: {error.strerror}")
        return _BAD_CALL
    say(f"Wrote {len(importer.written)} of {importer.questions} exercises.")
    if not importer.written:
        return importer.status or _INCOMPLETE
    return max(importer.status, checking.run(grader, importer.written))


class _Importer:
    def __init__(self, grader: LocalGrader, into: Path) -> None:
        self.written: list[Path] = []
        self.questions = 0
        self.status = 0
        self._grader = grader
        self._into = into
        self._ids: set[str] = set()

    def take(self, source: Path) -> None:
        """Imports a file or a folder. One unreadable file does not stop the others."""
        try:
            paths = formats.expand(source)
            if paths != [source]:
                for path in paths:
                    self.take(path)
                return
            reading = formats.read(source)
        except UnreadableSource as error:
            warn(error)
            self.status = _BAD_CALL
            return
        say(source)
        self._report(reading.account, "  ")
        if not reading.questions:
            say("  It has no autograded question.")
            self.status = max(self.status, _INCOMPLETE)
        for question in reading.questions:
            self._import(question)

    def _import(self, question: Question) -> None:
        self.questions += 1
        path = self._into / f"{self._new_id(question.name)}.yaml"
        try:
            for taken in (path.with_suffix(suffix) for suffix in SUFFIXES):
                if taken.exists() or taken.is_symlink():
                    raise Unconvertible(f"{taken} exists, and is never overwritten")
            text = assemble(self._grader, question)
        except Unconvertible as why:
            say(f"  not written: {path.stem}: {why}")
            self.status = max(self.status, _INCOMPLETE)
        else:
            self._into.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            self.written.append(path)
            say(f"  wrote {path}")
        self._report(question.account, "    ")

    def _new_id(self, name: str) -> str:
        """An unused id of letters, digits and hyphens only, so that no name can lead out of the folder."""
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
        stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:_ID_CHARS].rstrip("-") or "exercise"
        numbered = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        chosen = next(each for each in numbered if each not in self._ids)
        self._ids.add(chosen)
        return chosen

    def _report(self, account: Account, indent: str) -> None:
        for loss in account.losses:
            say(f"{indent}left out: {loss}")
            self.status = max(self.status, _INCOMPLETE)
        for note in account.notes:
            say(f"{indent}note: {note}")
