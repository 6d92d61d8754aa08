"""DataFrames and Series as values: across the pipe, compared, made again, and written out."""

import datetime
import itertools
import subprocess
import sys

import msgspec
import numpy as np
import pandas as pd
import pytest

from graders.explain.differences.tables import marked
from graders.explain.differences.wrong_tables import what_differs_in
from graders.spec.model import Compare
from graders.values import codec
from graders.values.comparison import compare, pair_tables
from graders.values.conform import conform
from graders.values.plain import count_items
from graders.values.render import describe, show
from graders.values.source import as_source, imports_for
from graders.values.to_libraries import as_native
from graders.values.views import display

DAYS = pd.to_datetime(["2024-03-30 12:00", None, "2024-04-01 00:30"])
COLUMNS = {
    "int": [3, 1, 2],
    "uint8": np.array([3, 1, 2], "u1"),
    "float": [0.5, np.nan, np.inf],
    "float32": np.array([0.1, np.nan, 2], "f4"),
    "complex": [1j, 2, 3],
    "bool": [True, False, True],
    "Int64": pd.array([2**60 + 1, None, 2], "Int64"),
    "Float64": pd.array([0.5, None, 2], "Float64"),
    "boolean": pd.array([True, None, False], "boolean"),
    "str": ["a", None, "é <b>"],
    "string": pd.array(["a", None, ""], "string"),
    "arrow": pd.array([1, None, 3], "int64[pyarrow]"),
    "objects": pd.array([1, "two", (3, 4.0)], object),
    "category": pd.Categorical(["b", None, "a"], ["b", "a", "unused"], ordered=True),
    "bins": pd.cut([1, 7, 20], [0, 5, 10]),
    "times": DAYS,
    "zoned": DAYS.tz_localize("Europe/Paris"),
    "durations": DAYS - DAYS[0],
    "periods": DAYS.to_period("M"),
    "intervals": pd.interval_range(0, 3),
    "sparse": pd.arrays.SparseArray([0.0, 1.5, 0.0]),
}
EVERY = pd.DataFrame(COLUMNS)
SMALL = pd.DataFrame({"city": ["Oslo", "Rome", "Lima"], "rain": [1.5, 0.25, np.nan]}, index=[10, 20, 30])
TABLES = {
    **{name: EVERY[name] for name in COLUMNS},
    **{f"by {name}": EVERY.set_index(name)[["int" if name != "int" else "str"]] for name in ("str", "zoned", "bins")},
    "every": EVERY,
    "levels": EVERY.groupby(["bool", "int"])[["float", "uint8"]].agg(["min", "max"]),
    "repeated labels": pd.DataFrame([[1, 2], [3, 4]], ["r", "r"], ["c", "c"]),
    "no rows": SMALL.iloc[:0],
    "no columns": SMALL[[]],
    "nameless": pd.Series([1.5, 2.5]),
}


def sent(value):
    return codec.decode(codec.encode(value))


def kind_of(expected, actual, **rule):
    mismatch = compare(sent(expected), sent(actual), Compare(**rule))
    return mismatch and (mismatch.tables.difference.kind if mismatch.tables else mismatch.kind)


def assert_same(first, second):
    check = pd.testing.assert_series_equal if first.ndim == 1 else pd.testing.assert_frame_equal
    check(first, second, check_exact=True)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_table_comes_back_whole_from_the_pipe_and_from_its_source(table):
    assert_same(as_native(sent(table)), table)
    source, names = as_source(table), {"np": np}
    exec("\n".join(imports_for(source)), names)
    assert_same(eval(source, names), table)
    assert kind_of(table, table.copy()) is None
    assert kind_of(table, table.iloc[::-1], ignore_row_order=True) is None
    assert display(sent(table), 240).startswith(describe(sent(table)))
    assert show(sent(table)).startswith(type(table).__name__)


