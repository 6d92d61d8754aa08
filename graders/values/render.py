"""Plain values as short text, for people."""

import math
from collections.abc import Callable
from datetime import date, time, timedelta
from itertools import islice

import numpy as np

from graders.values.plain import Compound, Opaque, Tensor, Value, as_block, is_bool
from graders.values.sparse import Sparse
from graders.values.tables import Labels, Table, labels_of
from graders.values.times import Interval, Period, Time

_SHOWN_ITEMS = 60
_SHOWN_CHARS = 200
_NOUNS = {
    np.ndarray: "an array",
    Tensor: "a tensor",
    list: "a list",
    tuple: "a tuple",
    dict: "a dict",
    Labels: "an Index",
}
_TIME_NOUNS = {date: "date", time: "time of day", timedelta: "duration", Period: "period", Interval: "interval"}


def show(value: Value, items: int = _SHOWN_ITEMS, floats: Callable[[float], str] | None = None) -> str:
    """The value as a learner would write it, cut short after about `items` elements. `floats` writes each float."""
    if floats and isinstance(value, float | np.floating):
        return floats(float(value))
    if isinstance(value, Opaque):
        return f"<{value.description}>"
    if isinstance(value, Tensor):
        array = np.asarray(value)
        return f"tensor({_show_items(array, '[]', items, floats) if array.ndim else show(array[()], items, floats)})"
    if isinstance(value, Compound):
        return _show_compound(value, items, floats)
    if isinstance(value, np.ndarray):
        return f"array({_show_items(value, '[]', items, floats)})" if value.ndim else show(value.item(), items, floats)
    if isinstance(value, list):
        return _show_items(value, "[]", items, floats)
    if isinstance(value, tuple):
        return f"({show(value[0], items, floats)},)" if len(value) == 1 else _show_items(value, "()", items, floats)
    if isinstance(value, dict | set | frozenset):
        return _show_items(value, "{}", items, floats) if value or isinstance(value, dict) else "set()"
    if isinstance(value, np.generic | Time):
        return str(value)
    text = repr(value[: _SHOWN_CHARS + 1] if isinstance(value, str | bytes) else value)
    return text if len(text) <= _SHOWN_CHARS else f"{text[:_SHOWN_CHARS]}…"


def _show_compound(value: Compound, items: int, floats: Callable[[float], str] | None) -> str:
    match value:
        case Table(kind, _, _, columns):
            each = max(items // max(len(columns), 1), min(items, 4))
            head = value.take(range(min(len(value), each + 1)), range(min(len(columns), items // 4 + 1)))
            cells = [show(column.items, each, floats) for column in head.columns]
            named = [f"{show(label, 4)}: {text}" for label, text in zip(head.column_labels, cells, strict=True)]
            data = cells[0] if kind == "Series" else f"{{{', '.join(named + ['…'] * (len(cells) < len(columns)))}}}"
            index = "" if value.is_indexed_by_position else f", index={show(labels_of(head.index), each, floats)}"
            return f"{kind}({data}{index})"
        case Labels():
            return f"{'Index' if value.is_index else 'array'}({_show_items(value, '[]', items, floats)})"
        case Sparse(name, shape, places, entries):
            if value.is_small and value.size <= items:
                return f"{name}({_show_items(value.dense(), '[]', items, floats)})"
            coordinates = np.transpose(np.unravel_index(places[: items // 4 + 2], shape)).tolist()
            first = [f"{tuple(at)}: {show(entry, 1, floats)}" for at, entry in zip(coordinates, entries, strict=False)]
            return f"{name}(shape={shape}, {{{', '.join(first + ['…'] * (len(first) < len(places)))}}})"
        case Interval(left, right, closed):
            opening, closing = "(["[closed in ("left", "both")], ")]"[closed in ("right", "both")]
            return f"{opening}{show(left, 1, floats)}, {show(right, 1, floats)}{closing}"
        case Period(text):
            return repr(text)[1:-1]
    return f"<{type(value).__name__}>"


def _show_items(container: Value, brackets: str, items: int, floats: Callable[[float], str] | None) -> str:
    head = list(islice(container, items))
    each = items // max(len(head), 1)
    if head and isinstance(head[0], list | tuple | np.ndarray) and each < 4 <= items:
        head, each = head[: items // 4], 4
    if isinstance(container, dict):
        parts = [f"{show(key, each)}: {show(container[key], each, floats)}" for key in head]
    elif isinstance(container, np.ndarray) and container.ndim > 1:
        parts = [_show_items(row, "[]", each, floats) for row in head]
    else:
        parts = [show(item, each, floats) for item in head]
    if isinstance(container, set | frozenset):
        parts.sort()
    if len(head) < len(container):
        parts.append("…")
    return brackets[0] + ", ".join(parts) + brackets[1]


def show_float(number: float, digits: int, places: int) -> str:
    """The float to `digits` significant digits, or more if those do not reach `places` decimal places."""
    if abs(number) >= 1e12:
        return f"{number:.{digits}g}"
    if abs(number) > 0:
        digits = max(digits, math.floor(math.log10(abs(number))) + 1 + places)
    return repr(float(f"{number:.{digits}g}"))


def describe(value: Value) -> str:
    """What kind of thing the value is, with its shape: "an array of shape (3, 1)"."""
    if value is None:
        return "None"
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, bool):
        return f"the bool {value}"
    if isinstance(value, str):
        return f"the string {show(value)}"
    if isinstance(value, int | float | complex):
        return "a single number"
    if isinstance(value, Tensor) and not value.ndim:
        return describe(value.item())
    if isinstance(value, Table):
        size = _count(len(value), "value") if value.kind == "Series" else _count(len(value), "row")
        return f"a {value.kind} of {size}" + f" and {_count(len(value.columns), 'column')}" * (value.kind != "Series")
    if isinstance(value, Sparse):
        return f"a sparse matrix of shape {value.shape}"
    if kind := next((noun for kind, noun in _TIME_NOUNS.items() if isinstance(value, kind)), None):
        return f"the {kind} {show(value)}"
    if isinstance(value, bytes):
        return "bytes"
    noun = _NOUNS.get(type(value), "a set")
    block = None if isinstance(value, tuple) else as_block(value)
    if block is None:
        return f"{noun} of {_count(len(value), 'item')}"
    return f"{noun} of {'bools of ' if is_bool(block) else ''}shape {block.shape}"


def form_of(value: Value) -> str:
    """What kind of thing the value is, with nothing of its size or content. Empty for the less usual kinds."""
    if isinstance(value, Table):
        return f"a {value.kind}"
    if isinstance(value, str):
        return "a string"
    if isinstance(value, dict):
        return "a dict"
    if (block := as_block(value)) is None:
        return "a list" if isinstance(value, list) else ""
    if block.ndim == 0:
        return "True or False" if is_bool(block) else "a single number"
    return "a flat list or array" if block.ndim == 1 else f"an array with {block.ndim} axes"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
