"""Finds the sources that a path holds, and tells their formats apart."""

from pathlib import Path

from app.authoring.importing import deep_ml
from app.authoring.importing.questions import Question, UnreadableSource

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
    # The JSON beside a notebook is its data.
    found = [each for each in found if is_notebook(each)] or found
    if not found:
        raise UnreadableSource(f"{path}: this folder holds no Deep-ML question, bundle or notebook")
    return found


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb" and not path.is_dir()


def read_question(path: Path) -> Question:
    try:
        if path.is_dir():
            return deep_ml.read_folder(path)
        if path.suffix.lower() == ".json":
            return deep_ml.read_bundle(path)
    except RecursionError:
        raise UnreadableSource(f"{path}: its code is nested too deeply") from None
    raise UnreadableSource(f"{path}: give a Deep-ML question folder, a .json bundle or an .ipynb notebook")