@pytest.mark.parametrize("name", COLUMNS)
def test_a_change_to_any_kind_of_column_is_found(name):
    changed = EVERY.assign(**{name: EVERY[name].iloc[[1, 0, 2]].array})
    assert kind_of(EVERY, changed) == "cell"
    assert kind_of(EVERY, changed, ignore_row_order=True, ignore_index=True) == "cell"
    assert kind_of(EVERY, EVERY.astype({name: object})) is None


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ([1, 2], [1.0, 2.0]),
        ([True, False], np.array([1, 0], "u1")),
        ([1.0, np.nan], pd.array([1, None], "Int64")),
        ([0.1, 0.2], np.array([0.1, 0.2], "f4")),
        (["a", np.nan], pd.Categorical(["a", None])),
        ([np.nan, np.nan], [None, pd.NaT]),
        (pd.to_datetime(["2024-01-02"]), [datetime.date(2024, 1, 2)]),
        (DAYS.as_unit("ns"), DAYS.as_unit("s")),
        (DAYS.tz_localize("UTC"), DAYS.tz_localize("+00:00")),
        (pd.cut([1], [0, 5]), [pd.Interval(0.0, 5.0)]),
    ],
)
def test_dtypes_and_names_do_not_count(expected, actual):
    assert kind_of(pd.Series(expected, name="count"), pd.Series(actual).rename_axis("row")) is None
    assert kind_of(pd.Series(1, expected), pd.Series(1, actual)) is None
    assert (
        kind_of(
            pd.DataFrame([range(len(actual))], columns=expected), pd.DataFrame([range(len(actual))], columns=actual)
        )
        is None
    )


@pytest.mark.parametrize(
    ("expected", "actual"),
    [
        ([1, 2], ["1", "2"]),
        ([0.0], [np.nan]),
        ([np.nan], [0.0]),
        ([np.nan], ["nan"]),
        ([2**60], [2**60 + 1]),
        ([True], [2]),
        (DAYS, DAYS.astype(str)),
        (DAYS, DAYS.tz_localize("UTC")),
        (DAYS.tz_localize("UTC"), DAYS.tz_localize("UTC").tz_convert("Asia/Tokyo")),
        (DAYS.to_period("M"), DAYS.to_period("D")),
        (pd.cut([1], [0, 5]), pd.cut([1], [0, 5], right=False)),
        ([1], [type("Equal", (), {"__eq__": lambda *_: True})()]),
    ],
)
def test_other_values_do(expected, actual):
    assert kind_of(pd.Series(expected), pd.Series(actual)) == "cell"


@pytest.mark.parametrize(
    ("actual", "kind", "ignoring"),
    [
        (SMALL.iloc[::-1], "index", "ignore_row_order"),
        (SMALL[["rain", "city"]], "column_order", "ignore_column_order"),
        (SMALL.reset_index(drop=True), "index", "ignore_index"),
        (SMALL.rename(columns={"rain": "Rain"}), "columns", None),
        (SMALL.assign(more=1), "columns", None),
        (SMALL.iloc[1:], "row_count", None),
        (SMALL.iloc[[0, 0, 2]].set_axis(SMALL.index), "cell", None),
        (SMALL["rain"], "kind", None),
        (SMALL.to_numpy(), "type", None),
    ],
)
def test_each_key_ignores_its_own_difference_and_no_other(actual, kind, ignoring):
    assert kind_of(SMALL, actual) == kind
    for key in ("ignore_row_order", "ignore_column_order", "ignore_index"):
        assert (kind_of(SMALL, actual, **{key: True}) is None) == (key == ignoring)


def test_rows_in_any_order_keep_their_labels_unless_those_only_number_them():
    numbered, ranks = SMALL.reset_index(drop=True), pd.Series([1, 3, 2])
    assert kind_of(numbered, numbered.iloc[::-1].reset_index(drop=True), ignore_row_order=True) is None
    assert kind_of(SMALL, SMALL.iloc[::-1].set_axis(SMALL.index), ignore_row_order=True)
    assert kind_of(ranks, pd.Series([1, 2, 3]), ignore_row_order=True)
    assert kind_of(ranks, [1, 2, 3], ignore_row_order=True, ignore_index=True) is None
    assert kind_of(numbered, numbered.iloc[::-1], up_to="order") is None


@pytest.mark.parametrize("seed", range(10))
def test_shuffled_rows_with_noise_and_ties_pass_until_one_cell_changes(seed):
    rng, rule = np.random.default_rng(seed), {"ignore_row_order": True, "ignore_index": True}
    frame = pd.DataFrame(
        {"x": rng.choice([0.1, 0.3], 60), "y": rng.normal(size=60).round(1), "k": rng.choice([*"ab"], 60)}
    )
    noisy = frame.assign(x=frame.x + rng.normal(size=60) * 1e-12).sample(frac=1, random_state=seed)
    assert kind_of(frame, noisy, **rule) is None
    noisy.iloc[seed, 1] += 0.05
    assert compare(sent(frame), sent(noisy), Compare(**rule)).tables.wrong_cells.sum() == 1


