"""Draws an exercise's plots from a program. Their inputs are the author's, and public."""

from dataclasses import replace
from itertools import zip_longest

from graders import limits
from graders.explain.errors.failures import explain_failure
from graders.plots import figures
from graders.plots.figures import Figure, PlotPair, Undrawable
from graders.prepare.cases import compile_inputs
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared, once_per_exercise
from graders.runner.protocol import Call, Outcome
from graders.sandbox.process import Priority
from graders.spec.model import Plot
from graders.values import codec
from graders.values.plain import Opaque, walk

_MOST_ITEMS = 2**17
_MOST_BYTES = 4 * limits.MIB


def plot_pairs(prepared: Prepared, source: str | None, priority: Priority, *, with_reference: bool) -> list[PlotPair]:
    """Each plot as the program draws it, beside the solution's. Without a program, the solution's is on both sides."""
    references = reference_figures(prepared)
    drawn = references if source is None else draw(replace(prepared.launcher, priority=priority), source)
    return [
        PlotPair(
            **plot.model_dump(include={"title", "x_label", "y_label", "log_y", "equal_axes"}),
            reference=reference if with_reference else None,
            yours=yours if isinstance(yours, Figure) else None,
            problem=yours if isinstance(yours, str) else None,
        )
        for plot, reference, yours in zip(prepared.launcher.exercise.spec.plots, references, drawn, strict=True)
    ]


@once_per_exercise
def reference_figures(prepared: Prepared) -> list[Figure]:
    """The solution's figures. Raises ExerciseError if one cannot be drawn."""
    launcher = prepared.launcher
    drawn = []
    plots = launcher.exercise.spec.plots
    for index, (plot, outcome) in enumerate(zip(plots, launcher.run_solution(_steps(plots)), strict=True)):
        what = f"the plot “{plot.title}” cannot be drawn"
        if outcome.failure:
            raise launcher.solution_error(outcome, ("plots", index), what)
        try:
            drawn.append(_figure(plot, outcome))
        except Undrawable as error:
            raise launcher.exercise.error(("plots", index), f"{what}: {error}") from None
    return drawn


def draw(launcher: Launcher, source: str) -> list[Figure | str]:
    """For each plot, its figure or the reason why there is none."""
    spec = launcher.exercise.spec
    drawn: list[Figure | str] = []
    for plot, outcome in zip_longest(spec.plots, launcher.run(source, _steps(spec.plots))):
        if outcome is None:
            drawn.append("Your code stopped before this could be drawn.")
        elif outcome.failure:
            drawn.append(explain_failure(outcome.failure, spec, source.split("\n"), "Drawing this"))
        else:
            try:
                drawn.append(_figure(plot, outcome))
            except Undrawable as error:
                drawn.append(f"Your result cannot be drawn: {error}.")
    return drawn


def _steps(plots: list[Plot]) -> list[Call]:
    calls = [f"[{', '.join(f'({code}{chr(10)})' for code in figures.expressions(plot))}]" for plot in plots]
    inputs = [compile_inputs(plot.setup, call, 0, None) for plot, call in zip(plots, calls, strict=True)]
    return [Call(each, most_bytes=_MOST_BYTES) for each in inputs]


def _figure(plot: Plot, outcome: Outcome) -> Figure:
    try:
        value = codec.decode(outcome.value, _MOST_ITEMS)
    except codec.CodecError:
        raise Undrawable("it is too large") from None
    if any(isinstance(part, Opaque) and part.oversized for part in walk(value)):
        raise Undrawable("it is too large")
    return figures.build(plot, value)
