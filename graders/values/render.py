"""Plain values as text: short for people, or in full as Python source."""

import math
from collections.abc import Callable
from itertools import islice

import numpy as np

from graders.values.plain import Opaque, Value, as_block, is_bool

_SHOWN_ITEMS = 60
_SHOWN_CHARS = 200
_DEFAULT_DTYPES = ("bool", "int64", "float64", "complex128")


def show(value: Value, items: int = _SHOWN_ITEMS, floats: Callable[[float], str] | None = None) -> str:
    """The value as a learner would write it, cut short after about `items` elements. `floats` writes each float."""
    if floats and isinstance(value, float | np.floating):
        return floats(float(value))
    if isinstance(value, Opaque):
        return f"<{value.description}>"
    if isinstance(value, np.ndarray):
        return f"array({_show_items(value, '[]', items, floats)})" if value.ndim else show(value.item(), items, floats)
    if isinstance(value, list):
        return _show_items(value, "[]", items, floats)
    if isinstance(value, tuple):
        return f"({show(value[0], items, floats)},)" if len(value) == 1 else _show_items(value, "()", items, floats)
    if isinstance(value, dict | set | frozenset):
        return _show_items(value, "{}", items, floats) if value or isinstance(value, dict) else "set()"
    if isinstance(value, np.generic):
        return str(value)
    text = repr(value[: _SHOWN_CHARS + 1] if isinstance(value, str | bytes) else value)
    return text if len(text) <= _SHOWN_CHARS else f"{text[:_SHOWN_CHARS]}…"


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
    if isinstance(value, bytes):
        return "bytes"
    noun = {np.ndarray: "an array", list: "a list", tuple: "a tuple", dict: "a dict"}.get(type(value), "a set")
    block = None if isinstance(value, tuple) else as_block(value)
    if block is None:
        return f"{noun} of {len(value)} item{'' if len(value) == 1 else 's'}"
    return f"{noun} of {'bools of ' if is_bool(block) else ''}shape {block.shape}"


def as_source(value: object) -> str:
    """Python that rebuilds the value exactly, given `np`. Raises TypeError if the value is not plain."""
    if type(value) is np.ndarray:
        dtype = "" if value.dtype.name in _DEFAULT_DTYPES or value.dtype.kind == "U" else f"'{value.dtype}'"
        if value.size == 0:
            return f"np.zeros({value.shape}, '{value.dtype}')"
        return f"np.array({as_source(value.tolist())}{dtype and ', ' + dtype})"
    if isinstance(value, np.generic):
        return as_source(value.item())
    if type(value) is list:
        return f"[{', '.join(map(as_source, value))}]"
    if type(value) is tuple:
        return f"({', '.join(map(as_source, value))}{',' if len(value) == 1 else ''})"
    if type(value) is set:
        return f"{{{', '.join(sorted(map(as_source, value)))}}}" if value else "set()"
    if type(value) is frozenset:
        return f"frozenset({as_source(set(value))})"
    if type(value) is complex and not np.isfinite(value):
        return f"complex({as_source(value.real)}, {as_source(value.imag)})"
    if type(value) is dict:
        return f"{{{', '.join(f'{as_source(key)}: {as_source(item)}' for key, item in value.items())}}}"
    if type(value) is float and not math.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    if value is None or type(value) in (bool, int, float, complex, str, bytes):
        return repr(value)
    raise TypeError(f"{type(value).__name__} is not plain data")
