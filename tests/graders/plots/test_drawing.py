import pytest

from graders.plots import drawing
from graders.plots.drawing import reference_figures
from graders.spec.errors import ExerciseError
from tests.support import make_exercise

SOLUTION = "import numpy as np\ndef f(x):\n    return 2 * np.asarray(x)\n"
CURVE = {"curves": [{"x": "[1, 2]", "y": "f([1, 2])  # a comment"}]}


@pytest.fixture
def prepare(grader):
    def prepared(*declared):
        titled = [{"title": "A plot", **plot} for plot in declared]
        return grader.prepare(make_exercise(SOLUTION, ["f([1])"], plots=titled))

    return prepared


def returning(value):
    return f"import numpy as np\ndef f(x):\n    return {value}\n"


def test_a_curve_comes_from_each_program(prepare):
    prepared = prepare(CURVE)
    assert reference_figures(prepared)[0].curves[0].y == [2, 4]
    assert drawing.draw(prepared.launcher, returning("x"))[0].curves[0].y == [1, 2]


def test_both_programs_get_the_same_random_inputs(prepare):
    prepared = prepare({"setup": "x = rng.normal(size=5)", "curves": [{"x": "x", "y": "f(x)"}]})
    assert drawing.draw(prepared.launcher, SOLUTION) == list(reference_figures(prepared))


@pytest.mark.parametrize("ringed", ["[0, 2]", "np.array([True, False, True])"])
def test_points_and_a_boundary(prepare, ringed):
    points = {"x": "[0, 1, 2]", "y": "[3, 4, 5]", "labels": "[1, -1, 1]", "ringed": ringed}
    [figure] = reference_figures(prepare({"points": [points], "boundaries": [{"w": "f([1, 2])", "b": "f(3)"}]}))
    assert (figure.points[0].labels, figure.points[0].ringed) == ([1, -1, 1], [0, 2])
    assert (figure.boundaries[0].w, figure.boundaries[0].b) == ([2, 4], 6)


def test_a_heat_map(prepare):
    [figure] = reference_figures(prepare({"heat_map": {"values": "f([[1, 2, 3], [4, 5, 6]])", "y": "[0, 1]"}}))
    assert figure.heat_map.model_dump() == {"values": [[2, 4, 6], [8, 10, 12]], "x": None, "y": [0, 1]}


def test_what_is_not_finite_is_a_gap(prepare):
    assert drawing.draw(prepare(CURVE).launcher, returning("[np.nan, -np.inf]"))[0].curves[0].y == [None, None]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (returning("None"), "a row of numbers"),
        (returning("['a', 'b']"), "a row of numbers"),
        (returning("[1j, 2j]"), "a row of numbers"),
        (returning("[[1], [2, 3]]"), "a row of numbers"),
        (returning("[10 ** 400, 1]"), "a row of numbers"),
        (returning("[1, 2, 3]"), "needs 2 numbers"),
        (returning("np.zeros(5000)"), "limit"),
        (returning("1 / 0"), "ZeroDivisionError"),
        ("def f(:", ""),
        ("import os\ndef f(x):\n    os._exit(0)\n", ""),
    ],
)
def test_what_cannot_be_drawn_gives_a_reason_for_every_plot(prepare, source, reason):
    drawn = drawing.draw(prepare(CURVE, CURVE).launcher, source)
    assert [type(each) for each in drawn] == [str, str]
    assert reason in drawn[0]


@pytest.mark.parametrize("y", ["f([1])", "1 / 0"])
def test_a_plot_that_the_solution_cannot_draw_is_the_authors_error(prepare, y):
    with pytest.raises(ExerciseError, match="cannot be drawn"):
        reference_figures(prepare({"curves": [{"x": "[1, 2]", "y": y}]}))
