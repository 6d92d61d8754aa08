import pytest

from tests.app.authoring.importing.samples import ALTERNATIVE, WRONG, cell, graded, notebook, otter_question

OTTER_ANSWER = "def centre(x):\n    mean = np.mean(x)  # SOLUTION\n    return x - mean  # SOLUTION"


@pytest.mark.parametrize(
    "test",
    [
        "assert list(centre([0, 82])) == [-41, 41]",
        "assert (centre([0, 82]) == np.array([-41, 41])).all()",
        "x = [0, 82]\nwanted = [-41, 41]\nassert np.allclose(wanted, centre(x)), 'wrong'",
        "from numpy.testing import *\nassert_array_almost_equal(centre([0, 82]), [-41, 41], decimal=3)",
        "from nose.tools import assert_equal\nassert_equal(centre([0, 82]).tolist(), [-41, 41])",
        "import pytest\nassert centre([0, 82])[1] == pytest.approx(41)",
        "out = centre([0, 82])\nassert out.shape == (2,) and abs(out[1] - 41) < 1e-6",
        "table = [([0, 82], [-41, 41]), ([1], [0])]\nfor x, y in table:\n    assert np.array_equal(centre(x), y)",
        "for k in range(3):\n    y = [-k - 41 + 41, k]\n    assert np.allclose(centre([0, 2 * k]), y)",
        "def same(x, y):\n    assert np.allclose(centre(x), y)\nsame([0, 82], [-41, 41])",
        "tolerance = 1e-4\nassert np.allclose(centre([0, 82]), [-41, 41], atol=tolerance)",
        "assert 40 < max(centre([0, 82])) <= 41",
        "assert all(a == b for a, b in zip(centre([0, 82]), [-41, 41]))",
        "if centre([0, 82])[1] != 41:\n    raise AssertionError",
        "### AUTOTEST centre([0, 82]); centre([1])",
    ],
)
def test_assertions_become_cases_that_hold_no_answer(run_import, grader, test):
    imported = run_import(graded(test), name="sheet.ipynb")
    assert imported.status == 0, imported.said
    assert all("41" not in case.setup + case.call for case in imported.cases)
    assert imported.spec.rules.packages == []
    assert grader.grade(imported.exercise, ALTERNATIVE).status == "accepted"
    assert grader.grade(imported.exercise, WRONG).status == "wrong_answer"


def test_nbgrader_points_hidden_tests_and_tolerances_carry_over(run_import):
    test = (
        "assert np.allclose(centre([0, 2]), [-1, 1], atol=0.01)\n"
        "### BEGIN HIDDEN TESTS\nassert centre([3])[0] == 0\n### END HIDDEN TESTS"
    )
    spec = run_import(graded(test), name="sheet.ipynb").spec
    assert [(each.call, each.weight, each.compare.atol) for each in spec.examples] == [("centre([0, 2])", 1.5, 0.01)]
    assert [(each.call, each.weight) for each in spec.tests] == [("centre([3])[0]", 1.5)]
    assert spec.starter == "import numpy as np\n\n\ndef centre(x):\n    ...\n"


@pytest.mark.parametrize(
    "test",
    [
        "try:\n    centre(None)\nexcept TypeError:\n    pass\nelse:\n    raise AssertionError",
        "import pytest\nwith pytest.raises(TypeError):\n    centre(None)",
        "assert_raises(TypeError, centre, None)",
    ],
)
def test_a_demanded_exception_is_graded(run_import, grader, test):
    imported = run_import(graded(test), name="sheet.ipynb")
    assert grader.grade(imported.exercise, ALTERNATIVE).status == "accepted"
    assert grader.grade(imported.exercise, "def centre(x):\n    return x").status == "wrong_answer"


