"""Looks for labels in all that a submission could read. The review runs this file's text in the sandbox.

A submission shares its process with `setup`, so it can read each of its variables, and the whole array behind a slice.
"""

import ast
import csv
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np

# Columns by name. An array's are numbered.
Table = dict[Any, Any]
_DEPTH, _MOST_ITEMS, _MOST_COLUMNS = 4, 50, 2000
# A match counts if chance would give it less than once in 2 to the power of this many times.
_SURPRISE = 16


class _Columns(dict[Any, Any]):
    """A text file's cells, by column."""


def evaluated(sources: list[str], scope: dict[str, Any]) -> dict[str, Any]:
    """The value of each expression that has one, once each statement before it has been run."""
    values = {}
    for source in sources:
        with suppress(Exception):
            try:
                code = compile(source, "check", "eval")
            except SyntaxError:
                exec(source, scope)
            else:
                values[source] = eval(code, scope)
    return values


def vectors(values: dict[str, Any]) -> dict[str, Any]:
    """Those of the values that are one column of numbers or texts."""
    tables = {name: _table(value) for name, value in values.items()}
    return {name: next(iter(table.values())) for name, table in tables.items() if len(table) == 1}


def where(labels: Any, scope: dict[str, Any], files: list[str], *, given: dict[str, Any]) -> str | None:
    """Names a place that holds the labels, unless they are in one of the values that the learner is `given`."""
    labels = _column(labels)
    if any(_holds(each, labels) for table in _given_tables(given) for each in _decoded(table).values()):
        return None
    places = {name: value for name, value in scope.items() if not name.startswith("__")}
    tables = {f"`{name}`": table for each in places.items() for name, table in _reachable(*each, _DEPTH)}
    for file in files:
        with suppress(Exception):  # It is not what its name says.
            tables |= {f"the file `{name}`": table for name, table in _reachable(file, _read(file), _DEPTH)}
    for place, table in tables.items():
        for name, column in _decoded(table).items():
            if _holds(column, labels):
                return f"column `{name}` of {place}" if len(table) > 1 else place
    for (place, asked), (other, known) in permutations(tables.items(), 2):
        if _can_look_up(asked, known, labels):
            return f"{other}, which has rows of {place} with their labels"
    return None


def _decoded(table: Table) -> Table:
    """The table, with the classes as one more column if it is one-hot."""
    columns = list(table.values())
    if len(columns) > 2 and all(
        each.ndim == 1 and each.dtype.kind == "f" and np.isin(each, (0, 1)).all() for each in columns
    ):
        return table | {"argmax": np.argmax(columns, axis=0).astype(float)}
    return table


def _given_tables(given: dict[str, Any]) -> list[Table]:
    """What is passed on purpose, in any container, without what lies behind it."""
    return [table for each in given.values() for name, table in _reachable("", each, _DEPTH) if "base" not in name]


def _reachable(name: str, value: Any, depth: int) -> Iterator[tuple[str, Table]]:
    if table := _table(value):
        yield name, table
    inner: dict[str, Any] = {}
    if isinstance(value, np.ndarray):
        inner = {".base": value.base}
    elif hasattr(value, "untyped_storage"):
        inner = {"._base": value._base}
    elif hasattr(value, "iloc"):
        columns = [value] if value.ndim == 1 else [each for _, each in value.items()][:_MOST_ITEMS]
        inner = {f"[{each.name!r}].values.base": getattr(each.values, "base", None) for each in columns}
        inner[".index"] = value.index
    elif isinstance(value, dict | np.lib.npyio.NpzFile) and not table:
        inner = {f"[{key!r}]": value[key] for key in list(value)[:_MOST_ITEMS]}
    elif isinstance(value, list | tuple) and not table:
        inner = {f"[{at}]": each for at, each in enumerate(value[:_MOST_ITEMS])}
    elif not (callable(value) or isinstance(value, type(sys))):
        inner = {f".{key}": each for key, each in getattr(value, "__dict__", {}).items()}
    for step, each in inner.items() if depth else ():
        yield from _reachable(name + step, each, depth - 1)


def _table(value: Any) -> Table:
    """The columns of a DataFrame, an array or a list of rows. Empty for anything else."""
    with suppress(Exception):
        if hasattr(value, "columns") or isinstance(value, _Columns):
            return {name: _column(each) for name, each in value.items()}
        if isinstance(value, dict) and all(np.isscalar(each) for each in value.values()):
            value = list(value.values())
        if isinstance(value, list) and isinstance(value[0], dict):
            return {name: _column([row[name] for row in value]) for name in value[0]}
        array = np.asarray(value.detach() if hasattr(value, "detach") else value)
        if array.dtype.names:
            return {name: _column(array[name]) for name in array.dtype.names}
        if array.ndim in (1, 2) and array.size:
            # pandas keeps a block of columns as rows.
            array = array.reshape(len(array), -1)
            array = array.T if array.shape[1] > len(array) else array
            return {at: _column(each) for at, each in enumerate(array.T[-_MOST_COLUMNS:])}
    return {}


