import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.authoring.review import review
from graders.spec.errors import ExerciseError
from graders.spec.exercise import load, parse
from tests.graders.spec.sample import SAMPLE

pytestmark = pytest.mark.filterwarnings("error")


def read(text):
    return parse(text, "mse", file="mse.yaml", folder="losses")


def refusal(text):
    with pytest.raises(ExerciseError) as caught:
        read(text)
    return caught.value


def test_the_sample_is_fit_to_publish(grader):
    assert review(grader, read(SAMPLE), []).problems == []


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        "\ufeff---\n" + SAMPLE + "...\n",
        SAMPLE.replace("decimals: 4", "<<: &places {decimals: 4}"),
        SAMPLE.replace("vectorised: true", "vectorised: yes"),
        SAMPLE.replace("mse([1, 5, 2], ", "mse([1, 5, 2],\n      "),
        SAMPLE.replace("[1, 7, 1000]", "[1, 7, 1e3]"),
    ],
    ids=["BOM", "CRLF", "markers", "merge", "yes", "wrapped call", "exponent"],
)
def test_other_spellings_read_the_same(tmp_path, text):
    (tmp_path / "mse.yml").write_bytes(text.encode())
    assert load(tmp_path / "mse.yml").spec == read(text).spec == read(SAMPLE).spec


def test_scalars_mean_what_was_typed():
    text = SAMPLE.replace("decimals: 4", "rtol: &tiny 1e-6\n  atol: *tiny").replace("both signs", "no")
    spec = read(text.replace("Mean squared error", "1.10").replace("expect: 2.5", "expect: [no, 1e-6]")).spec
    assert (spec.compare.rtol, spec.compare.atol, spec.tests[0].name, spec.title) == (1e-6, 1e-6, "no", "1.10")
    assert spec.examples[0].expect == ["no", 1e-6]


def test_one_long_statement_may_be_wrapped():
    assert read(SAMPLE.replace("|\n      y, p = ", "y, p =\n      ")).spec.tests[1].setup.startswith("y, p = rng")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("entrypoint", "title: Again\nentrypoint", 6, "given twice; it is also on line 2"),
        ("solution:", "soluton:", 10, "did you mean `solution`"),
        ("vectorised", "vectorized", 18, "did you mean `vectorised`"),
        ("  decimals", "\tdecimals", 16, "tab"),
        ("      y, p =", "\ty, p =", 30, "tab"),
        ("solution: |", "solution: >", 10, "under `|`"),
        ("  - |", "  - >", 41, "under `|`"),
        ("setup: |", "setup: k = 2", 29, "under `|`"),
        ("mse(y, p)\n    sizes", "mse(y, lambda v: v)\n    sizes", 31, "`call` holds `: `"),
        ("mse([1, 2], [2, 4])", "mse({'a': 1})", 22, "`call` holds `: `"),
        ("Subtract first.", r'"Find $\theta$."', 20, r"`\theta`"),
        ("Subtract first.", r'"Find $\sigma$."', 20, r"`\sigma`"),
        ("Subtract first.", "Note: subtract", 20, "in quotes"),
        ("Subtract first.", r'"\ud800"', 20, "half of a character"),
        ("Subtract first.", r'"\UFFFFFFFF"', 1, "not valid YAML"),
        ("format: 1", "%YAML 1.3\n---\nformat: 1", 1, "not valid YAML"),
        ("Subtract first.", "`np.mean` helps.", 20, "in quotes"),
        ("format: 1", "format:\u00a01", 1, "non-breaking space"),
        ("mean()), 4)", "mean(), 4)", 14, "not valid Python"),
        ("easy ", "simple ", 3, "'easy', 'medium' or 'hard'"),
        ("mse(y, p)\n    sizes", "mae(y, p)\n    sizes", 31, "never uses `mse`"),
    ],
)
def test_a_slip_gets_its_file_line_and_cause(old, new, line, cause):
    message = str(refusal(SAMPLE.replace(old, new)))
    assert message.startswith(f"mse.yaml:{line}: ")
    assert cause in message


@pytest.mark.parametrize("tests", ["tests:", "tests: []"])
def test_empty_tests(tests):
    error = refusal(SAMPLE.partition("tests:")[0] + tests)
    assert error.line == 25
    assert "empty" in error.cause


BOMBS = {
    "aliases": "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 9}]\n" for i in range(15)),
    "merges": "a0: &a0 {}\n" + "".join(f"a{i + 1}: &a{i + 1} {{<<: [{f'*a{i},' * 9}]}}\n" for i in range(15)),
    "cycle": "a: &a [*a]",
    "brackets": "a: " + "[" * 100_000,
    "keyed brackets": "a: " + "{a: " * 50_000,
    "dashes": "a:\n" + "- " * 100_000,
    "wide": "a: [" + "1," * 100_000 + "]",
    "long": "#" * 10**6,
    "long sum": SAMPLE.replace("mse(y, p)\n    sizes", "mse(1" + "+1" * 20_000 + ")\n    sizes"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_what_is_too_large_or_deep_is_refused(name):
    assert any(word in refusal(BOMBS[name]).cause for word in ("large", "deep"))


@pytest.mark.parametrize(("data", "cause"), [(b"a: b\nc: \xe9", ":2: the file is not UTF-8"), (b"", "set of keys")])
def test_unreadable_files(tmp_path, data, cause):
    (tmp_path / "mse.yaml").write_bytes(data)
    with pytest.raises(ExerciseError, match=cause):
        load(tmp_path / "mse.yaml")


PIECES = [
    *"\n\t\0\x85\u2028\ud800\ufeff[]{}\"'|>&*!%#?-:,\\~",
    *(": ", "- ", "? ", "<<: ", "&a ", "*a", "!!int ", "!!float ", "!!bool ", "!!set ", "!!binary ", "!<", "%0"),
    *("0x_", "0o", ".nan", "1e999", "\n---\n", "\nplots: [{curves: [{z: 1}], heat_map: 3}]\n", "\n    expect: "),
]
edits = st.tuples(st.integers(0, 46), st.booleans(), st.lists(st.sampled_from(PIECES), max_size=4).map("".join))


@settings(max_examples=250)
@given(edits)
def test_any_text_loads_or_is_refused_with_a_line(edit):
    row, keeps_key, junk = edit
    lines = [*SAMPLE.split("\n"), ""]
    lines[row] = lines[row].partition(": ")[0] + ": " + junk if keeps_key else junk + lines[row]
    try:
        assert read("\n".join(lines)).spec.tests
    except ExerciseError as error:
        assert error.line >= 1 and str(error).encode()
