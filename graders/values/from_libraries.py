"""Turns the objects of pandas, PyTorch and SciPy into plain values. It imports none of them."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from graders.values.plain import Array, Opaque, Tensor, Value
from graders.values.sparse import FORMATS, Sparse
from graders.values.tables import FIRST_TIME, LAST_TIME, Column, Labels, Table, column_of
from graders.values.times import Interval, Period


def is_tensor(value: object) -> bool:
    return _is_from("torch", value, "Tensor")


def is_table(value: object) -> bool:
    return _is_from("pandas", value, "DataFrame", "Series")


def is_sparse(value: object) -> bool:
    return _is_from("scipy.sparse", value, "spmatrix", "sparray")


def is_network(value: object) -> bool:
    return _is_from("torch.nn", value, "Module")


def as_plain(value: Any, most_cells: int) -> Value:
    """The plain form of a library's object, or else the value itself. The cells of a table are left as they are."""
    if type(value).__module__ == "builtins":
        return value
    convert: Callable[[Any], Value]
    if is_tensor(value):
        convert = _tensor
    elif is_table(value):
        convert = _table
    elif is_sparse(value):
        convert = _sparse
    elif _is_from("pandas", value, "Index") or _is_from("pandas.api.extensions", value, "ExtensionArray"):
        convert = _labels
    else:
        return _pandas_scalar(value)
    try:
        if _stored_cells(value) > most_cells:
            return Opaque(f"a {type(value).__name__[:30]} of shape {tuple(value.shape)}"[:100], oversized=True)
        return convert(value)
    except (TypeError, ValueError, RuntimeError, OverflowError):  # Such as a tensor on the meta device.
        return Opaque(f"a {type(value).__name__[:30]} whose values cannot be read")


def tensor_numbers(tensor: Any) -> Array:
    """A dense tensor's numbers, without its gradient. Those of a type that NumPy lacks are widened."""
    tensor = tensor.detach().resolve_conj().resolve_neg()
    try:
        return np.asarray(tensor.numpy())
    except TypeError:
        wider = tensor.dequantize() if tensor.is_quantized else tensor.cfloat() if tensor.is_complex() else tensor
        return np.asarray((wider if wider.is_complex() else wider.float()).numpy())


def _is_from(module: str, value: object, *classes: str) -> bool:
    library = sys.modules.get(module)  # Loaded only for an exercise that allows it.
    return library is not None and any(isinstance(value, getattr(library, name, ())) for name in classes)


def _stored_cells(value: Any) -> int:
    if is_tensor(value):
        return int(value.numel() if _is_dense(value) else value._nnz())
    return int(value.size)


def _is_dense(tensor: Any) -> bool:
    return bool(tensor.layout == sys.modules["torch"].strided)


def _tensor(tensor: Any) -> Value:
    if _is_dense(tensor):
        return tensor_numbers(tensor).view(Tensor)
    entries = tensor.detach().to_sparse_coo().coalesce()
    coordinates = tuple(entries.indices().numpy())
    return _from_entries("sparse_coo_tensor", tuple(entries.shape), coordinates, tensor_numbers(entries.values()))


def _sparse(matrix: Any) -> Sparse:
    entries = matrix.tocoo(copy=True)
    entries.sum_duplicates()
    name = next((kind.__name__ for kind in type(matrix).__mro__ if kind.__name__ in FORMATS), "csr_array")
    return _from_entries(name, tuple(map(int, entries.shape)), entries.coords, entries.data)


def _from_entries(name: str, shape: tuple[int, ...], coordinates: tuple[Array, ...], entries: Array) -> Sparse:
    places = np.asarray(np.ravel_multi_index(coordinates, shape), np.int64)
    order = np.argsort(places)
    kept = order[entries[order] != 0]
    return Sparse(name, shape, places[kept], entries[kept])


def _table(table: Any) -> Table:
    if table.ndim == 1:
        return Table("Series", _levels(table.index), [column_of([table.name])], [_column(table)])
    return Table(
        "DataFrame", _levels(table.index), _levels(table.columns), [_column(each) for _, each in table.items()]
    )


def _labels(values: Any) -> Labels:
    labels = Labels()  # Only its levels are sent.
    labels.is_index = _is_from("pandas", values, "Index")
    labels.levels = _levels(values) if labels.is_index else [_column(sys.modules["pandas"].Series(values))]
    return labels


def _levels(index: Any) -> list[Column]:
    return [_column(index.get_level_values(at), name) for at, name in enumerate(index.names)]


def _column(values: Any, name: Value = None) -> Column:
    """The cells of a Series, or of an Index with one level."""
    pandas, dtype = sys.modules["pandas"], values.dtype
    missing = np.asarray(values.isna(), bool)
    if isinstance(dtype, pandas.CategoricalDtype):
        categories = _categories(dtype.categories)
        if len(categories) and categories.can_be_categories:
            label = "ordered category" if dtype.ordered else "category"
            return Column(label, "codes", np.maximum(values.array.codes, 0), missing, None, categories, name)
    elif dtype.kind in "biufc":
        storage = getattr(dtype, "numpy_dtype", getattr(dtype, "subtype", dtype))
        cells = np.array(values.array if dtype is storage else values.to_numpy(storage, na_value=0))
        missing = missing | np.isnan(cells)
        cells[missing] = 0
        return Column(str(dtype), "numbers", cells, missing, name=name)
    elif dtype.kind in "mM" and not isinstance(dtype, pandas.ArrowDtype):
        return _times(values.array, missing, name)
    objects = values.to_numpy(object, True)
    objects[missing] = None
    return Column(str(dtype), "objects", objects.tolist(), missing, name=name)


def _categories(index: Any) -> Column:
    column = _column(index.to_flat_index())
    if column.form == "objects":
        column.cells[:] = map(_pandas_scalar, column.cells)
    return column


def _times(array: Any, missing: Array, name: Value) -> Column:
    def microseconds(times: Any) -> Array:
        return np.where(missing, 0, np.asarray(times).astype(f"{array.dtype.kind}8[us]").view(np.int64))

    if array.dtype.kind == "m":
        return Column(str(array.dtype), "durations", microseconds(array), missing, name=name)
    clock = microseconds(array.tz_localize(None))
    if ((clock < FIRST_TIME) | (clock > LAST_TIME)).any():
        raise OverflowError
    offsets = None if array.tz is None else ((clock - microseconds(array.tz_convert(None))) // 10**6).astype(np.int32)
    return Column(str(array.dtype), "times", clock, missing, offsets, name=name)


def _pandas_scalar(value: Any) -> Value:
    pandas = sys.modules.get("pandas")
    if pandas is None:
        return value
    if value is pandas.NA or value is pandas.NaT:
        return math.nan
    if isinstance(value, pandas.Period):
        return Period(str(value), value.freqstr)
    if isinstance(value, pandas.Interval):
        return Interval(value.left, value.right, value.closed)
    return value
