"""Expected and actual DataFrames and Series side by side, with what differs marked."""

from collections.abc import Callable

import numpy as np

from graders.explain.differences.grids import span
from graders.explain.differences.parts import pieces_of
from graders.explain.differences.wrong_values import float_writer
from graders.explain.words import subscript
from graders.judge.results import CaseResult
from graders.prepare.answers import SHOWN_ITEMS
from graders.spec.model import Spec
from graders.values.comparison import pair_tables
from graders.values.pairing import UNPAIRED, Pairing
from graders.values.plain import Value, paired_parts
from graders.values.render import show
from graders.values.tables import Table
from graders.values.views import COLUMNS, ROWS, ShownPart, TableView, parts_with_tables, view

_Floats = Callable[[float], str]


def tables(spec: Spec, result: CaseResult) -> list[ShownPart]:
    """Every part of the expected value beside the result's, if some of them are tables."""
    shown = result.answer.value
    if isinstance(shown, Table) or isinstance(result.value, Table):
        return [_part("", result, shown, result.answer.exact, result.value)]
    parts = parts_with_tables(shown) and paired_parts(result.answer.exact, result.value)
    if not parts:
        return []
    names = {piece.path: piece.name for piece in pieces_of(spec, result)}
    return [_part(names.get((key,)) or subscript((key,)), result, shown[key], *pair) for key, pair in parts.items()]


def _part(name: str, result: CaseResult, shown: Value, exact: Value, actual: Value) -> ShownPart:
    rule, floats = result.case.compare, float_writer(result)
    is_compared = result.mismatch and not result.case.spec.check and rule.up_to in (None, "order")
    if is_compared and isinstance(exact, Table) and isinstance(actual, Table):
        paired = pair_tables(exact, actual, rule)
        if paired.difference and paired.difference.kind != "kind":
            return ShownPart(name, *marked(paired, shown, floats))
    wanted, given = (view(each) if isinstance(each, Table) else show(each, SHOWN_ITEMS) for each in (shown, actual))
    return ShownPart(name, wanted, given if result.returned else None)


def marked(paired: Pairing, shown: Table, floats: _Floats) -> tuple[TableView, TableView]:
    """Windows onto both tables around their first difference. `shown` is the expected one as it is rounded."""
    assert paired.difference is not None
    kind, actual, columns = paired.difference.kind, paired.actual, np.array(paired.columns, int)
    if kind in ("columns", "column_order"):
        is_moved = (columns != np.arange(len(columns))) & (kind == "column_order")
        lacking = np.flatnonzero((columns == UNPAIRED) | is_moved).tolist()
        spare = lacking if kind == "column_order" else np.setdiff1d(np.arange(len(actual.columns)), columns).tolist()
        return _with_columns_marked(shown, lacking, floats), _with_columns_marked(actual, spare, floats)
    if kind == "row_count":
        lacking = np.flatnonzero(paired.rows == UNPAIRED).tolist()
        spare = np.setdiff1d(np.arange(len(actual)), paired.rows).tolist()
        return _with_rows_marked(shown, lacking, floats), _with_rows_marked(actual, spare, floats)
    first = paired.difference.row, paired.difference.column
    down, across = span(first[0], len(shown), ROWS), span(first[1], len(shown.columns), COLUMNS)
    views = (
        view(shown, down, across, floats),
        view(actual, paired.rows[down].tolist(), columns[across].tolist(), floats),
    )
    wrong = paired.wrong_cells[np.ix_(down, across)] if across else np.zeros((len(down), 0), bool)
    if kind == "unrounded":
        wrong[down.index(first[0]), across.index(first[1])] = True
    for each in views:
        labels = np.repeat(paired.wrong_labels[down, None], each.index_levels, axis=1)
        each.marks = [(line, at) for line, at in np.argwhere(np.hstack([labels, wrong])).tolist()]
    if (paired.rows != np.arange(len(shown))).any() or (columns != np.arange(len(columns))).any():
        views[1].window = ", ".join(filter(None, [views[1].window, "put in the expected order"]))
    return views


def _with_columns_marked(table: Table, chosen: list[int], floats: _Floats) -> TableView:
    across = span(min(chosen, default=0), len(table.columns), COLUMNS)
    shown = view(table, None, across, floats)
    shown.marks = [(-1, shown.index_levels + at) for at, column in enumerate(across) if column in chosen]
    return shown


def _with_rows_marked(table: Table, chosen: list[int], floats: _Floats) -> TableView:
    down = span(min(chosen, default=0), len(table), ROWS)
    shown = view(table, down, None, floats)
    shown.marks = [(line, at) for line, row in enumerate(down) if row in chosen for at in range(len(shown.heading))]
    return shown
