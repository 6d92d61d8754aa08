"""Tells which tool a notebook was written for, and hands it to that tool's reader."""

from pathlib import Path

from app.authoring.importing.files import read_bytes
from app.authoring.importing.notebooks.reading import checked, nbgrader, ok_tests, otter, outputs
from app.authoring.importing.notebooks.worksheet import Worksheet
from app.authoring.importing.questions import UnreadableSource
from graders import limits
from graders.notebooks.reading import UnreadableNotebook, read_notebook


def read(path: Path, folders: list[Path]) -> Worksheet:
    """`folders` lead from the notebook's own up to the course's."""
    try:
        notebook = read_notebook(read_bytes(path, limits.NOTEBOOK_BYTES))
        cells = notebook.cells
        if not notebook.language.lower().startswith("python"):
            raise UnreadableSource(f"{path}: the notebook is in {notebook.language}, and only Python can be imported")
        if otter.recognises(cells):
            return otter.read(path, cells, folders)
        if nbgrader.recognises(cells):
            return nbgrader.read(path, cells, folders)
        if files := ok_tests.read_all(path, notebook.metadata, outputs.printers(cells)):
            return checked.read(path, cells, files, folders)
    except UnreadableNotebook as error:
        raise UnreadableSource(f"{path}: {error}") from None
    raise UnreadableSource(
        f"{path}: no cell has nbgrader's marks or Otter's `BEGIN QUESTION`, and it has no test files"
    )
