"""Tells which format a path holds, and hands it to that format's reader."""

from pathlib import Path

from app.authoring.importing import deep_ml, nbgrader, notebook, otter
from app.authoring.importing.questions import ParsedSource, UnreadableSource

_SUFFIXES = (".json", ".ipynb")


def expand(path: Path) -> list[Path]:
    """The path itself or, for a folder of sources, each one in it."""
    try:
        if not path.is_dir() or deep_ml.is_question_folder(path):
            return [path]
        folder = path / "questions" if (path / "questions").is_dir() else path
        found = [
            each
            for each in sorted(folder.iterdir())
            if not each.name.startswith(("_", "."))
            and (deep_ml.is_question_folder(each) if each.is_dir() else each.suffix.lower() in _SUFFIXES)
        ]
    except OSError as error:
        raise UnreadableSource(f"{path}: the folder cannot be read: {error.strerror}") from None
    if not found:
        raise UnreadableSource(f"{path}: this folder holds no Deep-ML question, bundle or notebook")
    return found


def read(path: Path) -> ParsedSource:
    try:
        if path.is_dir():
            return ParsedSource([deep_ml.read_folder(path)])
        if path.suffix.lower() == ".json":
            return ParsedSource([deep_ml.read_bundle(path)])
        if path.suffix.lower() == ".ipynb":
            return _read_notebook(path)
    except RecursionError:
        raise UnreadableSource(f"{path}: its code is nested too deeply") from None
    raise UnreadableSource(f"{path}: give a Deep-ML question folder, a .json bundle or an .ipynb notebook")


def _read_notebook(path: Path) -> ParsedSource:
    book = notebook.read(path)
    if not (language := book.metadata.kernelspec.language).lower().startswith("python"):
        raise UnreadableSource(f"{path}: the notebook is in {language}, and only Python can be imported")
    if otter.recognises(book.cells):
        return otter.read(path, book.cells)
    if nbgrader.recognises(book.cells):
        return nbgrader.read(path, book.cells)
    raise UnreadableSource(f"{path}: no cell has nbgrader metadata, and none is a raw `# BEGIN QUESTION` cell of Otter")
