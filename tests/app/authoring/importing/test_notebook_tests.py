"""A notebook's test keeps its meaning, and its answers stay out of the learner's process."""

import pytest

from benchmarks.coursework import cell, notebook
from tests.app.authoring.importing.samples import WRONG, graded

OTHER_WAY = "import numpy as np\ndef centre(x):\n    return np.array([each - sum(x) / len(x) for each in x])\n"
# Each has the answer 41.
ASSERTIONS = [
    "assert list(centre([0, 82])) == [-41, 41]",
    "assert (centre([0, 82]) == np.array([-41, 41])).all()",
    "x = [0, 82]\nexpected = [-41, 41]\nresult = centre(x)\nassert np.allclose(expected, result), f'not {expected}'",
    "from numpy.testing import *\nassert_array_almost_equal(centre([0, 82]), [-41, 41], decimal=3)",
    "from nose.tools import assert_equal\nassert_equal(centre([0, 82]).tolist(), [-41, 41])",
    "import nose.tools as nt\nnt.assert_almost_equal(centre([0, 82])[1], 41, places=3)",
    "import pytest\nassert centre([0, 82])[1] == pytest.approx(41)",
    "out = centre([0, 82])\nassert out.shape == (2,) and abs(out[1] - 41) < 1e-6",
    "gap = abs(centre([0, 82])[1] - 41)\nprint('off by', gap, 'from', 41)\nassert gap < 1e-6",
    "table = [([0, 82], [-41, 41]), ([1], [0])]\nfor x, y in table:\n    assert np.array_equal(centre(x), y)",
    "for case in [{'x': [0, 82], 'y': 41}]:\n    assert centre(case['x'])[1] == case['y']",
    "for k in range(3):\n    y = [-41 * k, 41 * k]\n    assert np.allclose(centre([0, 82 * k]), y)",
    "def same(x, y):\n    assert np.allclose(centre(x), y)\nsame([0, 82], [-41, 41])",
    "def near(a, b):\n    assert abs(a - b) < 1e-6\n    return True\nnear(centre([0, 82])[1], 41)",
    "def reference(x):\n    return x - x.mean() * 41 / 41\n"
    "x = np.random.rand(5)\nassert np.allclose(centre(x), reference(x))",
    "assert 40 < max(centre([0, 82])) <= 41",
    "assert all(a == b for a, b in zip(centre([0, 82]), [-41, 41]))",
    "assert all(centre([0, 82 * k])[1] == 41 * k for k in range(3))",
    "found = []\nfor k in (1, 2):\n    found.append(centre([0, 82 * k])[1])\nassert found == [41, 2 * 41]",
    "out = centre([0, 82])\nassert out is None or out[1] == 41",
    "if centre([0, 82])[1] != 41:\n    raise AssertionError",
    "try:\n    assert centre([0, 82])[1] == 41\nexcept Exception as error:\n    print(error)\n    raise",
    "### AUTOTEST centre([0, 82])[1]; centre([1])[0]",
]


def hidden(code):
    return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


def earned(grader, exercise, code):
    return sum(part.earned for part in grader.grade(exercise, code).parts)


def with_tests(tests, **options):
    book = graded("", **options)
    book["cells"][-1:] = [cell(code, grade=True, grade_id=f"t{at}", points=1) for at, code in enumerate(tests)]
    return book


def test_assertions_become_cases_that_hold_no_answer(run_import, grader):
    imported = run_import(with_tests(map(hidden, ASSERTIONS)), name="sheet.ipynb")
    assert imported.status == 0, imported.said
    assert "cannot be wholly split" not in imported.said
    assert [case.name for case in imported.cases if "41" in case.setup + case.call] == []
    assert imported.spec.rules.packages == []
    assert earned(grader, imported.exercise, OTHER_WAY) == len(ASSERTIONS)
    assert earned(grader, imported.exercise, WRONG) == 0


def test_a_test_cell_is_all_or_nothing(run_import, grader):
    test = "x = np.array([1., 2., 6.])\nassert centre(x).shape == (3,)\nassert np.allclose(centre(x), [-2, -1, 3])"
    imported = run_import(graded(test), name="sheet.ipynb", review=True)
    assert imported.status == 0, imported.said
    scores = [grader.grade(imported.exercise, code).score for code in (OTHER_WAY, "def centre(x):\n    return x")]
    assert scores == [1, 0]


def test_an_example_shows_a_value_only_where_the_test_stated_it(run_import, grader):
    test = "assert centre([0, 2])[1] == 1\nassert 0 < centre([0, 82])[1] < 100\n### HASHED AUTOTEST centre([0, 6])[1]\n"
    exercise = run_import(graded(test + hidden("assert centre([0, 8])[1] == 4")), name="sheet.ipynb").exercise
    spec = exercise.spec
    assert "9.0" in " ".join(grader.grade(exercise, WRONG).feedback)
    assert [each.call for each in spec.cases("examples")] == ["centre([0, 2])[1]", "bool(0 < centre([0, 82])[1] < 100)"]


