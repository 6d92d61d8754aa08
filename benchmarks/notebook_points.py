"""The points that nbgrader or Otter gives to attempts at a source notebook. It runs in the peers' own environment."""

import copy
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import nbformat


def nbgrader(path, attempts):
    """The execution and the scoring of `autograde`, on the notebook with its hidden tests in place."""
    from nbgrader.preprocessors import Execute
    from nbgrader.utils import determine_grade, is_grade, is_solution

    for attempt in attempts:
        notebook = nbformat.read(path, 4)
        notebook.metadata.kernelspec.name = "python3"
        for number, code in attempt.items():
            notebook.cells[int(number) - 1].source = code
        notebook, _ = Execute(timeout=120).preprocess(notebook, {})
        tests = [
            cell for cell in notebook.cells if cell.cell_type == "code" and is_grade(cell) and not is_solution(cell)
        ]
        yield sum(determine_grade(cell)[0] for cell in tests)


def otter(path, attempts):
    """`otter assign`, and then its autograder on its own solved notebook with the answers replaced."""
    from otter.api import grade_submission
    from otter.assign import main as assign

    sources = [cell.source for cell in nbformat.read(path, 4).cells]
    assign(str(path), "dist", no_pdfs=True, no_run_tests=True)
    solved, bundle = nbformat.read(f"dist/autograder/{path.name}", 4), next(Path("dist/autograder").glob("*.zip"))
    for attempt in attempts:
        notebook = copy.deepcopy(solved)
        answers = {sources[int(number) - 1].strip(): code for number, code in attempt.items()}
        for cell in notebook.cells:
            cell.source = answers.get(cell.source.strip(), cell.source)
        # Under another name, its checks would fail in their places, and be run at the end.
        nbformat.write(notebook, path)
        yield grade_submission(str(path), str(bundle.absolute()), quiet=True).total


if __name__ == "__main__":
    source = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(source.parent, Path(folder, "course")))
        tool = otter if "BEGIN QUESTION" in source.read_text() else nbgrader
        points = list(tool(Path(source.name).absolute(), json.load(sys.stdin)))
    print(f"\n{json.dumps(points)}")
