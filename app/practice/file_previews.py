"""The first rows of an exercise's data file.

Text is read here, and only its beginning. NumPy's formats and Parquet need parsers that an author's upload could
exhaust or exploit, so those are read in the sandbox, and only text comes back.
"""

import asyncio
import csv
import io
import json
import re
from functools import lru_cache
from itertools import islice
from pathlib import PurePosixPath

from pydantic import BaseModel, TypeAdapter
from starlette.concurrency import run_in_threadpool

from app.accounts.identity import Caller
from app.errors import Refusal
from app.practice.access import admit_grading
from app.site import Site
from app.submissions.errors import Postponed
from app.web.downloads import local_path
from graders import Evaluate, Grader, SandboxError
from graders.limits import KIB
from graders.spec import ExerciseError, ExerciseFile, PackagesMissing, StoredFolder, parse
from graders.values import decode_or_refuse, valid_text

_ROWS, _COLUMNS, _CELL_CHARACTERS, _ARRAYS = 5, 30, 60, 12
_LINES, _LINE_CHARACTERS = 200, 300
_TEXT_BYTES = 128 * KIB
_TABLES = (".csv", ".tsv")
_TEXTS = (".txt", ".py", ".md", ".json", ".jsonl", ".yaml", ".yml", ".toml", ".dat", ".data", ".names")
_NUMBER = re.compile(r"\s*+[-+]?\.?\d[\d.,]*+(?:[eE][-+]?\d++)?\s*+")
# Each gives, for every table in the file, its title, column names, first rows and number of columns.
_READ_ARRAYS = f"""
import numpy as np

def read(name):
    loaded = np.load(name)
    if isinstance(loaded, np.ndarray):
        return [table("", loaded)]
    return [table(key, loaded[key]) for key in loaded.files[:{_ARRAYS}]]

def table(key, array):
    title = f"{{key}}{{': ' * bool(key)}}shape {{array.shape}}, {{array.dtype}}"
    names, head = array.dtype.names or (), np.atleast_1d(array)[:{_ROWS}]
    if array.ndim == 1 and not names:
        rows, width = [array[:{_COLUMNS}]], len(array)
    else:
        rows = [row if names and array.ndim == 1 else np.ravel(row) for row in head]
        width = len(rows[0]) if rows else 0
    cells = [[cell(row[at]) for at in range(min(width, {_COLUMNS}))] for row in rows]
    return title, list(names), cells, width

def cell(value):
    return f"{{value:.6g}}" if isinstance(value, np.floating) else str(value)[:{_CELL_CHARACTERS + 1}]
"""
_READ_PARQUET = f"""
import pyarrow.parquet

def read(name):
    with open(name, "rb") as file:
        table = pyarrow.parquet.ParquetFile(file)
        names = table.schema_arrow.names
        batch = next(table.iter_batches({_ROWS}, columns=names[:{_COLUMNS}], use_threads=False), None)
        rows = zip(*(column.to_pylist() for column in batch.columns)) if batch else []
        cells = [["" if value is None else str(value)[:{_CELL_CHARACTERS + 1}] for value in row] for row in rows]
        return [(f"{{table.metadata.num_rows:,}} rows", names[:{_COLUMNS}], cells, len(names))]
"""
_READERS = {".npy": _READ_ARRAYS, ".npz": _READ_ARRAYS, ".parquet": _READ_PARQUET}
_READ = TypeAdapter(list[tuple[str, list[str], list[list[str]], int]])


class Table(BaseModel):
    title: str
    # Empty where the file names none.
    columns: list[str]
    rows: list[list[str]]
    columns_left_out: int


class FilePreview(BaseModel):
    tables: list[Table] = []
    text: str = ""
    # Why there is less to see than one might expect.
    note: str = ""


def is_table(name: str) -> bool:
    return _suffix(name) in (*_TABLES, *_READERS)


def has_preview(name: str) -> bool:
    return is_table(name) or _suffix(name) in _TEXTS


