import io
import time

import pytest
from ruamel.yaml import YAML

from benchmarks import slips
from graders import limits
from graders.spec import catalogue
from graders.spec.slips import find_slip
from tests.graders.spec.sample import SAMPLE
from tests.graders.spec.test_exercise import read, refusal


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("solution: |", "solution:", 10, "a `|` is missing: write `solution: |`"),
        ("starter: |", "starter: l", 7, "write `starter` under `|`"),
        ("format: 1", "```yaml\nformat: 1", 1, "Markdown code fence"),
        ("  - Subtract", "  * Subtract", 20, "begins with a dash"),
        ("Subtract first.", "# of rows matters", 20, "loses “# of rows matters”"),
        ("  - |", "  -", 41, "write `- |`"),
        ("title: Mean", 'title: "Mean', 2, 'the quote " that begins `title` is never closed'),
        ("Subtract first.", "'Don't add.'", 20, "write an apostrophe in it twice"),
        ("[1, 7, 1000]", "[1, 7, 1000", 32, "a `[` in `sizes` is never closed"),
        ("Subtract first.", "`np.mean` helps.", 20, "begin with a backtick; put it in quotes"),
        ("Subtract first.", "**Subtract** first.", 20, "begin with an asterisk"),
        ("Subtract first.", "[Subtract] first.", 20, "begins with a bracket"),
        ("solution: |\n  import", "solution: |\n   import", 11, "first line of `solution`"),
        ("\n  def mse(y, p):\n      return", "\ndef mse(y, p):\n      return", 13, "part of `solution`"),
        ("\n  def mse(y, p):\n      return", "\n def mse(y, p):\n      return", 13, "start it with 2 spaces"),
        ("entrypoint:", "  entrypoint:", 6, "start it at the left edge"),
        ("  decimals", "decimals", 16, "start it with 2 spaces"),
        ("    call: mse(y, p)", "      call: mse(y, p)", 31, "start it with 4 spaces"),
        ("  - name: both", "   - name: both", 26, "start it with 2 spaces"),
        ("tests:", "tests", 25, "put a colon after `tests`"),
        ("decimals: 4", "decimals:4", 16, "put a space after `decimals:`"),
        ("  - name: random", "    name: random", 28, "put `- ` before it"),
        ("  - Subtract", "  Subtract", 20, "begins with a dash"),
        ("mse([1, 2], [2, 4])", "mse('a #b')", 22, "reads ` #` as the start of a comment"),
    ],
)
def test_a_slip_is_shown_on_its_line(old, new, line, cause):
    error = refusal(SAMPLE.replace(old, new))
    assert (error.line, cause in error.cause) == (line, True), error


def test_random_slips_are_shown_on_their_lines():
    made = slips.slips(slips.files_of_tracks(0)[::20], seed=3, count=4 * len(slips.KINDS))
    hits = [error.line == slip.line for slip in made if (error := slips.refusal(slip))]
    assert len(hits) > 50
    assert sum(hits) >= 0.9 * len(hits)


def test_no_slip_is_seen_in_a_sound_file():
    texts = [file.read_text() for file in catalogue.find_files([catalogue.BUILT_IN])]
    for data in map(YAML(typ="safe").load, texts[::40]):
        for mapping, sequence, offset in ((2, 2, 0), (4, 6, 4)):
            yaml, text = YAML(typ="safe", pure=True), io.StringIO()
            yaml.indent(mapping, sequence, offset)
            yaml.dump(data, text)
            texts.append(text.getvalue())
    assert [slip for slip in map(find_slip, texts) if slip] == []


HOSTILE = {
    "quotes": ("hints: [", "'a', ", "'"),
    "open quotes": ("hints:\n", "  - 'a\nb'\n", "'"),
    "wrapped": ("title: a\n", "  b\n", "  c: d"),
    "spaces": ("hints: [a,", " ", "x"),
    "dashes": ("hints:\n", "- a\n", "-b"),
    "comments": ("title: a\n", " #\n", " b"),
    "block": ("prompt: |\n", " a:\n", "b"),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_the_search_is_quick_on_the_largest_file(name):
    start, middle, end = HOSTILE[name]
    started = time.process_time()
    assert find_slip(start + middle * (limits.SPEC_BYTES // len(middle)) + end)
    assert time.process_time() - started < 3


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("Subtract first.", "Divide by the # of samples.", 20, "loses “# of samples.”"),
        ("Subtract first.", "Divide by\n    # of samples.", 21, "loses “# of samples.”"),
        ("Subtract first.", "Write `x  # note` first.", 20, "`hints` loses"),
        ("both signs", "&c and so on", 26, "as an anchor"),
        ("both signs", "large # samples", 26, "`name` loses “# samples”"),
        ("Subtract first.", "Use x.size # not len(x)", 20, "`hints` loses"),
        ("both signs", "case #2", 26, "`name` loses “#2”"),
        ("both signs", "#2 both signs", 26, "`name` loses “#2 both signs”"),
        ("You summed the errors.", "You forgot that n means # samples.", 34, "`message` loses"),
        ("[1, 7, 1000]", "[1, 7, 1,500]", 32, "reads `1,500` as two items; write `1500`"),
        ("[1, 7, 1000]", "[1,7,1,000]", 32, "reads `1,000` as two items"),
        ("hints:\n  - Subtract first.", "hints: [Subtract, then square.]", 19, "splits this text in two"),
        (
            "name: both signs\n    call: mse([1, 5, 2], [2, 3, 2.5])",
            "{name: big, sparse, call: mse(1)}",
            26,
            "`sparse`",
        ),
        (
            "call: mse(y, p)\n    sizes",
            "call: mse(y, p)\n    check: |\n      assert 1\n      weight: 2\n    sizes",
            34,
            "`weight`",
        ),
        ("prompt: |\n", "prompt:\n  One.\n\n", 4, "a `|` is missing"),
    ],
)
def test_text_that_yaml_changes_is_pointed_out(old, new, line, cause):
    (found,) = read(SAMPLE.replace(old, new)).document.misreadings
    assert (found.line, cause in found.cause) == (line, True), found


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Subtract first.", "Subtract first. # the easy hint"),
        ("Subtract first.", "Subtract first  # of all hints the easiest"),
        ("Subtract first.", "'Divide by the # of samples.'"),
        ("Subtract first.", "Subtract first\n  #- An old hint."),
        ("both signs", "both signs # TODO more"),
        ("both signs", "signs in C# and F#"),
        ("mse([1, 2], [2, 4])", "mse([1, 2], [2, 4]) #simple"),
        ("decimals: 4", "decimals: 4 #places"),
        ("[1, 7, 1000]", "[1,10,100]"),
        ("name: both signs\n    call: mse([1, 5, 2], [2, 3, 2.5])", "{call: &c mse(1)}\n  - {call: *c}"),
        ("    explain: The errors are 1 and 2.", "    explain: # to be written"),
        ("name: both signs\n    call: mse([1, 5, 2], [2, 3, 2.5])", "{name: , call: mse(1)}"),
    ],
)
def test_ordinary_comments_and_lists_raise_no_alarm(old, new):
    assert read(SAMPLE.replace(old, new)).document.misreadings == []