def _column(cells: Any) -> Any:
    try:
        return np.asarray(cells, dtype=float)
    except (TypeError, ValueError):
        with suppress(TypeError, ValueError):
            return np.array(["nan" if each in ("", "NA") else each for each in cells], dtype=float)
        return np.array([each if isinstance(each, str) else repr(each)[:40] for each in cells])


def _read(file: str) -> Any:
    """What a file holds. One of no known kind is read as rows of text."""
    path = Path(file.lower())
    suffix = Path(path.stem).suffix if path.suffix == ".gz" else path.suffix
    if suffix in (".npy", ".npz"):
        return np.load(file)
    if suffix in (".pt", ".pth"):
        return sys.modules["torch"].load(file)
    if suffix == ".parquet":
        return sys.modules["pandas"].read_parquet(file)
    data = Path(file).read_bytes()
    if path.suffix == ".gz":
        data = import_module("gzip").decompress(data)
    if suffix in (".pkl", ".pickle"):
        return import_module("pickle").loads(data)
    if suffix == ".json":
        return json.loads(data)
    if suffix == ".jsonl":
        return [json.loads(line) for line in data.splitlines() if line.strip()]
    if suffix == ".py":
        lists = (node for node in ast.walk(ast.parse(data)) if isinstance(node, ast.List | ast.Tuple))
        return _long_literals(lists)
    return None if b"\0" in data else _text_table(data.decode("utf-8-sig", errors="replace"))


def _long_literals(lists: Iterator[ast.List | ast.Tuple]) -> dict[str, Any]:
    found = {}
    for node in (each for each in lists if len(each.elts) >= _SURPRISE):
        with suppress(ValueError):
            found[f"line {node.lineno}"] = ast.literal_eval(node)
    return found


def _text_table(text: str) -> Any:
    """Rows of text, by their headings if the first row looks unlike the others."""
    lines = [line for line in text.splitlines() if line.strip()]
    delimiter = max(",\t;|", key=lines[0].count)
    rows = csv.reader(lines, delimiter=delimiter) if delimiter in lines[0] else map(str.split, lines)
    first, *rest = rows
    numbers = [[_column([cell]).dtype.kind == "f" for cell in row] for row in (first, rest[-1])]
    columns = list(zip(*rest, strict=False))
    recurs = any(cell in column for cell, column in zip(first, columns, strict=False))
    if numbers[0] != numbers[1] or not (any(numbers[0]) or recurs):
        return _Columns(zip(first, columns, strict=False))
    return _Columns(enumerate((cell, *column) for cell, column in zip(first, columns, strict=False)))


def _holds(column: Any, labels: Any) -> bool:
    """Whether the labels are a run of the column, or all of it under other names or on another scale."""
    starts = np.arange(len(column) - len(labels) + 1)
    if len(starts) == 0 or _information(labels) < _SURPRISE + np.log2(len(starts)):
        return False
    # A heading that is a number reads as one more row.
    if len(starts) <= 2 and _is_recoding(column[starts[-1] :], labels):
        return True
    for at, label in enumerate(labels if column.dtype.kind == labels.dtype.kind else ()):
        starts = starts[_equal(column[starts + at], label)]
        if len(starts) == 0:
            break
    return column.dtype.kind == labels.dtype.kind and len(starts) > 0


def _is_recoding(column: Any, labels: Any) -> bool:
    classes = len(np.unique(labels))
    if classes**2 <= len(labels):
        return classes == len(np.unique(column)) == len(set(zip(column.tolist(), labels.tolist(), strict=True)))
    with np.errstate(all="ignore"):
        return column.dtype.kind == labels.dtype.kind == "f" and bool(abs(np.corrcoef(column, labels)[0, 1]) > 1 - 1e-9)


def _can_look_up(asked: Table, known: Table, labels: Any) -> bool:
    """Whether rows that are to be predicted are in another table too, beside their labels."""
    shared = [name for name in asked if name in known]
    if not shared or len(asked[shared[0]]) != len(labels) or len(shared) == len(known):
        return False
    keys, known_keys = (list(zip(*(table[name].tolist() for name in shared), strict=True)) for table in (asked, known))
    # Rows that repeat by nature, as with a few discrete features, are what a model learns from.
    if len(set(keys)) < 0.99 * len(keys):
        return False
    places = {key: at for at, key in enumerate(known_keys)}
    rows = [at for at, key in enumerate(keys) if key in places]
    found = [places[keys[at]] for at in rows]
    return len(rows) > len(keys) / 20 and any(
        _holds(known[name][found], labels[rows]) for name in known if name not in shared
    )


def _information(labels: Any) -> float:
    """The bits that it takes to guess the labels, given how common each one is."""
    counts = np.unique(labels, return_counts=True)[1]
    return float(-(counts * np.log2(counts / len(labels))).sum())


def _equal(cells: Any, label: Any) -> Any:
    return np.isclose(cells, label, rtol=1e-6, atol=0) if cells.dtype.kind == "f" else cells == label
