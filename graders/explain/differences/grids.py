"""Expected and actual arrays as tables of text, with the cells that differ marked."""

import numpy as np

from graders.explain.differences.parts import ResultPath, pieces_of
from graders.explain.words import subscript
from graders.judge.results import CaseResult
from graders.report import Grid
from graders.spec.model import Compare, Spec
from graders.values import tolerance
from graders.values.plain import Array, Value, as_block, is_bool, is_record, paired_parts
from graders.values.sparse import Sparse, where_either_is_set

_ROWS, _COLUMNS = 8, 6
_MOST_GRIDS = 4


def grids(spec: Spec, result: CaseResult) -> list[Grid]:
    """A grid for each array in the result that has the right shape and a wrong value."""
    rule, answer = result.case.compare, result.answer
    if result.mismatch is None or result.mismatch.kind != "value" or rule.up_to or result.case.spec.check:
        return []
    parts = paired_parts(answer.exact, result.value) if is_record(answer.exact) else None
    names = {piece.path: piece.name for piece in pieces_of(spec, result)}
    found = []
    for key, pair in (parts or {None: (answer.exact, result.value)}).items():
        path = (key,) if parts else ()
        sides = (*pair, answer.value[key] if parts else answer.value)
        if isinstance(pair[0], Sparse):
            found += _sparse_window(path, names.get(path), *sides, rule)
            continue
        exact, given, shown = map(as_block, sides)
        if exact is None or given is None or shown is None or not exact.ndim or is_bool(exact) != is_bool(given):
            continue
        if exact.shape == given.shape and (differs := ~tolerance.close(exact, given, rule)).any():
            found.append(_window(path, names.get(path), shown, given, differs))
    return found[:_MOST_GRIDS]


def _window(path: ResultPath, name: str | None, expected: Array, actual: Array, differs: Array) -> Grid:
    """The part around the first difference. A vector is one column; more axes are cut down to the last two."""
    first = tuple(map(int, np.unravel_index(differs.argmax(), differs.shape)))
    leading, (row, column) = first[:-2], (*first[-2:], 0)[:2]
    tables = [np.reshape(block[leading], (block[leading].shape[0], -1)) for block in (expected, actual, differs)]
    rows, columns = span(row, tables[0].shape[0], _ROWS), span(column, tables[0].shape[1], _COLUMNS)
    wanted, given, marks = (table[np.ix_(rows, columns)].tolist() for table in tables)
    return Grid(
        part=subscript((*path, *leading)),
        name=name + subscript(leading) if name else "",
        rows=rows,
        columns=columns if differs.ndim > 1 else [],
        expected=[list(map(_cell, line)) for line in wanted],
        actual=[list(map(_cell, line)) for line in given],
        differs=marks,
        differing=int(differs.sum()),
        size=differs.size,
    )


def _sparse_window(
    path: ResultPath, name: str | None, exact: Sparse, actual: Value, shown: Sparse, rule: Compare
) -> list[Grid]:
    """The part around the first difference, which is all of the matrices that is written out."""
    given = actual if (block := as_block(actual)) is None else Sparse.of(block)
    if not (isinstance(given, Sparse) and given.shape == exact.shape and len(exact.shape) == 2):
        return []
    places, *entries = where_either_is_set(exact, given)
    wrong = places[~tolerance.close(entries[0], entries[1], rule)]
    if not wrong.size:
        return []
    row, column = divmod(int(wrong[0]), exact.shape[1])
    rows, columns = span(row, exact.shape[0], _ROWS), span(column, exact.shape[1], _COLUMNS)
    window = np.add.outer(np.array(rows) * exact.shape[1], columns)
    grid = _window(path, name, shown.at(window), given.at(window), np.isin(window, wrong))
    return [grid.model_copy(update={"rows": rows, "columns": columns, "differing": wrong.size, "size": exact.size})]


def span(around: int, length: int, most: int) -> list[int]:
    """Up to `most` neighbouring positions below `length`, with `around` near their middle."""
    start = max(0, min(around - most // 2, length - most))
    return list(range(start, min(length, start + most)))


def _cell(number: object) -> str:
    return f"{number:.8g}" if isinstance(number, float) else str(number)
