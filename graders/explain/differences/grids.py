"""Expected and actual arrays as tables of text, with the cells that differ marked."""

import numpy as np

from graders.explain.differences.parts import ResultPath, pieces_of
from graders.explain.words import subscript
from graders.judge.results import CaseResult
from graders.report import Grid
from graders.spec.model import Spec
from graders.values import tolerance
from graders.values.plain import Array, as_block, is_bool, is_record, paired_parts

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
        exact, given = map(as_block, pair)
        shown = as_block(answer.value[key] if parts else answer.value)
        if exact is None or given is None or shown is None or not exact.ndim or is_bool(exact) != is_bool(given):
            continue
        if exact.shape == given.shape and (differs := ~tolerance.close(exact, given, rule)).any():
            path = (key,) if parts else ()
            found.append(_window(path, names.get(path), shown, given, differs))
    return found[:_MOST_GRIDS]


def _window(path: ResultPath, name: str | None, expected: Array, actual: Array, differs: Array) -> Grid:
    """The part around the first difference. A vector is one column; more axes are cut down to the last two."""
    first = tuple(map(int, np.unravel_index(differs.argmax(), differs.shape)))
    leading, (row, column) = first[:-2], (*first[-2:], 0)[:2]
    tables = [np.reshape(block[leading], (block[leading].shape[0], -1)) for block in (expected, actual, differs)]
    rows, columns = _span(row, tables[0].shape[0], _ROWS), _span(column, tables[0].shape[1], _COLUMNS)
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


def _span(around: int, length: int, most: int) -> list[int]:
    start = max(0, min(around - most // 2, length - most))
    return list(range(start, min(length, start + most)))


def _cell(number: object) -> str:
    return f"{number:.8g}" if isinstance(number, float) else str(number)
