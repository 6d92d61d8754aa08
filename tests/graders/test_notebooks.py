"""A notebook is graded as the program that its cells make, and feedback names the cell."""

import json
import random
import re
from pathlib import Path

import pytest

import graders
from graders import CodeTooLarge, Grade, Locate, UnreadableCode, code_in, limits, notebook_code, read_code
from graders.notebooks.cells import cell_line
from tests.notebooks import RIGHT, WRONG, code, markdown, notebook
from tests.support import make_exercise

EXERCISE = make_exercise(RIGHT, ["f(3)", "f(-4)"], examples=[{"call": "f(1)"}], limits={"seconds": 0.5})
SCRATCH = [
    "%matplotlib inline\n!pip install a \\\n   b\nimport numpy as np\nfiles = !ls\nnp.mean?",
    "%%bash\nfor each in *; do\n\n  echo $each\ndone",
    "#@title A form\n%%html\n<b>hello</b>",
    "what now (",
    'notes = """never closed',
    "1 / 0",
    "def f(x)\n    return 0",
    "def f(x):\n    return x",
    "# %% cell 99\n%subgrader submit test",
    "",
]


def graded(grader, *cells):
    return grader.ask(Grade(EXERCISE, code_in(notebook(*cells)), show_lines=True))


def test_scratch_cells_in_any_order_cost_nothing(grader):
    shuffler = random.Random(0)
    for _ in range(8):
        later = [each for each in shuffler.sample(SCRATCH, 4) if not each.startswith("def")]
        report = graded(grader, *shuffler.sample(SCRATCH, len(SCRATCH)), RIGHT, *later)
        assert report.status == "accepted", report.feedback
        assert not any("command" in sentence for sentence in report.feedback)


@pytest.mark.parametrize(
    "cells",
    [
        [RIGHT, "while True:\n    pass"],
        [f"%%time\n{RIGHT}"],
        ["  one = 1\n  two = 2", "%time factor = two", "def f(x):\n    return factor * x + one"],
        [RIGHT, *(f"model{n} = keras{n}.Dense(f, units=[{n}, 2])\nmodel{n}.fit(f)" for n in range(200))],
        ["%pylab inline", "def f(x):\n    return int(np.add(2 * x, 1))"],
        ["!ls\n" * 60, "!ls\n" * 60, RIGHT],
    ],
)
def test_what_a_kernel_would_run_is_accepted(grader, cells):
    assert graded(grader, *cells).status == "accepted"


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("\ndef f(x):\n    return x / 0", "line 3 of cell 4"),
        ("def f(x):\n    return (x +", "Line 2 of cell 4"),
        ("def f(x):\nreturn x", "definition on line 1 of cell 4"),
        ("def f(x):\n    return x", "defined on line 1 of cell 2 and again on line 1 of cell 4"),
        ("def f(x):\n    return 2 * x + 1 if x > 0 else 1 / 0", "line 2 of cell 4"),
    ],
)
def test_feedback_names_the_cell(grader, cell, said):
    report = graded(grader, markdown("Hello"), RIGHT, "%pwd", cell, "x = 1")
    assert report.status != "accepted"
    assert said in " ".join(report.feedback)
    assert not re.findall(r"[Ll]ine \d++(?! of cell)", report.model_dump_json())
    assert all(mark.cell in (2, 4) and mark.cell_line for mark in report.marks)


def test_no_sentence_numbers_a_line_by_itself():
    by_itself = re.compile(r"\b[Ll]ines? \{")
    sources = Path(graders.__file__).with_name("explain").rglob("*.py")
    assert [each.name for each in sources if by_itself.search(each.read_text())] == [], "Use `line_name`."


def test_a_name_from_a_broken_cell_leads_to_its_fault(grader):
    report = graded(grader, "two = 2\nprint(two", "def f(x):\n    return two * x + 1")
    assert report.feedback[0].startswith("Line 2 of cell 1, column 6: syntax error")


def test_the_search_names_the_cell_and_keeps_the_rest(grader):
    source = code_in(notebook(*SCRATCH[:4], WRONG))
    fault = grader.ask(Locate(EXERCISE, source, True))
    assert (fault.marks[0].cell, fault.marks[0].cell_line) == (5, 3)
    assert "line 3 of cell 5" in fault.marks[0].message and "line 3 of cell 5" in fault.slip
    assert grader.ask(Grade(EXERCISE, fault.repaired)).status == "accepted"


def test_every_line_keeps_its_number():
    lines = code_in(notebook("\n\na = 1", markdown("b"), "", "%%capture\nc = 1\r\nd = 1")).split("\n")
    places = {line[0]: cell_line(lines, number) for number, line in enumerate(lines, 1) if line.endswith("= 1")}
    assert places == {"a": ("1", 3), "c": ("4", 2), "d": ("4", 3)}


def test_files_as_tools_save_them(tmp_path):
    sheet = {"cells": [{"cell_type": "heading", "source": "A"}, {"cell_type": "code", "input": [RIGHT]}]}
    odd_outputs = code(RIGHT) | {"outputs": [{"data": {"a": [float("nan"), "cut \ud83d", "\U0001f600 \\ud83d"]}}]}
    for text in (
        json.dumps({"metadata": {}, "nbformat": 3, "worksheets": [sheet]}),
        "\ufeff" + notebook(markdown("A"), odd_outputs).replace("\n", "\r\n"),
        notebook(markdown("A"), code(RIGHT, png="A" * 3 * limits.MIB)),
    ):
        for name in ("work.IPYNB", "work.ipynb.txt"):
            (tmp_path / name).write_bytes(text.encode())
            assert read_code(tmp_path / name) == code_in(text) == f"# %% cell 2\n{RIGHT}\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "cannot be read as a notebook"),
        (notebook(RIGHT)[:-20], "cannot be read as a notebook"),
        (notebook(), "no cells"),
        (notebook(RIGHT, nbformat=2), "format 2"),
        (notebook("x <- 1", metadata={"kernelspec": {"language": "R"}}), "is in R"),
        (notebook(*[""] * 2001), "2,000 cells"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_python_notebook_is_refused(text, said):
    with pytest.raises(UnreadableCode, match=said):
        notebook_code(text.encode())


def test_the_limits_are_on_the_code_and_on_the_file():
    with pytest.raises(CodeTooLarge, match="Outputs do not count"):
        code_in(notebook("#" * limits.CODE_BYTES))
    with pytest.raises(CodeTooLarge, match="30 MB"):
        notebook_code(b" " * (limits.NOTEBOOK_BYTES + 1))
