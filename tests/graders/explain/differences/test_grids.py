import pytest

from tests.support import make_exercise


@pytest.fixture
def grids(grader):
    def of_example(right, given, **fields):
        program = "import numpy as np\ndef f():\n    return {}\n".format
        exercise = make_exercise(program(right), ["f()"], examples=[{"call": "f()"}], **fields)
        return grader.grade(exercise, program(given), examples_only=True).cases[0].grids

    return of_example


def test_a_vector_is_one_column(grids):
    [grid] = grids("np.array([1.5, 2, 3])", "[1.5, np.nan, 3]")
    assert (grid.rows, grid.columns, grid.differs) == ([0, 1, 2], [], [[False], [True], [False]])
    assert (grid.expected, grid.actual) == ([["1.5"], ["2"], ["3"]], [["1.5"], ["nan"], ["3"]])


def test_a_large_matrix_is_a_window_on_the_first_difference(grids):
    [grid] = grids("np.zeros((40, 30))", "np.isin(np.arange(1200), [20 * 30 + 29, 1199]).reshape(40, 30) * 1.0")
    assert (len(grid.rows), len(grid.columns), grid.differing, grid.size) == (8, 6, 2, 1200)
    assert grid.differs[grid.rows.index(20)][grid.columns.index(29)]


def test_more_axes_are_cut_to_the_last_two(grids):
    [grid] = grids("np.zeros((2, 2, 2))", "(np.arange(8) == 6).reshape(2, 2, 2) * 1.0")
    assert (grid.part, grid.differs) == ("[1]", [[False, False], [True, False]])


@pytest.mark.parametrize(
    ("form", "part"), [("(np.eye(2), np.array({}), 1.0)", "[1]"), ("dict(a=np.eye(2), b=np.array({}))", "['b']")]
)
def test_only_the_wrong_part_of_a_record_is_shown(grids, form, part):
    assert [grid.part for grid in grids(form.format([1, 2, 3]), form.format([1, 2, 4]))] == [part]


def test_cells_within_the_tolerance_are_not_marked(grids):
    [grid] = grids("np.array([1.0, 2.0])", "[1.001, 3.0]", compare={"atol": 0.01})
    assert grid.differs == [[False], [True]]


@pytest.mark.parametrize(("right", "given"), [("[1, 2]", "[1, 2]"), ("[1, 2]", "[1, 2, 3]"), ("1.0", "2.0")])
def test_no_grid_where_no_cells_can_be_compared(grids, right, given):
    assert grids(right, given) == []


def test_no_grid_where_the_order_does_not_matter(grids):
    assert grids("[1, 2]", "[3, 1]", compare={"up_to": "order"}) == []
