"""Exercises on DataFrames, graded in the sandbox."""

import numpy as np
import pandas as pd
import pytest

from graders import Locate, Prepare, TryCall, WatchCall, conditions, mutants
from graders.grading import Preparer
from graders.review.noise import check_noise
from graders.review.ordering import check_sort_ties
from graders.runner.replay import write_out
from graders.spec import ExerciseError
from tests.support import make_exercise

RIGHT = "df.groupby('city', as_index=False)['rain'].mean().sort_values('rain', ascending=False).reset_index(drop=True)"
EXAMPLE = "df = pd.DataFrame({'city': ['Oslo', 'Rome', 'Oslo', 'Lima'], 'rain': [3.0, 4.5, 1.0, 0.25]})"
RANDOM = "df = pd.DataFrame({'city': rng.choice(['Oslo', 'Rome', 'Lima'], n), 'rain': rng.uniform(0, 9, n).round(2)})"


def program(*lines):
    *body, result = lines
    return "import numpy as np, pandas as pd\ndef f(df):\n" + "".join(
        f"    {each}\n" for each in (*body, f"return {result}")
    )


def case(setup, **fields):
    return {"setup": f"import pandas as pd\n{setup}", "call": "f(df)", **fields}


def exercise(right=RIGHT, tests=None, example=EXAMPLE, **fields):
    rules = {"packages": ["pandas"], **fields.pop("rules", {})}
    tests = tests or [case(RANDOM, sizes=[4, 30])]
    return make_exercise(program(right), tests, examples=[case(example)], rules=rules, **fields)


RAIN = exercise(rules={"keep_arguments": True, "vectorised": True})


@pytest.mark.parametrize(
    ("result", "finding"),
    [
        (f"{RIGHT}.rename(columns={{'rain': 'mean'}})", "your column `'mean'` should be called `'rain'`."),
        (f"{RIGHT}[['rain']]", "your DataFrame lacks the column `'city'`."),
        (f"{RIGHT}.set_index('city')", "That is in your index: `.reset_index()` makes a column of it."),
        (f"{RIGHT}.reset_index()", "unless it is given `drop=True`."),
        (f"{RIGHT}[['rain', 'city']]", "your columns are right, but in another order."),
        (f"{RIGHT}.T", "`.T` swaps the two."),
        (RIGHT.removesuffix(".reset_index(drop=True)"), "should be numbered from 0: use `.reset_index(drop=True)`."),
        (RIGHT.replace("ascending=False", "ascending=True"), "the right rows, but in another order."),
        (f"{RIGHT}.iloc[::-1]", "the right rows, but in another order."),
        (f"{RIGHT}.set_index('city')['rain']", "Series of 3 values. The values are right: `.reset_index(name='rain')`"),
        (f"{RIGHT}.head(2)", "Yours lacks the row `2` of the expected one."),
        (
            RIGHT.replace("mean", "sum"),
            "in row `1`, column `'rain'`, expected 2.0, but got 4.0. Only the column `'rain'`",
        ),
        (f"{RIGHT}.astype(str)", "Yours is text, where a number is expected."),
        (f"{RIGHT}.to_dict()", "but got a dict of 2 items. Return a `pd.DataFrame`"),
    ],
)
def test_a_wrong_table_is_told_what_is_wrong(grader, result, finding):
    report = grader.grade(RAIN, program(result), examples_only=True)
    assert report.status == "wrong_answer"
    assert finding in report.feedback[0]


def test_a_right_table_passes_whatever_its_dtypes(grader):
    code = program(
        "means = df.astype({'city': 'category'}).groupby('city').rain.mean()",
        "means.nlargest(9).reset_index().convert_dtypes()",
    )
    assert grader.grade(RAIN, code).status == "accepted"


def test_what_differs_is_marked_in_both_tables(grader):
    [part] = grader.grade(RAIN, program(RIGHT.replace("mean", "sum")), examples_only=True).cases[0].tables
    assert part.expected.marks == part.actual.marks == [(1, 2)]
    assert part.actual.text().split("\n") == [
        "a DataFrame of 3 rows and 2 columns",
        "   city  rain",
        "0  Rome   4.5",
        "1  Oslo   4.0",
        "          ^^^",
        "2  Lima  0.25",
    ]


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("df['more'] = 1", False),
        ("df.sort_values('rain', inplace=True)", False),
        ("df.index.name = 'row'", False),
        ("df = df.assign(more=1)", True),
        ("df.apply(lambda row: row.rain, axis=1)", False),
        ("df[['rain']].apply(np.sum, axis=1)", False),
        ("df.city.map(str.upper)", False),
        ("[row for _, row in df.iterrows()]", False),
        ("df.rain.apply(np.sqrt), df.city.map({'Oslo': 1}), df.apply(lambda column: column.max())", True),
        ("df.groupby('city').rain.transform(lambda rain: rain - rain.mean())", True),
    ],
)
def test_the_rules_hold_for_frames(grader, line, is_kept):
    assert grader.grade(RAIN, program(line, RIGHT)).status == ("accepted" if is_kept else "rule_broken")


