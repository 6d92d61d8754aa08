"""Whole notebooks, in each format: what work earns, what learners see, and the files that come along."""

import base64
import json

import pytest

from app.authoring.importing.notebooks.assignment import import_notebook
from benchmarks import coursework, imports
from benchmarks.coursework import cell, notebook, otter_question
from tests.app.authoring.importing.samples import ANSWER, graded

PICTURE = b"\x89PNG\r\n\x1a\n a picture"
# What nbgrader 0.9.6 and Otter 7.0.0 give each attempt, in `python -m benchmarks imports`.
REAL_POINTS = {
    "nbgrader": [23, 0, 13, 7, 11, 11, 12, 21, 20, 22, 23],
    "Otter": [17, 0, 11, 3, 9, 12, 11, 15, 14, 15, 17],
}


def shown_to_learners(exercise):
    spec = exercise.spec
    examples = (each.setup + each.call for each in spec.cases("examples"))
    files = (file.path.read_text(errors="replace") for file in exercise.files)
    return "\n".join([spec.prompt, spec.starter, *(part.prompt for part in spec.parts), *examples, *files])


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.mark.parametrize(("tool", "book"), [("nbgrader", coursework.NBGRADER), ("Otter", coursework.OTTER)])
def test_work_earns_what_it_does_under_the_real_tool(grader, tmp_path, tool, book):
    path = imports.write_homework(tmp_path, book)
    cells, imported = imports.answer_cells(path), import_notebook(grader, path, None, tmp_path)
    attempts = imports.attempts(cells, coursework.ATTEMPTS).values()
    assert [imports.our_points(grader, imported, cells, each) for each in attempts] == REAL_POINTS[tool]
    first, *others = (each.exercise for each in imported.exercises)
    assert len(first.spec.parts) > 1
    assert [file.name for file in first.files] == ["heights.csv", "units.py"]
    assert (others[-1].spec.parts[-1].kind, others[-1].spec.parts[-1].points) == ("written", 5)
    assert sum(each.points for each in imported.exercises) == REAL_POINTS[tool][0] + 5
    shown = "\n".join(map(shown_to_learners, (first, *others)))
    assert [each for each in ("417", "834", "35", "mean()", "offset", "std") if each in shown] == []


def test_otters_fenced_blocks_may_share_a_cell(run_import):
    def fenced(*blocks):
        return cell("\n\n".join(f"```otter\n{each}\n```" if each[0] == "#" else each for each in blocks), "markdown")

    function = "def test_it(env):\n    assert env['x'] == 41\n\ntest_it(globals())  # IGNORE"
    book = notebook(
        fenced("# BEGIN QUESTION\nname: q1", "Set `x`.", "# BEGIN SOLUTION"),
        cell("x = 41 # SOLUTION, as worked out above"),
        fenced("It is forty-one.", "# END SOLUTION", "# BEGIN TESTS"),
        cell(f"# This one is Hidden\n{function}"),
        cell("print(x > 0)", shows="True"),
        fenced("# END TESTS", "# END QUESTION", "That is all."),
    )
    imported = run_import(book, name="lab.ipynb")
    shown = shown_to_learners(imported.exercise)
    assert imported.status == 0, imported.said
    assert [each in shown for each in ("Set `x`.", "That is all.", "x = ...", "41", "forty")] == [True] * 3 + [
        False
    ] * 2


def test_otters_older_format(run_import, grader):
    book = notebook(
        cell("```\nBEGIN ASSIGNMENT\ngenerate: true\n```", "markdown"),
        cell("Set `x`.\n\n```\nBEGIN QUESTION\nname: q1\npoints: 4\n```", "markdown"),
        cell("## Ignore ##\nsecret = 1"),
        cell("x = 41 # SOLUTION"),
        cell("## Test ##\nx > 0", shows="True"),
        cell("## Hidden Test ##\nx", shows="41"),
        cell("Plot it.\n```\nBEGIN QUESTION\nname: q2\nmanual: true\npoints: 2\n```", "markdown"),
        cell("plt.plot([x]) # SOLUTION"),
        cell("Why?\n```\nBEGIN QUESTION\nname: q3\nmanual: true\npoints: 3\n```", "markdown"),
        cell("**SOLUTION:** It is a secret.", "markdown"),
    )
    imported = run_import(book, name="lab.ipynb")
    assert [(part.kind, part.points) for part in imported.spec.parts] == [("code", 4), ("figure", 2), ("written", 3)]
    assert "It is a secret." in imported.spec.parts[2].explain
    assert not any(each in shown_to_learners(imported.exercise) for each in ("41", "secret", "BEGIN"))
    assert [grader.grade(imported.exercise, code).parts[0].earned for code in ("x = 41", "x = 1", "x = ...")] == [
        4,
        2,
        0,
    ]


OK_FILE = {
    "name": "q1",
    "points": 3,
    "suites": [{"cases": [{"code": ">>> y = x + 1\n>>> y > 0\nTrue", "hidden": False}, {"code": "  >>> x\n  41\n"}]}],
}
FUNCTIONS = """\
from otter.test_files import test_case
OK_FORMAT = False
name = "q1"
points = 3
@test_case(hidden=False)
def test_sign(x):
    assert x > 0
@test_case(hidden=True)
def test_value(x):
    assert x == 41
"""