async def preview(site: Site, caller: Caller, file: ExerciseFile, packages: tuple[str, ...] = ()) -> FilePreview:
    """`packages` are the exercise's, whose sandbox is likely to be running already."""
    if not has_preview(file.name):
        return FilePreview(note="This kind of file has no preview.")
    if _suffix(file.name) not in _READERS:
        return await run_in_threadpool(_of_text, file)
    if _suffix(file.name) != ".parquet":
        packages = ()
    elif not {"pandas", "pyarrow"} & set(packages):
        packages = ("pandas",)
    lane = await admit_grading(site, caller)
    try:
        return await asyncio.wrap_future(site.queue.put_slow(lane, lambda: _from_sandbox(site.grader, file, packages)))
    except (SandboxError, Postponed):
        raise Refusal(503, "The preview cannot be made just now. The file can still be downloaded.") from None


@lru_cache(maxsize=256)
def _of_text(file: ExerciseFile) -> FilePreview:
    with local_path(file).open("rb") as content:
        text = content.read(_TEXT_BYTES).decode("utf-8-sig", errors="replace")
    if "\0" in text:
        return FilePreview(note="It is not UTF-8 text, so it has no preview.")
    is_misread = "\ufffd" in text[:-1]  # The last character may have been cut in two.
    note = "It is not UTF-8, so code that reads it must name its encoding." if is_misread else ""
    lines = list(islice(io.StringIO(text, newline=None), _LINES + 1))
    if not text.strip():
        return FilePreview(note="It is empty.")
    if _suffix(file.name) in _TABLES:
        return FilePreview(tables=[_delimited(lines)], note=note)
    shown = "\n".join(_cut(line.rstrip("\n"), _LINE_CHARACTERS) for line in lines[:_LINES])
    is_whole = len(lines) <= _LINES and file.size <= _TEXT_BYTES
    return FilePreview(text=shown if is_whole else f"{shown}\n…", note=note)


def _delimited(lines: list[str]) -> Table:
    def rows_by(delimiter: str) -> list[list[str]]:
        return list(islice(filter(None, csv.reader(lines, delimiter=delimiter)), _ROWS + 1))

    # The right delimiter splits most rows, and splits them alike. On a tie, a comma is the decimal kind.
    rows = max(map(rows_by, "\t;,"), key=_evenness)
    width = max(map(len, rows))
    numbers = [[bool(_NUMBER.fullmatch(cell)) for cell in row[:_COLUMNS]] for row in rows[:2]]
    if any(numbers[0]) and numbers[0] == numbers[-1]:  # The first row is like the next, and so is no header.
        return _table("", [], rows[:_ROWS], width)
    return _table("", rows[0], rows[1:], width)


def _evenness(rows: list[list[str]]) -> int:
    widths = [len(row) for row in rows if len(row) > 1]
    return max(map(widths.count, widths), default=0)


@lru_cache(maxsize=256)
def _from_sandbox(grader: Grader, file: ExerciseFile, packages: tuple[str, ...]) -> FilePreview:
    """Runs the reader as the solution of an exercise that has this one file."""
    local_path(file)  # If it cannot be had just now, that must not be remembered as its preview.
    name = f"data{_suffix(file.name)}"
    call = f"read({name!r})"
    fields = {
        **dict.fromkeys(("title", "prompt", "entrypoint", "starter"), "read"),
        "format": 1,
        "solution": _READERS[_suffix(name)],
        "files": [name],
        "rules": {"packages": packages},
        "limits": {"seconds": 10, "memory_mb": 1024},
        "tests": [{"call": call}],
    }
    beside = StoredFolder({name: file.content}, file.locate)
    reader = parse(json.dumps(fields), "preview", file="preview", folder="", beside=beside)
    try:
        read = _READ.validate_python(decode_or_refuse(grader.ask(Evaluate(reader, "", call))))
    except PackagesMissing:
        return FilePreview(note="It has no preview, since this site does not have the `data` extra.")
    except (ExerciseError, ValueError):
        return FilePreview(note="It has no preview. It may be damaged, too large or pickled.")
    return FilePreview(tables=[_table(*each) for each in read[:_ARRAYS]])


def _table(title: str, columns: list[str], rows: list[list[str]], width: int) -> Table:
    def shown(cells: list[str]) -> list[str]:
        return [_cut(cell, _CELL_CHARACTERS) for cell in cells[:_COLUMNS]]

    return Table(
        title=_cut(title, _LINE_CHARACTERS),
        columns=shown(columns),
        rows=[shown(row) for row in rows[:_ROWS]],
        columns_left_out=max(width - _COLUMNS, 0),
    )


def _cut(text: str, most: int) -> str:
    return valid_text(text if len(text) <= most else f"{text[: most - 1]}…")


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()
