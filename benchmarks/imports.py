"""Whether the same work earns the same points after an import as under nbgrader and Otter themselves.

`python -m benchmarks.imports NOTEBOOK...` compares on other notebooks, with mutants for the wrong answers. The real
tools run a notebook with no sandbox, so read it first.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from app.authoring.importing.notebooks.assignment import import_notebook
from app.authoring.importing.notebooks.course_files import folders_of
from app.authoring.importing.notebooks.reading import formats
from benchmarks import coursework, peers
from graders import LocalGrader, Sandbox
from graders.review.mutants import mutants

_MUTANTS = 3


def write_homework(folder, book):
    for name, text in {**coursework.FILES, "homework.ipynb": json.dumps(book)}.items():
        (folder / name).write_text(text)
    return folder / "homework.ipynb"


def answer_cells(path):
    return [cell for question in formats.read(path, folders_of(path, None)).questions for cell in question.answers]


def attempts(cells, replacements):
    """By name, the code of each answer cell."""
    right = [cell.solution for cell in cells]
    found = {"right": right, "untouched": [cell.starter for cell in cells]}
    found["first half done"] = right[: len(cells) // 2] + found["untouched"][len(cells) // 2 :]
    found["every other one done"] = [found["untouched" if at % 2 == 0 else "right"][at] for at in range(len(cells))]
    for name, pairs in replacements.items():
        found[name] = right
        for old, new in pairs.items():
            found[name] = [code.replace(old, new) for code in found[name]]
    return found


def our_points(grader, imported, cells, attempt):
    """The points of the attempt, once its answers are typed into each exercise's starter."""
    points = 0
    for built in imported.exercises:
        if not (rest := built.exercise.spec.starter):
            continue
        own = {cell.number for cell in built.answers}
        code = ""
        for cell, answer in zip(cells, attempt, strict=True):
            if cell.number in own:
                before, _, rest = rest.partition(cell.starter.strip("\n"))
                code += before + answer
        points += sum(part.earned for part in grader.grade(built.exercise, code + rest).parts)
    return round(points, 4)


def compare(grader, path, replacements):
    cells = answer_cells(path)
    tried = attempts(cells, replacements or {})
    rng = random.Random(0)
    for number in range(0 if replacements else _MUTANTS):
        options = ([each.source for each in mutants(cell.solution)] or [cell.solution] for cell in cells)
        tried[f"mutants {number + 1}"] = [
            rng.choice(each) if rng.random() < 0.5 else cell.solution for cell, each in zip(cells, options, strict=True)
        ]
    with tempfile.TemporaryDirectory() as scratch:
        imported = import_notebook(grader, path, None, Path(scratch))
        ours = [our_points(grader, imported, cells, attempt) for attempt in tried.values()]
    numbered = [{cell.number: code for cell, code in zip(cells, attempt, strict=True)} for attempt in tried.values()]
    theirs = peers.notebook_points(path, numbered)
    for name, own, real in zip(tried, ours, theirs, strict=True):
        print(f"  {name:24} {real:8g} {own:8g}{'' if abs(own - real) < 1e-3 else '  differs'}", flush=True)


def main(paths=()):
    if not peers.PEERS_PYTHON.exists():
        sys.exit("The real tools are not installed. Run `make benchmark SUITES=imports`.")
    with Sandbox(None) as sandbox:
        grader = LocalGrader(sandbox)
        for path in paths:
            print(f"{path.name:26} {'real':>8} {'ours':>8}")
            compare(grader, path.resolve(), None)
        for tool, book in () if paths else (("nbgrader", coursework.NBGRADER), ("Otter", coursework.OTTER)):
            print(f"{tool:26} {'real':>8} {'ours':>8}")
            with tempfile.TemporaryDirectory() as folder:
                compare(grader, write_homework(Path(folder), book), coursework.ATTEMPTS)


if __name__ == "__main__":
    main([Path(each) for each in sys.argv[1:]])
