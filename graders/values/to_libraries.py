"""Makes plain values into the objects of pandas, PyTorch and SciPy again, for code in the sandbox to use."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from graders.values.plain import Tensor, Value
from graders.values.sparse import Sparse
from graders.values.tables import Column, Labels, Table
from graders.values.times import Interval, Period


def as_native(value: Value) -> Any:
    """A copy of a plain value that is safe to change, with each part as its library's object if that is loaded."""
    if isinstance(value, np.ndarray):
        torch = sys.modules.get("torch") if isinstance(value, Tensor) else None
        return torch.from_numpy(np.array(value)) if torch else value.copy()
    if isinstance(value, Table | Labels | Period | Interval | datetime | timedelta) and "pandas" in sys.modules:
        return _in_pandas(sys.modules["pandas"], value)
    if isinstance(value, Sparse):
        return _sparse(value)
    if isinstance(value, list | tuple):
        return type(value)(map(as_native, value))
    if isinstance(value, dict):
        return {key if isinstance(key, frozenset | tuple) else as_native(key): as_native(value[key]) for key in value}
    return set(value) if isinstance(value, frozenset) else value


def _in_pandas(pandas: Any, value: Value) -> Any:
    match value:
        case Table("Series", index, [name, *_], [column]):
            label = None if name.missing[0] else name.items[0]
            return _series(pandas, column).set_axis(_index(pandas, index)).rename(as_native(label))
        case Table(_, index, header, columns):
            frame = pandas.DataFrame({at: _series(pandas, each) for at, each in enumerate(columns)}, range(len(value)))
            return frame.set_axis(_index(pandas, index)).set_axis(_index(pandas, header), axis=1)
        case Labels():
            _, levels = value.fields()
            return _index(pandas, levels) if value.is_index else _series(pandas, levels[0]).array
        case Period(text, frequency):
            return pandas.Period(text, frequency)
        case Interval(left, right, closed):
            return pandas.Interval(as_native(left), as_native(right), closed)
    return pandas.Timestamp(value) if isinstance(value, datetime) else pandas.Timedelta(value)


def _index(pandas: Any, levels: Sequence[Column]) -> Any:
    arrays, names = [_series(pandas, level) for level in levels], [as_native(level.name) for level in levels]
    if len(levels) > 1:
        return pandas.MultiIndex.from_arrays(arrays, names=names)
    return pandas.Index(arrays[0], arrays[0].dtype, tupleize_cols=False).set_names(names)


def _series(pandas: Any, column: Column) -> Any:
    if column.categories is not None:
        categories, is_ordered = _index(pandas, [column.categories]), column.dtype != "category"
        codes = np.where(column.missing, -1, column.cells)
        return pandas.Series(pandas.Categorical.from_codes(codes, categories, is_ordered))
    if column.form == "objects":
        series = pandas.Series([each if type(each) is str else as_native(each) for each in column.cells], dtype=object)
    elif column.offsets is not None:
        instants = column.cells - column.offsets.astype(np.int64) * 10**6
        series = pandas.Series(instants.view("M8[us]")).dt.tz_localize("UTC")
    else:
        unit = {"times": "M8[us]", "durations": "m8[us]"}.get(column.form, column.cells.dtype)
        series = pandas.Series(column.cells.view(unit), copy=True)
    is_masked = column.form != "objects" and column.missing.any()
    with suppress(TypeError, ValueError, NotImplementedError):  # pandas cannot read back every dtype's name.
        if is_masked and column.dtype.startswith("Sparse"):
            return series.mask(column.missing).astype(column.dtype)
        series = series.astype(column.dtype)
    return series.mask(column.missing) if is_masked else series


def _sparse(matrix: Sparse) -> Any:
    coordinates, entries = np.unravel_index(matrix.places, matrix.shape), matrix.entries.copy()
    if matrix.format == "sparse_coo_tensor" and (torch := sys.modules.get("torch")):
        return torch.sparse_coo_tensor(np.array(coordinates), entries, matrix.shape, check_invariants=False)
    if matrix.format != "sparse_coo_tensor" and (scipy := sys.modules.get("scipy.sparse")):
        return getattr(scipy, matrix.format)(scipy.coo_array((entries, coordinates), matrix.shape))
    return matrix