def test_rounding_signs_and_groups_apply_to_cells():
    thirds = pd.Series([1 / 3, 2 / 3], ["a", "b"])
    assert [kind_of(thirds, each, decimals=2) for each in (thirds.round(2), thirds, thirds.round(1))] == [
        None,
        "unrounded",
        "cell",
    ]
    assert kind_of(thirds, -thirds, up_to="sign") is None
    assert kind_of(thirds, -thirds.set_axis(["a", "c"]), up_to="sign") == "index"
    groups = pd.Series([0, 0, 1], [*"abc"])
    assert kind_of(groups, (1 - groups).iloc[::-1], up_to="labels", ignore_row_order=True) is None
    assert kind_of(groups, groups * 0, up_to="labels") == "cell"


def test_a_table_or_an_index_will_do_for_a_list_or_an_array():
    assert kind_of(np.array([1.5, 0.25, np.nan]), SMALL["rain"]) is None
    assert kind_of([["Oslo"], ["Rome"], ["Lima"]], SMALL[["city"]]) is None
    assert kind_of(np.array([1.5, 0.25, np.nan]), SMALL[["rain"]]) == "shape"
    assert kind_of(["city", "rain"], SMALL.columns) is None
    assert kind_of(SMALL["city"].unique(), ["Lima", "Oslo", "Rome"], up_to="order") is None
    assert kind_of([2, 1], pd.Series([1, 2]), up_to="order") is None
    assert kind_of({DAYS[0]: np.nan}, {DAYS[0].to_pydatetime(): pd.NA}) is None
    assert kind_of({np.nan: 1, "a": 2}, {"a": 2, pd.NA: 1}) is None
    assert kind_of(DAYS.to_numpy(), DAYS) is None
    assert as_native(conform(sent(SMALL.columns), ["a", "b"])).equals(pd.Index(["a", "b"]))
    assert as_native(conform(sent(np.zeros(2)), sent(pd.Series([1, 2])))).dtype == float


def test_a_table_that_is_too_large_leaves_the_other_parts():
    large, other = codec.decode(codec.encode((pd.DataFrame(np.ones((500, 2))), 7), 2000))
    assert (large.description, large.oversized, other) == ("a DataFrame of shape (500, 2)", True, 7)


def test_a_forged_table_is_refused_or_can_be_judged_and_shown():
    values = (EVERY, TABLES["levels"].index, DAYS.tz_localize("UTC")[0])
    expected, nodes, rng = sent(values), msgspec.msgpack.decode(codec.encode(values)), np.random.default_rng(0)
    forged = [
        None,
        -1,
        2**62,
        "codes",
        "times",
        [0, "list", 0],
        [1, "i8", [3], b"\x7f" * 24],
        [1, "f8", [3], b"\xff" * 24],
    ]
    judged = 0
    for at in range(len(nodes)):
        for other in (forged[rng.integers(len(forged))], nodes[rng.integers(len(nodes))]):
            value = codec.decode_or_refuse(msgspec.msgpack.encode([*nodes[:at], other, *nodes[at + 1 :]]))
            if value is not codec.TOO_LARGE:
                compare(expected, value, Compare(ignore_row_order=True))
                judged += bool(display(value, 240) and count_items(value))
    assert 20 < judged < len(nodes)


@pytest.mark.parametrize("rule", [{"decimals": 1}, {"ignore_row_order": True, "ignore_column_order": True}])
def test_any_two_tables_get_a_sentence_and_marked_windows(rule):
    tables = [
        *TABLES.values(),
        SMALL,
        SMALL.T,
        SMALL.iloc[::-1, ::-1],
        SMALL.iloc[1:],
        SMALL.reset_index(),
        pd.DataFrame(),
    ]
    tables += [
        TABLES["levels"].stack(),
        EVERY.iloc[::-1],
        EVERY.iloc[[0, 1, 2] * 5],
        EVERY.set_index(["bins", "zoned"]),
    ]
    for expected, actual in itertools.product(map(sent, tables), repeat=2):
        paired = pair_tables(expected, actual, Compare(**rule))
        if paired.difference:
            assert "\n" not in what_differs_in(paired, str)
        if paired.difference and paired.difference.kind != "kind":
            assert any("^" in window.text() for window in marked(paired, expected, str))


def test_judging_a_table_imports_no_pandas():
    script = (
        "import sys; from graders.values import codec, compare, views; from graders.spec.model import Compare\n"
        "data = sys.stdin.buffer.read(); table = codec.decode(data); views.display(table, 9)\n"
        "assert compare(table, codec.decode(data), Compare()) is None and 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], input=codec.encode(EVERY), check=True)
