"""Times nbgrader or Otter through its Python API, warm and with no container. It runs in the peers' own environment."""

import json
import os
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from textwrap import indent

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

_KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def nbgrader(tests: str) -> Callable[[str], bool]:
    """Only the execution and the scoring of `autograde`, without its database."""
    from nbgrader.preprocessors import Execute
    from nbgrader.utils import determine_grade

    marks = {"schema_version": 3, "grade": True, "solution": False, "locked": True, "grade_id": "tests", "points": 1}

    def grade(code: str) -> bool:
        cells = [new_code_cell(code), new_code_cell(tests, metadata={"nbgrader": marks})]
        notebook, _ = Execute().preprocess(new_notebook(cells=cells, metadata=_KERNEL), {})
        return determine_grade(notebook.cells[1])[0] == 1

    return grade


def otter(tests: str) -> Callable[[str], bool]:
    from otter.api import grade_submission

    case = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'q1'\n"
    case += f"@test_case(points=1)\ndef test_all(hinge_loss):\n{indent(tests, '    ')}"
    with zipfile.ZipFile("autograder.zip", "w") as bundle:
        bundle.writestr("tests/q1.py", case)
        bundle.writestr("otter_config.json", "{}")

    def grade(code: str) -> bool:
        nbformat.write(new_notebook(cells=[new_code_cell(code)], metadata=_KERNEL), "submission.ipynb")
        return (
            grade_submission(
                str(Path("submission.ipynb").absolute()), str(Path("autograder.zip").absolute()), quiet=True
            ).total
            == 1
        )

    return grade


if __name__ == "__main__":
    job = json.loads(sys.stdin.readline())
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        grade = {"nbgrader": nbgrader, "Otter": otter}[sys.argv[1]](job["tests"])
        times = []
        for code in job["programs"]:
            started = time.perf_counter()
            with suppress(RuntimeError):  # Two kernels that start at once can pick the same port.
                if grade(code):
                    times.append(time.perf_counter() - started)
    print(json.dumps(times))
