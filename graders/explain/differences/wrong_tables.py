"""Says how a DataFrame or Series differs from the expected one. Advice is given only where it would put it right."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from difflib import get_close_matches

import numpy as np

from graders.explain.words import join, places
from graders.values.pairing import UNPAIRED, Pairing, label_key
from graders.values.plain import Value, is_sequence
from graders.values.render import describe, show
from graders.values.tables import Table, column_of

_MOST_NAMED = 5
_Floats = Callable[[float], str]


def what_differs_in(tables: Pairing, floats: _Floats) -> str:
    """A sentence that starts in lower case."""
    difference, kind = tables.difference, tables.expected.kind
    assert difference is not None
    match difference.kind:
        case "kind":
            return f"expected {describe(tables.expected)}, but got {describe(tables.actual)}.{_other_kind(tables)}"
        case "columns":
            return _columns(tables)
        case "column_order":
            return (
                f"your columns are right, but in another order. Expected {_labels(tables.expected.column_labels, 12)}."
            )
        case "row_count":
            return _row_count(tables)
        case "unrounded":
            given = show(tables.cells_at(difference.row, difference.column)[1], floats=floats)
            return f"{_place(tables)}, {given} is the right value, round it to {places(tables.rule.decimals)}."
    has_values = _is_right_with(tables, ignore_index=True)
    if not (has_values and tables.expected.is_indexed_by_position) and _is_right_with(tables, ignore_row_order=True):
        return f"your {kind} has the right rows, but in another order.{_sorted_by(tables)}"
    if has_values:
        return f"your values are right, but their index is not. {_index(tables)}"
    if _is_right_with(tables, ignore_index=True, ignore_row_order=True):
        return f"your {kind} has the right values, but in another order.{_sorted_by(tables)}"
    if difference.kind == "index":
        return f"your {kind} has other row labels. {_index(tables)}"
    return _cell(tables, *tables.cells_at(difference.row, difference.column), floats)


def advice_for_unlabelled(expected: Table, actual: Value) -> str:
    """What to add where a table is expected, and the result is something else."""
    if isinstance(actual, dict) or (is_sequence(actual) and len(actual) == len(expected)):
        return f" Return a `pd.{expected.kind}`, with its labels."
    return ""


def _is_right_with(tables: Pairing, actual: Table | None = None, **ignored: bool) -> bool:
    rule = tables.rule.model_copy(update={"ignore_column_order": True, **ignored})
    difference = replace(tables, actual=tables.actual if actual is None else actual, rule=rule).difference
    return difference is None or difference.kind == "unrounded"


def _labels(labels: Iterable[Value], most: int = _MOST_NAMED) -> str:
    shown = [f"`{show(label, 8)}`".replace("\n", " ") for label, _ in zip(labels, range(most + 1), strict=False)]
    return join(shown if len(shown) <= most else [*shown[:most], "more"])


def _named(noun: str, labels: list[Value]) -> str:
    return f"the {noun}{'s' * (len(labels) > 1)} {_labels(labels)}"


def _with_index_reset(table: Table) -> Table:
    labels = [*(level.name for level in table.index), *table.column_labels]
    numbered = [column_of(np.arange(len(table)))]
    return Table("DataFrame", numbered, [column_of(labels)], [*table.index, *table.columns])


def _other_kind(tables: Pairing) -> str:
    expected, actual = tables.expected, tables.actual
    if expected.kind == "Series":
        for label, column in list(zip(actual.column_labels, actual.columns, strict=True))[:50]:
            if _is_right_with(tables, Table("Series", actual.index, expected.header, [column])):
                return f" Its column {_labels([label])} is right: select it with single brackets, `[{show(label, 8)}]`."
        return ""
    name = expected.column_labels[-1:]
    named = replace(actual, header=[column_of(name)]) if name else actual
    if _is_right_with(tables, replace(named, kind="DataFrame")):
        return f" The values are right: `.to_frame({show(name[0], 8)})` makes a DataFrame of them."
    if _is_right_with(tables, _with_index_reset(named)):
        return f" The values are right: `.reset_index(name={show(name[0], 8)})` makes a DataFrame of them."
    return ""


def _columns(tables: Pairing) -> str:
    expected, actual = tables.expected, tables.actual
    lacking = [at for at, other in enumerate(tables.columns) if other == UNPAIRED]
    spare = sorted(set(range(len(actual.columns))) - set(tables.columns))
    missing, extra = [expected.column_labels[at] for at in lacking], [actual.column_labels[at] for at in spare]
    if _keys(actual.column_labels) == _keys(map(expected.row_label, range(min(len(expected), 100)))) and missing:
        return "your DataFrame has the expected rows as its columns. `.T` swaps the two."
    if len(expected.header) != len(actual.header):
        example = f", as in {_labels(extra[:1])}" if extra else ""
        return f"your columns have {_levels(len(actual.header))}{example}; expected {_levels(len(expected.header))}."
    if renamed := _renamed(tables, lacking, spare):
        return f"your column {_labels(renamed[1:])} should be called {_labels(renamed[:1])}."
    faults = [f"lacks {_named('column', missing)}"] if missing else []
    faults += [f"should not have {_named('column', extra)}"] if extra else []
    advice = ""
    if missing and _keys(missing) <= _keys(level.name for level in actual.index):
        advice = " That is in your index: `.reset_index()` makes a column of it."
    elif extra and _keys(extra) <= _keys(level.name for level in expected.index):
        advice = f" That should be the index: use `.set_index({show(extra if len(extra) > 1 else extra[0], 8)})`."
    elif _keys(extra) & {"index", "level_0"}:
        advice = " `.reset_index()` keeps the old index as a column, unless it is given `drop=True`."
    return f"your DataFrame {' and '.join(faults)}.{advice}"


def _keys(labels: Iterable[Value]) -> set[object]:
    return set(map(label_key, labels))


def _levels(count: int) -> str:
    return "one level" if count == 1 else f"{count} levels"


def _renamed(tables: Pairing, lacking: list[int], spare: list[int]) -> list[Value]:
    """A missing column's label, and that of a spare one with its values or nearly its name."""
    expected, actual = tables.expected, tables.actual
    for at in lacking[:_MOST_NAMED]:
        for other in spare[:_MOST_NAMED]:
            labels = [expected.column_labels[at], actual.column_labels[other]]
            wanted, given = (show(label, 8).lower().replace(" ", "_") for label in labels)
            is_as_long = len(expected) == len(actual) > 0
            has_values = (
                is_as_long and tables.equal_cells(expected.columns[at], actual.columns[other].take(tables.rows)).all()
            )
            is_misspelt = len(lacking) == len(spare) == 1 and get_close_matches(given, [wanted], cutoff=0.9)
            if has_values or is_misspelt:
                return labels
    return []


