"""Pillow with all its formats, and matplotlib with no screen and only its own fonts."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from graders.runner import figures

ENVIRONMENT = {"MPLBACKEND": "Agg", "MPL_IGNORE_SYSTEM_FONTS": "1"}


def fit_pillow() -> None:
    import_module("PIL.Image").init()


@contextmanager
def own_settings() -> Iterator[None]:
    """Import matplotlib within this. It then reads no user's settings, and leaves no cache behind."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["MPLCONFIGDIR"] = folder
        yield


def fit_matplotlib() -> None:
    fonts: Any = import_module("matplotlib.font_manager")
    own_folder = import_module("matplotlib").get_data_path()
    fonts.fontManager.ttflist = [font for font in fonts.fontManager.ttflist if font.fname.startswith(own_folder)]
    qhull: Any = import_module("matplotlib._qhull")
    triangulate = qhull.delaunay
    qhull.delaunay = lambda x, y, _verbose: triangulate(x, y, 1)  # To be quiet, it would open /dev/null for writing.
    pyplot: Any = import_module("matplotlib.pyplot")
    figure, axes = pyplot.subplots()
    axes.plot([0, 1], label="line")
    axes.scatter([0], [1])
    axes.imshow([[0, 1]])
    axes.legend()
    figure.savefig(io.BytesIO(), format="png")
    pyplot.close("all")
    # A loaded font holds a descriptor, which no fork inherits.
    fonts._get_font.cache_clear()
    figures.install()
