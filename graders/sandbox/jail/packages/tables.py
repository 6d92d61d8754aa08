"""pandas and Arrow on one thread.

Arrow ends the process if it cannot start a thread, and opens paths from C++, where an exercise's files are not seen.
"""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from graders.runner.replacing import replace_everywhere

ENVIRONMENT = {
    # Arrow's own allocators run a thread, and reserve a gigabyte of address space.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    "JE_ARROW_MALLOC_CONF": "background_thread:false",
}


def fit_pyarrow() -> None:
    parquet: Any = import_module("pyarrow.parquet")
    feather: Any = import_module("pyarrow.feather")
    import_module("pyarrow").enable_signal_handlers(False)  # They are served by a thread.
    file_class = parquet.ParquetFile
    file_class.__init__ = _adapted(file_class.__init__, source_at=1, pre_buffer=False)
    for method in ("read", "read_row_group", "read_row_groups", "iter_batches"):
        setattr(file_class, method, _adapted(getattr(file_class, method), use_threads=False))
    to_frame = import_module("pyarrow.pandas_compat").table_to_dataframe
    acero: Any = import_module("pyarrow.acero")

    def read_table(source: Any, *, columns: Any = None, filters: Any = None, **options: Any) -> Any:
        """The original scans in threads, even where it is told to use none."""
        with_index = options.get("use_pandas_metadata", False)
        if isinstance(source, str | os.PathLike) and Path(source).is_dir():
            table = _partitioned_table(Path(source))
        else:
            table = file_class(source).read(columns if filters is None else None, use_pandas_metadata=with_index)
        table = table if filters is None else _filtered(table, parquet.filters_to_expression(filters))
        return table if columns is None else _selected(table, columns, with_index)

    planned = (acero._group_by, acero._perform_join, acero._perform_join_asof)
    threaded = {"csv": ("read_csv", "open_csv"), "json": ("read_json", "open_json"), "dataset": ("dataset",)}
    for module, functions in threaded.items():
        vars(import_module(f"pyarrow.{module}")).update(dict.fromkeys(functions, _refuse_threads))

    replace_everywhere(
        {
            parquet.read_table: read_table,
            acero._filter_table: _filtered,
            **{run: _adapted(run, use_threads=False) for run in planned},
            **{read: _adapted(read, source_at=0) for read in (parquet.read_schema, parquet.read_metadata)},
            **{read: _adapted(read, 0, use_threads=False) for read in (feather.read_table, feather.read_feather)},
            to_frame: lambda options, *rest, **more: to_frame(options | {"use_threads": False}, *rest, **more),
        }
    )


def _refuse_threads(*_arguments: object, **_options: object) -> None:
    raise RuntimeError("This part of Arrow needs threads. Read the file with pandas, or with pyarrow.parquet")


def _partitioned_table(folder: Path) -> Any:
    """A folder's Parquet files as one table, with a column for each level of folders that are named `key=value`."""
    arrow: Any = import_module("pyarrow")
    found = [path.relative_to(folder) for path in sorted(folder.rglob("[!_.]*")) if path.is_file()]
    tables = [import_module("pyarrow.parquet").ParquetFile(folder / path).read() for path in found]
    keys = [dict(unquote(part).split("=", 1) for part in path.parent.parts if "=" in part) for path in found]
    whole = arrow.concat_tables(tables)
    for key in keys[0]:
        values = arrow.array([each[key] for each in keys]).take(np.arange(len(tables)).repeat([*map(len, tables)]))
        with suppress(arrow.ArrowInvalid):
            values = values.cast(arrow.int32())
        whole = whole.append_column(key, values.dictionary_encode())
    return whole


def _filtered(table: Any, condition: Any) -> Any:
    acero: Any = import_module("pyarrow.acero")
    source = acero.Declaration("table_source", acero.TableSourceNodeOptions(table))
    return acero.Declaration("filter", acero.FilterNodeOptions(condition), [source]).to_table(use_threads=False)


def _selected(table: Any, columns: list[str], with_index: bool) -> Any:
    index = (table.schema.pandas_metadata or {}).get("index_columns", ()) if with_index else ()
    return table.select(list(dict.fromkeys([*columns, *(name for name in index if isinstance(name, str))])))


def _adapted(function: Callable[..., Any], source_at: int | None = None, **forced: bool) -> Callable[..., Any]:
    """The function with these options forced, and with the file among its arguments read by Python."""

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        passed = [_in_memory(each) if at == source_at else each for at, each in enumerate(arguments)]
        return function(*passed, **options | forced)

    return call


def _in_memory(source: Any) -> Any:
    if isinstance(source, str | os.PathLike):
        return import_module("pyarrow").BufferReader(Path(source).read_bytes())
    if isinstance(source, io.BufferedIOBase):
        source.seek(0)
        return import_module("pyarrow").BufferReader(source.read())
    return source


def fit_pandas() -> None:
    pandas: Any = import_module("pandas")
    # Time zones then come from the package, which a fork can read, and are the same on every host.
    import_module("zoneinfo").reset_tzpath(())
    import_module("tzdata")
    read_csv = pandas.read_csv

    @wraps(read_csv)
    def read_csv_without_arrow(*arguments: Any, **options: Any) -> Any:
        if options.get("engine") == "pyarrow":  # It always reads in a thread.
            options.update(engine="c", float_precision="round_trip")
        return read_csv(*arguments, **options)

    replace_everywhere({read_csv: read_csv_without_arrow})
    table = pandas.read_csv(io.StringIO("key,value,day\na,1.5,2020-01-01\nb,,2020-01-02\n"), parse_dates=["day"])
    repr(table.merge(table.groupby("key")["value"].mean().reset_index(), on="key").sort_values("key").describe())
    if "pyarrow" in sys.modules:
        pandas.read_parquet(io.BytesIO(table.to_parquet()))