def test_state_carries_from_one_assertion_to_the_next(run_import, grader):
    answer = "class Tally:\n    total = 0\n    def add(self, k):\n        self.total += k\n        return self.total"
    imported = run_import(graded("t = Tally()\nassert t.add(2) == 2\nassert t.add(3) == 5", answer), name="a.ipynb")
    assert imported.status == 0, imported.said
    forgetful = "class Tally:\n    def add(self, k):\n        return k"
    assert grader.grade(imported.exercise, forgetful).status == "wrong_answer"


def test_helper_cells_go_where_they_are_needed(run_import):
    book = notebook(
        cell("from scipy.special import expit\nimport no_such_plotting\nSCALE = 2\ndata = [0.0]\ndata.append(1.0)"),
        cell(
            "def squash(x):\n    ### BEGIN SOLUTION\n    return SCALE * expit(x)\n    ### END SOLUTION", solution=True
        ),
        cell("assert squash(data)[0] == 1", grade=True, points=1),
    )
    spec = run_import(book, name="sheet.ipynb").spec
    assert spec.rules.packages == ["scipy"]
    assert spec.starter.startswith("from scipy.special import expit\nSCALE = 2\n")
    assert spec.tests[0].setup == "data = [0.0]\ndata.append(1.0)\n"


def test_what_nbgrader_cannot_carry_over_is_named(run_import):
    book = graded("assert centre([5])[0] == 0\nassert centre([0, 2])[1] == 3")
    book["cells"] += [
        cell("Because.", "markdown", grade=True, solution=True, grade_id="essay"),
        cell("answer = 4", solution=True, grade_id="number"),
        cell("assert answer == 4", grade=True),
    ]
    imported = run_import(book, name="sheet.ipynb")
    assert (imported.status, list(imported.exercises)) == (1, ["sheet-centre"])
    assert "the source expects `3`, but the solution gives `1.0`" in imported.said
    assert "cell 5 (essay): it is marked by hand" in imported.said
    assert "defines no function or class" in imported.said


def test_otter_tests_in_each_style(run_import, grader):
    configured = '""" # BEGIN TEST CONFIG\nhidden: true\npoints: 4\n""" # END TEST CONFIG\n'
    book = notebook(
        cell("import numpy as np\nimport otter\ngrader = otter.Notebook()"),
        *otter_question(
            OTTER_ANSWER,
            cell("centre([0, 2])", shows="array([-1.,  1.])"),
            cell("# HIDDEN\nnp.allclose(centre([0, 82]), [-41, 41])", shows="True"),
            cell(f"{configured}def test_one(centre):\n    assert centre([3])[0] == 0\n\ntest_one(centre)  # IGNORE"),
            config="name: q1\npoints: 10",
        ),
        *otter_question("plot()", config="name: q2\nmanual: true"),
    )
    imported = run_import(book, name="lab.ipynb")
    assert "left out: q2: it is marked by hand" in imported.said
    spec = imported.spec
    assert spec.starter.endswith("def centre(x):\n    mean = ...\n    ...\n")
    assert [(each.call, each.weight) for each in spec.examples] == [("centre([0, 2])", 3)]
    assert [(each.call, each.weight) for each in spec.tests] == [("centre([0, 82])", 3), ("centre([3])[0]", 4)]
    assert grader.grade(imported.exercise, ALTERNATIVE).status == "accepted"


def test_otter_with_cleared_outputs_takes_values_from_the_solution(run_import):
    imported = run_import(notebook(*otter_question(OTTER_ANSWER, cell("centre([0, 2])"))), name="lab.ipynb")
    assert [each.call for each in imported.cases] == ["centre([0, 2])"]


def test_a_wide_tolerance_stays_centred_on_the_asserted_value(run_import, grader):
    estimate = "def pi():\n    return {}".format
    imported = run_import(graded("assert abs(pi() - 3.14) < 0.1", estimate(3.2)), name="sheet.ipynb")
    assert [(case.setup, case.call) for case in imported.cases] == [("", "pi()")]
    assert grader.grade(imported.exercise, estimate(3.05)).status == "accepted"
    assert grader.grade(imported.exercise, estimate(3.28)).status == "wrong_answer"
