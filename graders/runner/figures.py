"""Stands in for the screen and the disk that matplotlib would draw to.

Nothing is drawn unless figures are asked for. Then each is turned into pixels when the program shows or saves it, or
else when its step ends.
"""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from graders import limits
from graders.values.plain import Array

_DOTS_PER_INCH = 100
_MOST_TRACKED = 100


class _Easel:
    """The figures of the code that is running."""

    def __init__(self) -> None:
        self.is_watching = self.is_drawing = False
        self.figures: list[Any] = []
        # None stands for a figure that could not be drawn.
        self.pictures: list[Array | None] = []

    def draw(self, figure: Any) -> None:
        """Keeps a picture of the figure, unless it is empty or has not changed since its last."""
        if not (self.is_drawing and figure.stale and _has_content(figure)):
            return
        if len(self.pictures) <= limits.FIGURES:  # One more than is shown tells that there were more.
            pixels = _pixels(figure)
            self.pictures += [] if any(np.array_equal(pixels, each) for each in self.pictures) else [pixels]  # type: ignore[arg-type]
        figure.stale = False

    def draw_all(self) -> None:
        for figure in self.figures:
            self.draw(figure)


_easel = _Easel()


def install() -> None:
    """Makes showing and saving harmless. It is called once, in a fork server that has loaded pyplot."""
    pyplot = sys.modules["matplotlib.pyplot"]
    figure_class = pyplot.Figure
    start, save = figure_class.__init__, figure_class.savefig

    def start_figure(figure: Any, *arguments: Any, **keywords: Any) -> None:
        start(figure, *arguments, **keywords)
        if _easel.is_watching and len(_easel.figures) < _MOST_TRACKED:
            _easel.figures.append(figure)

    def save_figure(figure: Any, fname: Any, *arguments: Any, **keywords: Any) -> None:
        if not isinstance(fname, str | os.PathLike):  # The program may go on to read its own buffer.
            save(figure, fname, *arguments, **keywords)
            figure.stale = True
        _easel.draw(figure)

    def show(*_arguments: Any, **_keywords: Any) -> None:
        # While grading they stay open, since a case may go on to look at them.
        if _easel.is_drawing:
            _easel.draw_all()
            pyplot.close("all")

    figure_class.__init__, figure_class.savefig = start_figure, save_figure
    figure_class.show = lambda figure, *_, **__: _easel.draw(figure)
    vars(pyplot).update(show=show, pause=lambda *_, **__: None)
    sys.modules["matplotlib.backend_bases"].FigureCanvasBase.draw_idle = lambda *_, **__: None


def start_drawing() -> None:
    _easel.is_watching = _easel.is_drawing = True


@contextmanager
def unseen() -> Iterator[None]:
    """Leaves out the figures that are made meanwhile, unless something draws on them later."""
    _easel.is_drawing, _easel.figures = False, []
    try:
        yield
    finally:
        _easel.is_drawing = True
        for figure in _easel.figures:
            figure.stale = False


def close_all() -> None:
    """Closes pyplot's figures, so that a case does not draw over those of a demo or of an earlier case."""
    if (pyplot := sys.modules.get("matplotlib.pyplot")) and pyplot.get_fignums():
        pyplot.close("all")


def take() -> list[Array | None]:
    """The pictures of all that has been drawn since they were last taken."""
    _easel.draw_all()
    pictures, _easel.pictures = _easel.pictures, []
    return pictures


def _has_content(figure: Any) -> bool:
    return bool(
        figure.texts or figure.images or any(axes.has_data() or axes.texts or axes.tables for axes in figure.axes)
    )


def _pixels(figure: Any) -> Array | None:
    """The figure as rows of red, green and blue, on white."""
    canvas, dots = figure.canvas, figure.dpi
    try:
        with warnings.catch_warnings(action="ignore"):
            figure.dpi = min(_DOTS_PER_INCH, limits.FIGURE_SIDE / max(figure.get_size_inches()))
            if figure.get_layout_engine() is None:
                figure.tight_layout()  # As in a notebook, long labels are not cut off.
            drawn = sys.modules["matplotlib.backends.backend_agg"].FigureCanvasAgg(figure)
            drawn.draw()
        pixels = np.asarray(drawn.buffer_rgba())
        opacity = pixels[..., 3:].astype(np.uint16)
        return np.asarray((pixels[..., :3] * opacity // 255 + 255 - opacity).astype(np.uint8))
    except Exception:  # Such as a formula in a label that does not parse.
        return None
    finally:
        figure.dpi = dots
        figure.set_canvas(canvas)
