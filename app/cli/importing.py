"""`subgrader import`: writes exercise files from other tools' questions, or makes an assignment of a notebook."""

import shutil
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from app.authoring.importing import sources as formats
from app.authoring.importing.assembly import assemble
from app.authoring.importing.naming import exercise_ids, free_id
from app.authoring.importing.notebooks.assignment import ImportedNotebook, import_notebook
from app.authoring.importing.questions import Account, Question, Unconvertible, UnreadableSource
from app.cli import checking
from app.cli.terminal import fail, say, warn
from graders import LocalGrader
from graders.spec import SUFFIXES

_INCOMPLETE, _BAD_CALL = 1, 2


class Assigning(NamedTuple):
    """The options that put notebooks in a course, where they would otherwise be written to files."""

    course: int | None = None
    author: str = ""
    opens: str | None = None
    due: str | None = None
    data: Path | None = None


def run(
    grader: LocalGrader, sources: list[Path], into: Path, root: Path | None = None, assigning: Assigning | None = None
) -> int:
    with ExitStack() as held:
        assign = None
        if assigning and assigning.course is not None:
            from app.cli.assigning import assigner  # It loads the web app.

            assign = held.enter_context(assigner(grader, assigning.course, *assigning[1:]))
        elif assigning and (assigning.author or assigning.opens or assigning.due):
            fail("--as, --opens and --due go with --course.")
        importer = _Importer(grader, into, root, assign)
        try:
            for source in sources:
                importer.take(source)
        except OSError as error:
            warn(f"{error.filename or into}: {error.strerror}")
            return _BAD_CALL
    if assign:
        return importer.status
    say(f"Wrote {len(importer.written)} of {importer.exercises} exercises.")
    if not importer.written:
        return importer.status or _INCOMPLETE
    return max(importer.status, checking.run(grader, importer.written))


class _Importer:
    def __init__(
        self, grader: LocalGrader, into: Path, root: Path | None, assign: Callable[[ImportedNotebook], list[str]] | None
    ) -> None:
        self.written: list[Path] = []
        self.exercises = 0
        self.status = 0
        self._grader = grader
        self._into = into
        self._root = root
        self._assign = assign
        self._ids: set[str] = set()

    def take(self, source: Path) -> None:
        """Imports a file or a folder. One unreadable file does not stop the others."""
        try:
            paths = formats.expand(source)
            if paths != [source]:
                for path in paths:
                    self.take(path)
            elif formats.is_notebook(source):
                self._import_notebook(source)
            elif self._assign:
                raise UnreadableSource(f"{source}: only a notebook can be made an assignment")
            else:
                question = formats.read_question(source)
                say(source)
                self._import_question(question)
        except UnreadableSource as error:
            warn(error)
            self.status = _BAD_CALL

    def _import_question(self, question: Question) -> None:
        self.exercises += 1
        path = self._into / f"{self._new_id(question.name)}.yaml"
        try:
            _refuse_to_overwrite(*(path.with_suffix(suffix) for suffix in SUFFIXES))
            self._write(path, assemble(self._grader, question))
        except Unconvertible as why:
            self._give_up(path.stem, why)
        else:
            say(f"  wrote {path}")
        self._report(question.account, "    ")

    def _import_notebook(self, source: Path) -> None:
        """A notebook has a folder of its own, since another's files may have the same names."""
        folder = self._into / self._new_id(source.stem)
        say(source)
        with tempfile.TemporaryDirectory() as scratch:
            try:
                _refuse_to_overwrite(*[] if self._assign else [folder])
                notebook = import_notebook(self._grader, source, self._root, Path(scratch))
            except Unconvertible as why:
                self.exercises += 1
                self._give_up(folder.name, why)
                return
            self.exercises += len(notebook.exercises)
            lines = self._assign(notebook) if self._assign else self._write_notebook(notebook, folder)
        self._report(notebook.account, "  ")
        for line, built in zip(lines, notebook.exercises, strict=True):
            say(f"  {line} ({built.points:g} points)")
            self._report(built.account, "    ")
        say(f"  {notebook.summary}")
        if self._assign:
            say(f"  Made the assignment “{notebook.title}”.")

    def _write_notebook(self, notebook: ImportedNotebook, folder: Path) -> list[str]:
        paths = [folder / f"{each}.yaml" for each in exercise_ids(folder.name, len(notebook.exercises))]
        for file in {file.name: file for each in notebook.exercises for file in each.exercise.all_files}.values():
            (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file.path, folder / file.name)
        for path, built in zip(paths, notebook.exercises, strict=True):
            self._write(path, built.exercise.text)
        return [f"wrote {path}" for path in paths]

    def _write(self, path: Path, text: str) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
        self.written.append(path)

    def _give_up(self, name: str, why: Unconvertible) -> None:
        say(f"  not written: {name}: {why}")
        self.status = max(self.status, _INCOMPLETE)

    def _new_id(self, name: str) -> str:
        self._ids.add(chosen := free_id(name, self._ids.__contains__))
        return chosen

    def _report(self, account: Account, indent: str) -> None:
        for loss in account.losses:
            say(f"{indent}left out: {loss}")
            self.status = max(self.status, _INCOMPLETE)
        for note in account.notes:
            say(f"{indent}note: {note}")


def _refuse_to_overwrite(*paths: Path) -> None:
    for path in paths:
        if path.exists() or path.is_symlink():
            raise Unconvertible(f"{path} exists, and is never overwritten")
