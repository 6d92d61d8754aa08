"""The figures that a learner's code draws with matplotlib.

They are drawn in a process of their own, which is sent nothing hidden and has no part in a verdict. Only pixels come
out of it, and the image files are made here.
"""

import base64
import io
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

import numpy as np

from graders import limits
from graders.explain.own_calls import own_inputs
from graders.prepare.cases import example_cases
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Draw, Inputs, Outcome
from graders.sandbox.errors import SandboxError
from graders.values import codec
from graders.values.pictures import Picture, WithFigures
from graders.values.plain import Array

_Report = TypeVar("_Report", bound=WithFigures)
_TOP_LEVEL = "Your code"
# On top of the exercise's own limits, which do not count drawing.
_DRAWING_SECONDS, _DRAWING_MEMORY_MB = 5, 128


def own_figures(launcher: Launcher, source: str, call: str | None = None) -> WithFigures:
    """What the code draws at its top level and on the examples. With a call, what that draws, if it draws anything."""
    spec = launcher.exercise.spec
    if "matplotlib" not in launcher.exercise.packages:
        return WithFigures()
    cases = (
        [(case.name, case.inputs) for case in example_cases(spec)]
        if call is None
        else [("Your call", own_inputs(call))]
    )
    launcher = launcher.with_limits(
        seconds=launcher.seconds + _DRAWING_SECONDS, memory_mb=spec.limits.memory_mb + _DRAWING_MEMORY_MB
    )
    drawn = list(islice(_drawn(launcher, source, cases), 2 * (limits.FIGURES + 1)))
    by_call = [each for each in drawn if call is not None and each[0] != _TOP_LEVEL]
    return _as_files(by_call or drawn)


def with_own_figures(report: _Report, launcher: Launcher, source: str, call: str | None = None) -> _Report:
    """The report with the code's figures. It is still worth having if they cannot be drawn.

    TooSlow is let through, so that the queue asks again with more time: few figures are drawn within a quick turn.
    """
    try:
        return report.model_copy(update=dict(own_figures(launcher, source, call)))
    except SandboxError:
        return report.model_copy(update={"figures_note": "Your figures could not be drawn just now."})


def _drawn(launcher: Launcher, source: str, cases: list[tuple[str, Inputs]]) -> Iterator[tuple[str, Array | None]]:
    load = launcher.load(source)
    load.draws = True
    with launcher.begin(load, []) as started:
        for name, inputs in [(_TOP_LEVEL, None), *cases]:
            for outcome in started.process.run([Draw(inputs)], launcher.seconds):
                yield from ((name, pixels) for pixels in _pictures(outcome))


def _pictures(outcome: Outcome) -> list[Array | None]:
    """The program can forge its answer, so anything but pixels of an allowed size counts as not drawn."""
    if outcome.failure:
        return [None]
    sent = codec.decode_or_refuse(outcome.value)
    return (
        [each if _is_picture(each) else None for each in sent[: limits.FIGURES + 1]] if type(sent) is list else [None]
    )


def _is_picture(pixels: object) -> bool:
    is_rgb = type(pixels) is np.ndarray and pixels.dtype == np.uint8 and pixels.shape[2:] == (3,)
    return is_rgb and all(0 < side <= limits.FIGURE_SIDE for side in np.shape(pixels)[:2])  # type: ignore[call-overload]


def _as_files(drawn: list[tuple[str, Array | None]]) -> WithFigures:
    pictures: list[Picture] = []
    notes = []
    for name, pixels in drawn:
        if pixels is None or (png := _png(pixels)) in (each.png for each in pictures):
            continue
        if len(pictures) == limits.FIGURES or sum(len(each.png) for each in pictures) > limits.FIGURE_BYTES:
            notes.append(f"Only the first {f'{len(pictures)} figures are' if pictures[1:] else 'figure is'} shown.")
            break
        pictures.append(Picture(drawn_by=name, width=pixels.shape[1], height=pixels.shape[0], png=png))
    if any(pixels is None for _, pixels in drawn):
        notes.append("A figure could not be drawn. It may take too long, or have a `$formula$` that does not parse.")
    return WithFigures(figures=pictures, figures_note=" ".join(notes) or None)


def _png(pixels: Array) -> str:
    from PIL import Image  # It comes with matplotlib, and is needed only here.

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()