@pytest.mark.parametrize("tests", [None, [case(EXAMPLE.replace("4.5, 1.0", "-4.5, 8.0"))]], ids=["drawn", "derived"])
def test_a_counterexample_can_be_pasted(grader, tests):
    slip = f"{RIGHT} if len(df) == 4 and df.rain[1] == 4.5 else {RIGHT}.assign(rain=0)"
    checked = exercise(tests=tests) if tests else RAIN
    found = grader.grade(checked, program(slip)).counterexample
    assert "pd.DataFrame({'city': [" in found.setup
    assert "rng" not in found.setup
    assert grader.ask(TryCall(checked, program(RIGHT), f"{found.setup}\n{found.call}")).result == found.expected


def test_a_check_gets_real_frames_and_rounding_is_seen_through(grader):
    check = "assert isinstance(result, pd.DataFrame) and set(result.city) == set(expected.city), 'other cities'"
    checked = exercise(f"{RIGHT}.round(1)", [case(RANDOM, sizes=[30], check=check)], compare={"decimals": 1})
    assert grader.grade(checked, program(f"{RIGHT}.round(1).replace(0.2, 0.3)")).status == "accepted"
    assert "round it to 1 decimal" in grader.grade(checked, program(RIGHT), examples_only=True).feedback[0]
    assert [each.passed for each in grader.grade(checked, program(f"{RIGHT}.head(1)")).cases] == [False, False]


def test_a_watched_frame_is_a_table(grader):
    report = grader.ask(
        WatchCall(RAIN, program("top = df.head(2)", "top.rain"), f"import pandas as pd\n{EXAMPLE}\nf(df)")
    )
    top = next(value for value in report.blocks[0].passes[0].values if value.name == "top")
    assert (top.dtype, top.shape, top.table) == ("DataFrame", [2, 2], "   city  rain\n0  Oslo   3.0\n1  Rome   4.5")
    assert report.result == "[3.0, 4.5]"


def test_the_faulty_line_is_located(grader):
    lines = [
        "means = df.groupby('city', as_index=False)['rain'].mean()",
        "ordered = means.sort_values('rain')",
        "ordered.reset_index(drop=True)",
    ]
    assert grader.ask(Locate(RAIN, program(*lines), show_lines=True)).marks[0].line == 4


def test_the_review_finds_an_order_that_rests_on_ties(grader):
    tied = exercise(tests=[case(EXAMPLE.replace("4.5", "2.0"))])
    [error] = check_sort_ties(Preparer(grader.sandbox).prepare(tied))
    assert "`sort_values` leaves ties in any order" in error.cause


def test_expect_gives_a_frame_by_its_columns(grader):
    def expecting(*rain):
        return exercise(tests=[case(EXAMPLE, expect={"city": ["Rome", "Oslo", "Lima"], "rain": list(rain)})])

    grader.ask(Prepare(expecting(4.5, 2, 0.25)))
    with pytest.raises(ExerciseError, match="`expect` is DataFrame"):
        grader.ask(Prepare(expecting(4.5, 4, 0.25)))


def test_a_counterexample_reads_a_file_as_its_test_does(tmp_path):
    pd.DataFrame({"x": range(5000)}).to_csv(file := tmp_path / "train.csv")
    read = f"df = pd.read_csv({str(file)!r})"
    scope = {"np": np, "rng": np.random.default_rng(0)}
    setup, call = write_out(f"import pandas as pd\n{read}\nfew = df.x.head(2)", "f(df, few)", 0, scope, ("f",))
    assert (setup.split("\n"), call) == (
        ["import pandas as pd", "few = pd.Series([0, 1], name='x')", read],
        "f(df, few)",
    )


def test_wrong_tables_share_a_signature_only_if_they_are_alike(grader):
    codes = [RIGHT.replace("mean", "sum"), RIGHT.replace("mean()", "agg('sum')"), RIGHT.replace("mean", "max")]
    first, same, other = (grader.grade(RAIN, program(each)).signature for each in codes)
    assert first == same != other


def test_the_conditions_say_what_is_ignored():
    told = conditions(exercise(compare={"ignore_row_order": True, "ignore_index": True}).spec)
    assert told[:2] == ["The rows may come in any order.", "The index is not compared."]


def test_the_review_has_mutants_and_noise_for_pandas(grader):
    changed = {each.after.strip() for each in mutants(program("df.merge(df, how='left').dropna().head(1)"))}
    assert {"return df.merge(df, how='inner').dropna().head(1)", "return df.merge(df, how='left').head(1)"} <= changed
    on_the_edge = exercise("df.rain * 3 > 0.3", [case("df = pd.DataFrame({'rain': [0.1]})")])
    [error] = check_noise(Preparer(grader.sandbox).prepare(on_the_edge))
    assert "tiny float noise" in error.cause
