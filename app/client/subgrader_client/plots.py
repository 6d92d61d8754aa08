"""Draws an exercise's plots as SVG, from the numbers that the site gives: the learner's beside the solution's."""

from __future__ import annotations

import base64
import math
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from .screens import Block, Line, Picture

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 360, 270, 52, 350, 40, 232
_COLOURS = ("#2563c9", "#d9730d", "#2e9e5b", "#a04fc4")
_DASHED = ' stroke-dasharray="5 4"'


class _Axis:
    def __init__(self, values: Sequence[float | None], start: float, end: float, is_log: bool = False) -> None:
        self.start, self.end, self.is_log = start, end, is_log
        numbers = [math.log10(each) if is_log else each for each in values if each is not None and self.has(each)]
        low, high = min(numbers, default=0), max(numbers, default=1)
        margin = 0.05 * (high - low) or 0.5 * max(abs(low), 1)
        self.low, self.high = low - margin, high + margin

    def has(self, value: float | None) -> bool:
        return value is not None and (value > 0 or not self.is_log)

    @property
    def per_pixel(self) -> float:
        return (self.high - self.low) / abs(self.end - self.start)

    def widen_to(self, per_pixel: float) -> None:
        extra = (per_pixel - self.per_pixel) * abs(self.end - self.start) / 2
        self.low, self.high = self.low - extra, self.high + extra

    def pixel(self, value: float) -> float:
        share = ((math.log10(value) if self.is_log else value) - self.low) / (self.high - self.low)
        return round(self.start + max(-1e3, min(share, 1e3)) * (self.end - self.start), 1)

    def ticks(self) -> list[float]:
        least = (self.high - self.low) / 6
        step = next(size for each in (1, 2, 5, 10) if (size := each * 10.0 ** math.floor(math.log10(least))) >= least)
        places = [at * step for at in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        return [10.0 ** max(-300, min(each, 300)) for each in places] if self.is_log else places


def blocks(pairs: list[dict[str, Any]]) -> Iterator[Block]:
    for pair in pairs:
        yield Line(" ".join(filter(None, (pair["title"], pair["problem"]))))
        figures = {name: each for name, each in (("Yours", pair["yours"]), ("Right", pair["reference"])) if each}
        # The same axes serve both, so that a difference can be seen.
        x = _Axis([value for each in figures.values() for value in _along(each, "x")], _LEFT, _RIGHT)
        y = _Axis([value for each in figures.values() for value in _along(each, "y")], _BOTTOM, _TOP, pair["log_y"])
        if pair["equal_axes"] and not pair["log_y"]:
            per_pixel = max(x.per_pixel, y.per_pixel)
            x.widen_to(per_pixel)
            y.widen_to(per_pixel)
        for name, figure in figures.items():
            layers = "".join(_layers(figure, pair["reference"] or figure, x, y))
            svg = _framed(layers, name, figure, pair, x, y)
            yield Picture(f"{pair['title']}: {name}", "image/svg+xml", base64.b64encode(svg.encode()).decode())


def _along(figure: dict[str, Any], axis: str) -> list[float | None]:
    edges = [edge for each in _edges(figure["heat_map"], axis) for edge in each] if figure["heat_map"] else []
    return [*(value for layer in (*figure["curves"], *figure["points"]) for value in layer[axis]), *edges]


def _edges(heat_map: dict[str, Any], axis: str) -> list[tuple[float, float]]:
    values = heat_map["values"]
    centres = [each or 0 for each in heat_map[axis] or range(len(values[0] if axis == "x" else values))]
    half = (centres[-1] - centres[0]) / (len(centres) - 1) / 2 if len(centres) > 1 else 0.5
    return [(centre - half, centre + half) for centre in centres]


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _path(xs: Sequence[Any], ys: Sequence[Any], x: _Axis, y: _Axis, colour: str, is_dashed: bool) -> str:
    steps, pen = [], "M"
    for across, up in zip(xs, ys):
        is_drawn = x.has(across) and y.has(up)
        steps += [f"{pen}{x.pixel(across)} {y.pixel(up)}"] if is_drawn else []
        pen = "L" if is_drawn else "M"
    return f'<path d="{"".join(steps)}" fill="none" stroke="{colour}" stroke-width="1.8"{_DASHED * is_dashed}/>'


def _layers(figure: dict[str, Any], model: dict[str, Any], x: _Axis, y: _Axis) -> Iterator[str]:
    """`model` is the figure whose classes and range of values set the colours."""
    classes = sorted({label for each in model["points"] for label in each["labels"] or () if label is not None})[::-1]
    if figure["heat_map"]:
        yield from _heat_map(figure["heat_map"], model["heat_map"], classes, x, y)
    for index, curve in enumerate(figure["curves"]):
        yield _path(curve["x"], curve["y"], x, y, _colour(index), curve["dashed"])
    for line in figure["boundaries"]:
        (first, second), offset = line["w"], line["b"]
        if None in (first, second, offset) or not (first or second):
            continue
        for level in (-1, 0, 1) if line["margins"] else (0,):
            xs, ys = [x.low, x.high], [y.low, y.high]
            if abs(second) * (y.high - y.low) >= abs(first) * (x.high - x.low):
                ys = [(level - offset - first * each) / second for each in xs]
            else:
                xs = [(level - offset - second * each) / first for each in ys]
            yield _path(xs, ys, x, y, "#222", bool(level))
    for index, layer in enumerate(figure["points"]):
        for at, (across, up) in enumerate(zip(layer["x"], layer["y"])):
            label = layer["labels"][at] if layer["labels"] else None
            colour = (
                _colour(classes.index(label)) if label in classes else "#888" if layer["labels"] else _colour(index)
            )
            if x.has(across) and y.has(up):
                circle = f'<circle cx="{x.pixel(across)}" cy="{y.pixel(up)}"'
                yield f'{circle} r="3" fill="{colour}"/>'
                yield f'{circle} r="6" fill="none" stroke="#222"/>' * (at in layer["ringed"])


def _heat_map(heat: dict[str, Any], model: dict[str, Any], classes: list[float], x: _Axis, y: _Axis) -> Iterator[str]:
    numbers = [value for row in model["values"] for value in row if value is not None] or [0]
    zero = max(min(numbers), 0)
    reach = max(abs(value - zero) for value in numbers) or 1
    is_of_classes = set(numbers) <= set(classes)
    columns = _edges(heat, "x")
    for row, (bottom, top) in zip(heat["values"], _edges(heat, "y")):
        for value, (left, right) in zip(row, columns):
            if value is None or not (y.has(bottom) and y.has(top)):
                continue
            if is_of_classes:
                colour, strength = _colour(classes.index(value)) if value in classes else "#888", 0.3
            else:
                colour = _colour((value < zero) if classes else (value >= zero))
                strength = min(abs(value - zero) / reach, 1) * (0.4 if classes else 0.85)
            corners = f"M{x.pixel(left)} {y.pixel(bottom)}H{x.pixel(right)}V{y.pixel(top)}H{x.pixel(left)}z"
            yield f'<path d="{corners}" fill="{colour}" opacity="{strength:.2f}" shape-rendering="crispEdges"/>'


def _framed(layers: str, name: str, figure: dict[str, Any], pair: dict[str, Any], x: _Axis, y: _Axis) -> str:
    def text(across: float, up: float, words: str, anchor: str = "middle") -> str:
        return f'<text x="{across}" y="{up}" text-anchor="{anchor}">{words}</text>'

    frame = f'x="{_LEFT}" y="{_TOP}" width="{_RIGHT - _LEFT}" height="{_BOTTOM - _TOP}"'
    legend = "".join(
        f'<tspan dx="8" fill="{_colour(index)}">{escape(layer["name"])}</tspan>'
        for index, layer in (*enumerate(figure["curves"]), *enumerate(figure["points"]))
        if not layer.get("labels")
    )
    pieces = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" font-family="sans-serif" ',
        f'font-size="11"><rect width="100%" height="100%" fill="#fff"/><clipPath id="frame"><rect {frame}/></clipPath>',
        f'<g clip-path="url(#frame)">{layers}</g><rect {frame} fill="none" stroke="#bbb"/>',
        text(6, 15, f'<tspan font-weight="bold">{name}</tspan>{legend}', "start"),
        text(6, _TOP - 7, escape(pair["y_label"]), "start"),
        text((_LEFT + _RIGHT) / 2, _HEIGHT - 7, escape(pair["x_label"])),
        *(text(x.pixel(tick), _BOTTOM + 14, f"{tick:.4g}") for tick in x.ticks()),
        *(text(_LEFT - 4, y.pixel(tick) + 4, f"{tick:.3g}", "end") for tick in y.ticks()),
    ]
    return "".join(pieces) + "</svg>"