def test_what_cannot_be_split_runs_whole_and_is_reported(run_import, grader):
    answer = "class Box:\n    def __init__(self, k):\n        self.k = k\n"
    answer += "    def __eq__(self, k):\n        return self.k == k"
    imported = run_import(
        with_tests([hidden("assert Box(41) == 41\nassert Box(2).k * 7 == 14")], answer=answer), name="a.ipynb"
    )
    assert "cannot be wholly split into values and a check" in imported.said
    assert "14" not in imported.cases[0].setup
    assert [earned(grader, imported.exercise, code) for code in (answer, answer.replace("==", "!="))] == [1, 0]


def test_demanded_exceptions_are_graded(run_import, grader):
    tests = [
        "try:\n    centre(None)\nexcept TypeError:\n    pass\nelse:\n    raise AssertionError",
        "import pytest\nwith pytest.raises(TypeError):\n    centre(None)",
        "from nose.tools import *\nassert_raises(TypeError, centre, None)",
    ]
    exercise = run_import(with_tests(tests), name="sheet.ipynb").exercise
    assert [earned(grader, exercise, code) for code in (OTHER_WAY, "def centre(x):\n    return x")] == [3, 0]


@pytest.mark.parametrize(
    ("answer", "tests", "wrong", "left"),
    [
        (
            "class Tally:\n    total = 0\n    def add(self, k):\n        self.total += k\n        return self.total",
            ["t = Tally()\nassert t.add(2) == 2", "assert t.add(3) == 5"],
            "class Tally:\n    def add(self, k):\n        return k",
            1,
        ),
        (
            "def order(x):\n    x.sort()",
            ["x = [2, 1]\nbefore = list(x)\norder(x)\nassert x == [1, 2] != before"],
            "def order(x):\n    return sorted(x)",
            0,
        ),
        (
            "def one():\n    return 1\ndef two():\n    return one() + 1",
            [
                "kept = one\ndel one\ntry:\n    two()\nexcept NameError:\n    pass\n"
                "else:\n    raise AssertionError\nfinally:\n    one = kept"
            ],
            "def one():\n    return 1\ndef two():\n    return 2",
            0,
        ),
        (
            "def double(x):\n    return 2 * x",
            ["rows = [(0, 0)]\nrows.append((1, 2))\nfor x, y in rows:\n    assert double(x) == y"],
            "def double(x):\n    return x",
            0,
        ),
        (
            "import numpy as np\ndef total(x):\n    return sum(x)\ndef mean(x):\n    return np.sum(x) / len(x)",
            ["y = np.sum([1, 2])\nnp.sum = None\nassert total([1, 2]) == y", "assert mean([1, 3]) == 2"],
            "import numpy as np\ndef total(x):\n    return np.sum(x)\ndef mean(x):\n    return np.sum(x) / len(x)",
            1,
        ),
        ("def pi():\n    return 3.2", ["assert abs(pi() - 3.14) < 0.1"], "def pi():\n    return 3.28", 0),
    ],
    ids=[
        "state between cells",
        "a changed argument",
        "a deleted function",
        "a table that grows",
        "a patched library",
        "a wide tolerance",
    ],
)
def test_a_test_means_what_it_did_in_the_notebook(run_import, grader, answer, tests, wrong, left):
    imported = run_import(with_tests(tests, answer=answer), name="a.ipynb")
    assert imported.status == 0, imported.said
    assert [earned(grader, imported.exercise, code) for code in (answer, wrong)] == [len(tests), left]


def test_a_submission_cannot_pass_by_reporting_nothing(run_import, grader):
    test = hidden("a = centre([0, 82])\nassert a[0] == -41\nassert a[1] == 41\ncentre([1])")
    exercise = run_import(graded(test), name="sheet.ipynb").exercise
    silent = "import sys\ndef centre(x):\n    sys._getframe(1).f_globals['_seen'].clear()\n    return x"
    assert earned(grader, exercise, silent) == 0


def test_a_test_that_cannot_run_keeps_its_points_for_staff_to_mark(run_import):
    tests = ["assert centre([5])[0] == 0", "assert centre([0, 2])[1] == 3", "assert no_such_plotting.ok(centre([1]))"]
    imported = run_import(with_tests(tests), name="sheet.ipynb")
    assert imported.status == 1
    assert [(part.kind, part.points) for part in imported.spec.parts] == [("code", 1), ("written", 2)]
    assert "it needs `no_such_plotting`, which is not installed" in imported.said
    assert "0 of 1 questions came across whole. They all come to 3 points." in imported.said


def test_a_notebook_with_no_test_that_runs_is_not_written(run_import):
    book = notebook(
        cell("import absent"), cell("x = absent.f()", solution=True), cell("assert x", grade=True, points=1)
    )
    imported = run_import(book, name="sheet.ipynb")
    assert (imported.status, imported.exercises) == (1, {})
    assert "it needs `absent`" in imported.said
