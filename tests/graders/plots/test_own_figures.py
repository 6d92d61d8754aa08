"""A learner's own matplotlib figures."""

import base64
import io

import numpy as np
import pytest
from PIL import Image

from graders import DrawFigures, RunExamples, TryCall, limits
from graders.plots.own_figures import with_own_figures
from graders.prepare.launcher import Launcher
from graders.sandbox.errors import TooSlow
from graders.values.pictures import WithFigures
from tests.support import make_exercise

START = "import matplotlib.pyplot as plt\n"
DRAWS = START + "def f(y):\n    plt.plot(y, 'r', lw=9)\n    plt.savefig('line.svg')\n    plt.show()\n"
COUNT = "f({}) or [len(each.get_ydata()) for each in plt.gca().lines]"
LINES = make_exercise(
    DRAWS,
    [{"setup": START, "call": COUNT.format([5, 1, 4, 2])}],
    examples=[{"setup": START, "call": COUNT.format([1, 3])}],
    rules={"packages": ["matplotlib"]},
)


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(picture.png)), formats=["PNG"]))


def test_run_shows_what_the_top_level_and_the_examples_draw(grader):
    report = grader.ask(RunExamples(LINES, DRAWS + "plt.bar([1], [2])\n"))
    assert report.status == "accepted"
    assert [each.drawn_by for each in report.figures] == ["Your code", "Example 1"]
    assert [(pixels(each) == (255, 0, 0)).all(axis=2).any() for each in report.figures] == [False, True]
    assert pixels(report.figures[0]).shape == (report.figures[0].height, report.figures[0].width, 3)


def test_drawing_that_outlasts_a_quick_turn_is_asked_for_again(grader):
    slowly = "plt.plot([1])\nplt.Figure.draw = lambda *_: sum(range(10**8))\n"
    with pytest.raises(TooSlow):
        with_own_figures(WithFigures(), Launcher(grader.sandbox, LINES, "quick"), START + slowly)


def test_submitting_draws_nothing_and_a_demo_does_not_spoil_a_case(grader):
    never = "import matplotlib.figure\nmatplotlib.figure.Figure.draw = lambda *_: exit(1)\nplt.ion()\nf([1, 2, 3])\n"
    report = grader.grade(LINES, DRAWS + never)
    assert (report.status, report.figures) == ("accepted", [])


@pytest.mark.parametrize(
    ("call", "count", "note"),
    [
        ("f([1, 2]); f([2, 1])", 2, None),
        ("plt.plot([1]); plt.savefig('a.png'); plt.clf()", 1, None),
        ("plt.Figure().subplots().hist([1]); plt.figure(); 1 / 0", 1, None),
        ("plt.plot([1]); plt.title('$\\\\nothing$')", 0, "A figure could not be drawn."),
        ("[plt.figure(figsize=(1, 1)).text(0, 0, k) for k in range(30)]", limits.FIGURES, "Only the first 8"),
        (
            "import sys; sys.modules['graders.runner.figures'].take = lambda: [b'<svg/>', np.ones((9, 9, 3))]",
            0,
            "not be",
        ),
    ],
)
def test_an_own_call_shows_its_figures(grader, call, count, note):
    report = grader.ask(TryCall(LINES, DRAWS, call))
    assert len(report.figures) == count
    assert note in report.figures_note if note else report.figures_note is None


def test_a_script_that_only_draws_is_seen_and_a_huge_figure_is_scaled_down(grader):
    [picture] = grader.ask(DrawFigures(LINES, START + "plt.figure(figsize=(80, 20), dpi=900)\nplt.plot([1])")).figures
    assert (picture.width, picture.height) == (limits.FIGURE_SIDE, limits.FIGURE_SIDE // 4)