def _row_count(tables: Pairing) -> str:
    expected, actual = tables.expected, tables.actual
    sentence = f"expected {describe(expected)}, but got {describe(actual)}."
    # Where rows are only numbered, one that is dropped gives all those after it other labels.
    by_value = replace(tables, rule=tables.rule.model_copy(update={"ignore_index": True}))
    rows = max(tables.rows, by_value.rows, key=lambda paired: int((paired != UNPAIRED).sum()))
    lacking, spare = np.flatnonzero(rows == UNPAIRED), np.setdiff1d(np.arange(len(actual)), rows)
    if not spare.size and len(actual):
        return f"{sentence} Yours lacks {_rows(expected, lacking.tolist())} of the expected one."
    if not lacking.size and len(expected):
        has_gaps = all(any(column.missing[row] for column in actual.columns) for row in spare[:100])
        why = " Those have missing values." if has_gaps and len(spare) > 1 else " It has a missing value." * has_gaps
        return f"{sentence} Yours should not have {_rows(actual, spare.tolist())}.{why}"
    return sentence


def _rows(table: Table, rows: list[int]) -> str:
    return _named("row", [table.row_label(row) for row in rows[: _MOST_NAMED + 1]])


def _sorted_by(tables: Pairing) -> str:
    """Names the one order that the expected rows are in and the result's are not, if there is just one."""
    expected, actual = tables.expected, tables.actual
    names = ["value"] if expected.kind == "Series" else [_labels([label]) for label in expected.column_labels]
    keys = [
        (name, column, actual.columns[at])
        for name, column, at in zip(names, expected.columns, tables.columns, strict=True)
    ]
    if not expected.is_indexed_by_position:
        keys.append(("their index", expected.index[0], actual.index[0]))
    orders = [
        (name, way)
        for name, wanted, given in keys
        if (way := _direction(wanted.items)) not in ("", _direction(given.items))
    ]
    if len(orders) != 1 or len(expected) < 3:
        return ""
    return " Here the expected rows are sorted by {}, {}.".format(*orders[0])


def _direction(items: list[Value]) -> str:
    if not ({*map(type, items)} <= {int, float} or {*map(type, items)} == {str}):
        return ""
    ascending = sorted(items)
    return "ascending" if items == ascending else "descending" if items == ascending[::-1] else ""


def _index(tables: Pairing) -> str:
    expected, actual = tables.expected, tables.actual
    if len(expected.index) != len(actual.index):
        return f"It has {_levels(len(actual.index))}; expected {_levels(len(expected.index))}."
    if expected.is_indexed_by_position and _is_right_with(tables, ignore_index=True):
        return "The rows should be numbered from 0: use `.reset_index(drop=True)`."
    row = int(tables.wrong_labels.argmax())
    wanted, given = expected.row_label(row), actual.row_label(int(tables.rows[row]))
    if actual.is_indexed_by_position:
        return f"Yours are numbered from 0, but each row should keep its label, such as {_labels([wanted])}."
    sentence = f"Row {row}, counting from 0, should be labelled {_labels([wanted])}, not {_labels([given])}."
    return sentence + _about_text(wanted, given)


def _place(tables: Pairing) -> str:
    assert tables.difference is not None
    expected = tables.expected
    row = _labels([expected.row_label(tables.difference.row)])
    if expected.kind == "Series":
        return f"for the label {row}"
    return f"in row {row}, column {_labels([expected.column_labels[tables.difference.column]])}"


def _cell(tables: Pairing, wanted: Value, given: Value, floats: _Floats) -> str:
    if isinstance(wanted, float) and tables.rule.decimals is not None:
        wanted = round(wanted, tables.rule.decimals)
    first, second = ("a missing value" if _is_missing(each) else show(each, 8, floats) for each in (wanted, given))
    sentence = f"{_place(tables)}, expected {first}, but got {second}.{_about_text(wanted, given)}"
    wrong = np.flatnonzero(tables.wrong_cells.any(axis=0)).tolist()
    if len(wrong) < len(tables.columns) and not tables.wrong_labels.any():
        labels = [tables.expected.column_labels[at] for at in wrong]
        sentence += f" Only {_named('column', labels)} differ{'s' * (len(wrong) == 1)}."
    return sentence


def _about_text(wanted: Value, given: Value) -> str:
    if isinstance(given, str) and not isinstance(wanted, str) and not _is_missing(wanted):
        return f" Yours is text, where {describe(wanted).replace('a single', 'a')} is expected."
    return ""


def _is_missing(cell: Value) -> bool:
    return isinstance(cell, float) and bool(np.isnan(cell))
