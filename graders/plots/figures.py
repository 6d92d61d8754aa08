"""A plot as numbers. Nothing else from the sandbox gets into one."""

from collections.abc import Iterator

import numpy as np
from pydantic import BaseModel

from graders import limits
from graders.spec.model import Plot
from graders.values.plain import Array, Value, as_block
from graders.values.render import describe

# None stands for NaN or an infinity, which JSON cannot carry.
Numbers = list[float | None]


class Undrawable(ValueError):
    """A value is not what its layer needs."""


class CurveData(BaseModel):
    name: str
    x: Numbers
    y: Numbers
    dashed: bool


class PointsData(BaseModel):
    name: str
    x: Numbers
    y: Numbers
    labels: Numbers | None
    ringed: list[int]


class BoundaryData(BaseModel):
    name: str
    w: Numbers
    b: float | None
    margins: bool


class HeatMapData(BaseModel):
    values: list[Numbers]
    x: Numbers | None
    y: Numbers | None


class Figure(BaseModel):
    curves: list[CurveData]
    points: list[PointsData]
    boundaries: list[BoundaryData]
    heat_map: HeatMapData | None


class PlotPair(BaseModel):
    """One plot, as the solution draws it and as the learner's code does."""

    title: str
    x_label: str
    y_label: str
    log_y: bool
    equal_axes: bool
    # Null where an assignment locks it.
    reference: Figure | None
    yours: Figure | None
    problem: str | None


def expressions(plot: Plot) -> list[str]:
    """What to evaluate, in the order in which `build` takes the values."""
    return [
        *(code for curve in plot.curves for code in (curve.x, curve.y)),
        *(code for each in plot.points for code in (each.x, each.y, each.labels, each.ringed)),
        *(code for line in plot.boundaries for code in (line.w, line.b)),
        *((plot.heat_map.values, plot.heat_map.x, plot.heat_map.y) if plot.heat_map else ()),
    ]


def build(plot: Plot, values: Value) -> Figure:
    if not isinstance(values, list) or len(values) != len(expressions(plot)):
        raise Undrawable(f"got {describe(values)}")
    rest = iter(values)
    curves = []
    for curve in plot.curves:
        x = _vector(next(rest))
        curves.append(CurveData(name=curve.name, x=x, y=_vector(next(rest), len(x)), dashed=curve.dashed))
    points = [_points(each.name, rest) for each in plot.points]
    boundaries = [
        BoundaryData(name=line.name, w=_vector(next(rest), 2), b=_vector([next(rest)], 1)[0], margins=line.margins)
        for line in plot.boundaries
    ]
    heat_map = _heat_map(rest) if plot.heat_map else None
    return Figure(curves=curves, points=points, boundaries=boundaries, heat_map=heat_map)


def _points(name: str, rest: Iterator[Value]) -> PointsData:
    x = _vector(next(rest))
    y, labels, ringed = _vector(next(rest), len(x)), next(rest), next(rest)
    chosen = _numbers([] if ringed is None else ringed, 1, limits.PLOT_POINTS)
    indices = np.flatnonzero(chosen) if chosen.dtype.kind == "b" else chosen
    return PointsData(
        name=name,
        x=x,
        y=y,
        labels=None if labels is None else _vector(labels, len(x)),
        ringed=np.flatnonzero(np.isin(np.arange(len(x)), indices)).tolist(),
    )


def _heat_map(rest: Iterator[Value]) -> HeatMapData:
    matrix, x, y = _numbers(next(rest), 2, limits.PLOT_CELLS), next(rest), next(rest)
    if not matrix.size:
        raise Undrawable("the matrix is empty")
    rows, columns = matrix.shape
    return HeatMapData(
        values=[_finite(row) for row in matrix],
        x=None if x is None else _vector(x, columns),
        y=None if y is None else _vector(y, rows),
    )


def _vector(value: Value, length: int | None = None) -> Numbers:
    block = _numbers(value, 1, limits.PLOT_POINTS)
    if length is not None and len(block) != length:
        raise Undrawable(f"it needs {length} numbers, but got {len(block)}")
    return _finite(block)


def _numbers(value: Value, dimensions: int, most: int) -> Array:
    block = as_block(value)
    if block is None or block.ndim != dimensions or block.dtype.kind == "c":
        raise Undrawable(f"it needs {'a matrix' if dimensions == 2 else 'a row'} of numbers, but got {describe(value)}")
    if block.size > most:
        raise Undrawable(f"it has {block.size:,} values, and the limit is {most:,}")
    return block


def _finite(block: Array) -> Numbers:
    return [float(f"{number:.6g}") if abs(number) < 1e300 else None for number in block.astype(float).tolist()]
