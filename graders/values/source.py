"""Values as Python source that a learner can paste."""

import math
import re
from collections.abc import Sequence
from datetime import date, time, timedelta
from typing import Any

import numpy as np

from graders.values import codec
from graders.values.from_libraries import as_plain, is_tensor, tensor_numbers
from graders.values.plain import Compound, Opaque
from graders.values.sparse import Sparse
from graders.values.tables import Column, Labels, Table, labels_of
from graders.values.times import Interval, Period

_DEFAULT_DTYPES = ("bool", "int64", "float64", "complex128")
_MOST_CELLS = 2000
_IMPORTS = {
    "pd": "import pandas as pd",
    "torch": "import torch",
    "scipy": "import scipy.sparse",
    "datetime": "import datetime",
}
_TEXT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\"""")


class TooLong(ValueError):
    """The value is plain data, but too much of it to write out."""


def as_source(value: Any) -> str:
    """Python that rebuilds the value, given `np` and `imports_for` it. Raises TypeError if it is not plain data."""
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
    if isinstance(value, date | time | timedelta):
        return _time(value)
    return _of_library(value)


def imports_for(source: str) -> list[str]:
    """The statements that must come before what `as_source` wrote."""
    used = re.findall(r"(?<![\w.])(\w+)\.", _TEXT.sub("", source))
    return [statement for name, statement in _IMPORTS.items() if name in used]


def _time(value: Any) -> str:
    if type(value).__name__ in ("Timestamp", "Timedelta"):
        zone = getattr(value, "tz", None)
        return f"pd.{type(value).__name__}({str(value)!r}{f', tz={str(zone)!r}' if zone else ''})"
    if type(value).__name__ == "NaTType":
        return "pd.NaT"
    return repr(codec.decode(codec.encode(value)))


def _of_library(value: Any) -> str:
    plain = as_plain(value, _MOST_CELLS)
    if isinstance(plain, Opaque) and plain.oversized:
        raise TooLong
    if is_tensor(value) and isinstance(plain, np.ndarray):
        return _tensor(value)
    if plain is not value and isinstance(plain, Compound):
        plain = codec.decode(codec.encode(plain))
    match plain:
        case Table():
            return _table(plain)
        case Labels():
            return _index(plain.levels) if plain.is_index else f"pd.array({_cells(plain.levels[0])})"
        case Sparse(name, shape, places, entries):
            coordinates = as_source(tuple(axis.tolist() for axis in np.unravel_index(places, shape)))
            if name == "sparse_coo_tensor":
                return f"torch.{name}({coordinates}, {as_source(entries)}, {shape})"
            arguments = f"({as_source(entries)}, {coordinates}), shape={shape}"
            is_direct = name[:3] in ("csr", "csc", "coo")
            return f"scipy.sparse.{name}({arguments if is_direct else f'scipy.sparse.coo_array({arguments})'})"
        case Period(text, frequency):
            return f"pd.Period({text!r}, {frequency!r})"
        case Interval(left, right, closed):
            ends = [f"pd.Timestamp({str(end)!r})" if isinstance(end, date) else as_source(end) for end in (left, right)]
            return f"pd.Interval({', '.join(ends)}, {closed!r})"
        case float():
            return "pd.NA"
    raise TypeError(f"{type(value).__name__} is not plain data")


def _tensor(tensor: Any) -> str:
    numbers = tensor_numbers(tensor)
    is_default = str(tensor.dtype) in ("torch.float32", "torch.int64", "torch.bool") and numbers.size
    options = f", dtype={tensor.dtype}" * (not is_default) + ", requires_grad=True" * tensor.requires_grad
    source = (
        f"torch.tensor({as_source(_shortest(numbers))}{options})"
        if numbers.size
        else f"torch.zeros({numbers.shape}{options})"
    )
    return f"torch.nn.Parameter({source})" if type(tensor).__name__ == "Parameter" else source


def _shortest(numbers: Any) -> Any:
    """The numbers as lists, with no more digits than their type tells apart."""
    return (numbers.astype(str).astype(float) if numbers.dtype == np.float32 else numbers).tolist()


def _table(table: Table) -> str:
    is_numbered = table.is_indexed_by_position and table.index[0].name is None
    index = "" if is_numbered else f", index={_index(table.index)}"
    if table.kind == "Series":
        name = "" if table.header[0].missing[0] else f", name={as_source(table.column_labels[0])}"
        return f"pd.Series({_cells(table.columns[0])}{index}{name})"
    labels = table.column_labels
    is_simple = set(map(type, labels)) == {str} and len(set(labels)) == len(labels)
    keys = labels if is_simple and table.header[0].name is None else range(len(labels))
    data = ", ".join(f"{key!r}: {_cells(column)}" for key, column in zip(keys, table.columns, strict=True))
    frame = f"pd.DataFrame({{{data}}}{index if labels else f', index={_index(table.index)}'})"
    return frame if keys is labels else f"{frame}.set_axis({_index(table.header)}, axis=1)"


def _index(levels: Sequence[Column]) -> str:
    names = [level.name for level in levels]
    if len(levels) > 1:
        return f"pd.MultiIndex.from_arrays([{', '.join(map(_cells, levels))}], names={as_source(names)})"
    return f"pd.Index({_cells(levels[0])}{'' if names[0] is None else f', name={as_source(names[0])}'})"


def _cells(column: Column) -> str:
    """The cells as a list where pandas would guess their dtype from that, and otherwise as an array."""
    items = labels_of([column])
    if column.form in ("times", "durations"):
        items = [each if isinstance(each, float) else str(each).removesuffix(" 00:00:00") for each in items]
    if column.categories is not None:
        order = "" if column.dtype == "category" else ", ordered=True"
        return f"pd.Categorical({_list(column.plain.items)}, categories={_cells(column.categories)}{order})"
    if column.dtype == "object":
        return f"pd.Index({_list(items)}, dtype=object, tupleize_cols=False)"
    is_guessed = column.dtype in (*_DEFAULT_DTYPES, "str") and not column.missing.all()
    return _list(items) if is_guessed else f"pd.array({_list(items)}, dtype={column.dtype!r})"


def _list(items: list[Any]) -> str:
    return as_source(list(items))
