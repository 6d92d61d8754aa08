"""A homework for nbgrader and one for Otter, with the kinds of test that courses write."""


def cell(source, kind="code", shows=None, **marks):
    made = {"cell_type": kind, "source": source, "metadata": {}}
    if marks:
        made["metadata"]["nbgrader"] = {"schema_version": 3, "grade": False, "solution": False, "locked": False} | marks
    if kind == "code":
        result = {"output_type": "execute_result", "execution_count": 1, "metadata": {}, "data": {"text/plain": shows}}
        made |= {"execution_count": None, "outputs": [result] if shows else []}
    return made


def notebook(*cells, **metadata):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": kernel | metadata, "cells": list(cells)}


def otter_question(answer, *tests, config="name: q1", prompt="Answer this."):
    solution = [cell("# BEGIN SOLUTION", "raw"), cell(answer), cell("# END SOLUTION", "raw")]
    tested = [cell("# BEGIN TESTS", "raw"), *tests, cell("# END TESTS", "raw")] if tests else []
    opening = [cell(f"# BEGIN QUESTION\n{config}", "raw"), cell(prompt, "markdown")]
    return [*opening, *solution, *tested, cell("# END QUESTION", "raw")]


def _answer(name, given, solution, indent=""):
    region = "\n".join(f"{indent}{line}" for line in ("### BEGIN SOLUTION", *solution.split("\n"), "### END SOLUTION"))
    return cell(f"{given}\n{region}".lstrip(), solution=True, grade_id=name)


def _test(name, points, visible, hidden=""):
    source = visible + f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS" * bool(hidden)
    return cell(source.lstrip(), grade=True, locked=True, grade_id=name, points=points)


def _configured(code, shows="True", **config):
    lines = "".join(f"{key}: {value}\n" for key, value in config.items())
    return cell(f'""" # BEGIN TEST CONFIG\n{lines}""" # END TEST CONFIG\n{code}', shows=shows)


FILES = {"heights.csv": "150\n160\n185\n", "units.py": "def metres(centimetres):\n    return centimetres / 100\n"}
_OPENING = cell("import numpy as np\nfrom units import metres\nheights = np.loadtxt('heights.csv')")

NBGRADER = notebook(
    cell("# Heights", "markdown"),
    _OPENING,
    _answer("centre", "def centre(x):", "return x - x.mean()", "    "),
    _test("shape", 1, "assert centre(heights).shape == (3,)"),
    _test(
        "values",
        10,
        "x = np.array([1.0, 2.0, 6.0])\nassert centre(x).ndim == 1\nassert np.allclose(centre(x), [-2, -1, 3])",
        "for k in range(1, 4):\n    wanted = [-k * 417, k * 417]\n"
        "    np.testing.assert_allclose(centre(np.array([0.0, 834 * k])), wanted)",
    ),
    _answer("spread", "", "value = metres(np.abs(centre(heights)).max())"),
    _test("largest", 2, "assert 0 < value < 1", "assert abs(value - 0.2) < 1e-9"),
    _answer("range", "", "value = heights.max() - heights.min()"),
    _test("difference", 3, "", "assert value == 35"),
    _answer("pair", "def ends(x):", "if not x:\n    raise ValueError\nreturn [min(x), max(x)]", "    "),
    _test("listed", 2, "assert ends([3, 1, 2]) == [1, 3]"),
    _test("empty", 1, "try:\n    ends([])\nexcept ValueError:\n    pass\nelse:\n    raise AssertionError"),
    _test(
        "credit",
        4,
        "score = 0\nif ends([5, 9])[0] == 5:\n    score += 1\nif ends([5, 9])[1] == 9:\n    score += 3\nscore",
    ),
    cell("Why centre the data?", "markdown"),
    cell("It takes out the offset.", "markdown", grade=True, solution=True, grade_id="why", points=5),
)

OTTER = notebook(
    cell("# ASSIGNMENT CONFIG\nfiles: [heights.csv, units.py]\nexport_cell: false\ngenerate: {seed: 7}", "raw"),
    _OPENING,
    *otter_question(
        "def centre(x):\n    mean = x.mean()  # SOLUTION\n    return x - mean  # SOLUTION",
        cell("centre(heights).shape", shows="(3,)"),
        cell("# q1 hidden test\ncentre(np.array([0.0, 834.0]))", shows="array([-417.,  417.])"),
        _configured("np.allclose(centre(heights), [-15, -5, 20])", hidden=True, points=4),
        config="name: q1\npoints: 10",
    ),
    *otter_question(
        "value = float(metres(np.abs(centre(heights)).max()))  # SOLUTION",
        _configured("0 < value < 1", points=0),
        cell("# HIDDEN\nround(value, 3)", shows="0.2"),
        config="name: q2",
    ),
    *otter_question(
        "value = int(heights.max() - heights.min())  # SOLUTION\ncount = len(heights)  # SOLUTION",
        cell("count", shows="3"),
        cell("# HIDDEN\nvalue == 35", shows="True"),
        config="name: q3\npoints: 3\nall_or_nothing: true",
    ),
    *otter_question(
        "draws = np.random.randint(0, 100, 2).tolist()  # SOLUTION",
        cell("len(draws)", shows="2"),
        cell("# HIDDEN\ndraws", shows="[47, 68]"),
        config="name: q4\npoints: [1, 2]",
    ),
    *otter_question("heights.std()  # SOLUTION", config="name: q5\nmanual: true\npoints: 5"),
)

# Each attempt is the solution with these replacements. Some are other right answers.
ATTEMPTS = {
    "unchanged input": {"x - x.mean()": "x", "x - mean": "x"},
    "median": {"x.mean()": "np.median(x)"},
    "a list for an array": {"x - x.mean()": "list(x - x.mean())", "x - mean": "list(x - mean)"},
    "a tuple for a list": {"[min(x), max(x)]": "(min(x), max(x))", ".tolist()": ""},
    "one end wrong": {"max(x)]": "x[0]]", "len(heights)": "3.0"},
    "no error": {"raise ValueError": "return []", "0, 100": "0, 50"},
    "typed in": {"metres(np.abs(centre(heights)).max())": "0.2", "heights.max() - heights.min()": "35"},
}