@pytest.mark.parametrize(
    ("answer", "metadata", "files"),
    [
        ("x = 41 # SOLUTION", {"otter": {"tests": {"q1": OK_FILE}}}, {}),
        ("x = 41", {}, {"tests/q1.py": f"test = {OK_FILE!r}"}),
        ("x = 41 # SOLUTION", {}, {"tests/q1.py": FUNCTIONS}),
    ],
)
def test_test_files_in_metadata_or_a_folder(run_import, grader, tmp_path, answer, metadata, files):
    cells = [cell("import otter\ngrader = otter.Notebook(tests_dir='tests')"), cell(answer), cell("grader.check('q1')")]
    cells += [cell("<!-- BEGIN QUESTION -->\nHalve it.", "markdown"), cell(answer.replace("x = 41", "half = 41 / 2"))]
    cells += [cell("Half of 41.", "markdown"), cell("<!-- END QUESTION -->", "markdown")]
    write(tmp_path, files)
    exercise = run_import(notebook(*cells, **metadata), name="lab.ipynb").exercise
    assert "41" not in shown_to_learners(exercise)
    assert [grader.grade(exercise, code).parts[0].earned for code in ("x = 41", "x = 41.5", "x = ...")] == [3, 1.5, 0]


def test_pictures_data_and_the_courses_package_come_along(run_import, grader, tmp_path):
    text = cell('![A](attachment:a.png) <img src="../pictures/b c.png" width=9> ![C](gone.png) <b>Bold</b>', "markdown")
    text["attachments"] = {"a.png": {"image/png": base64.b64encode(PICTURE + b"!").decode()}}
    solved = "def {}(x):\n    ### BEGIN SOLUTION\n    return x - x.mean()\n    ### END SOLUTION\n".format
    test = (
        "### BEGIN HIDDEN TESTS\nassert np.allclose(centre(x), np.loadtxt('../keys/centred.txt'))\n### END HIDDEN TESTS"
    )
    book = graded(test)
    book["cells"][1:2] = [
        text,
        cell("from course.data import load\nx = load('../data/x.txt')\nopen('../../outside.txt')"),
    ]
    files = {
        "week1/sheet.ipynb": book,
        "pictures/b c.png": PICTURE,
        "data/x.txt": "0 82",
        "keys/centred.txt": "-41 41",
        "course/__init__.py": "from course.answers import centre, later",
        "course/answers.py": solved("centre") + solved("later"),
        "course/data.py": "from numpy import loadtxt as load",
        "nbgrader_config.py": "",
    }
    write(tmp_path / "repository", files)
    write(tmp_path, {"outside.txt": "private"})
    imported = run_import(tmp_path / "repository/week1/sheet.ipynb")
    exercise = imported.exercise
    assert [file.name for file in exercise.files] == [*sorted(each for each in files if each[0] == "c"), "data/x.txt"]
    assert [file.name for file in exercise.secret_files] == ["keys/centred.txt"]
    assert sorted(file.path.read_bytes() for file in exercise.pictures) == [PICTURE, PICTURE + b"!"]
    assert "left out: the image `gone.png`" in imported.said
    assert "**Bold**" in exercise.spec.parts[0].prompt
    assert "mean()" not in shown_to_learners(exercise)
    assert grader.grade(exercise, exercise.spec.solution).status == "accepted"


def test_files_that_otter_did_not_hand_out_stay_secret(run_import, tmp_path):
    write(tmp_path, {"data/x.txt": "1", "data/key.txt": "41", "data/notes.txt": "For staff"})
    book = notebook(
        cell("# ASSIGNMENT CONFIG\nfiles: [data/x.txt]\nautograder_files: [data/key.txt]", "raw"),
        cell("DATA_DIR = 'data'"),
        *otter_question("x = '41' # SOLUTION", cell("# HIDDEN\nx == open('data/key.txt').read()", shows="True")),
    )
    exercise = run_import(book, name="lab.ipynb").exercise
    assert [file.name for file in exercise.files] == ["data/x.txt"]
    assert [file.name for file in exercise.secret_files] == ["data/key.txt", "data/notes.txt"]


def test_a_courses_own_markers_hide_what_they_did(run_import, tmp_path):
    settings = "c.ClearHiddenTests.begin_test_delimeter = 'SECRET'\nc.ClearHiddenTests.end_test_delimeter = 'PUBLIC'"
    write(tmp_path, {"nbgrader_config.py": settings})
    book = graded("# SECRET\nassert centre([0, 82])[1] == 41\n# PUBLIC\nassert centre([1])[0] == 0")
    book["cells"][1] = cell("Centre it.\n=== BEGIN MARK SCHEME ===\n41 marks\n=== END MARK SCHEME ===", "markdown")
    assert "41" not in shown_to_learners(run_import(book, name="sheet.ipynb").exercise)


def test_a_chain_of_too_many_parts_is_cut_without_giving_an_answer_away(run_import, grader):
    steps = [
        otter_question(f"x{at + 1} = x{at} + 417 # SOLUTION", cell(f"# HIDDEN\nx{at + 1} > 0")) for at in range(27)
    ]
    imported = run_import(notebook(cell("x0 = 0"), *(each for step in steps for each in step)), name="lab.ipynb")
    assert [len(each.spec.parts) for each in imported.exercises.values()] == [13, 14]
    assert "learners must copy in their answers" in imported.said
    assert not any("417" in shown_to_learners(each) for each in imported.exercises.values())


def test_a_function_is_tested_with_the_globals_of_its_place_in_the_notebook(run_import, grader):
    book = notebook(
        cell("scale = 2"),
        cell("def grow(x):\n    ### BEGIN SOLUTION\n    return scale * x\n    ### END SOLUTION", solution=True),
        cell("assert grow(1) == 2", grade=True, points=1),
        cell("scale = 3"),
        cell("n = grow(2)", solution=True),
        cell("assert n == 6", grade=True, points=1),
        cell(ANSWER, solution=True),
    )
    imported = run_import(book, name="sheet.ipynb")
    assert imported.status == 0, imported.said
    assert "mean()" not in "".join(map(shown_to_learners, imported.exercises.values()))
