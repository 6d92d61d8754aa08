import random
import secrets
from textwrap import indent

import pytest
from playwright.sync_api import expect

from app.authoring.scaffold import sample
from tests.app.samples import WRONG
from tests.browser.audit import faults_on
from tests.browser.steps import expect_saved, follow, open_exercise, press, submit
from tests.support import exercise_yaml

SOLUTION = "def f(x):\n    return x if x < 10 else -x\n"
WEAK = exercise_yaml(SOLUTION, ["f(3)"], title="Folding")
STRONG = exercise_yaml(SOLUTION, ["f(3)", "f(10)"], title="Folding")


@pytest.fixture(scope="module")
def signed_in(browser, server):
    page = browser.new_page()
    page.goto(server.user("add", "author@example.org", "--instructor").split()[-1])
    page.locator("main button").click()
    page.get_by_role("link", name="Studio").wait_for()
    yield page.context.storage_state()
    page.close()


@pytest.fixture
def author(new_page, signed_in):
    return new_page(storage_state=signed_in)


def create(page, original=""):
    exercise_id = f"draft-{secrets.token_hex(3)}"
    page.goto("/studio")
    page.locator("[name=id]").fill(exercise_id)
    page.get_by_label("Start from").select_option(original)
    press(page, "Create a draft")
    page.locator("#learner-view .title").wait_for()
    return exercise_id


def write(page, text, editor="The exercise, as YAML"):
    page.get_by_role("textbox", name=editor).focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def publish(page, verdict, audience="Private"):
    press(page, "Publish…")
    page.get_by_label(f"{audience}:").check()
    press(page, "Check and publish")
    expect(page.locator("#review h2")).to_have_text(verdict)


def download(page):
    with page.expect_download() as started:
        follow(page, "Download")
    return started.value.path().read_text()


def test_an_instructor_writes_checks_and_publishes_and_a_guest_solves_it(author, page):
    exercise_id = create(author)
    write(author, WEAK)
    publish(author, "Not fit to publish", "Public")
    expect(author.locator("#review ins").first).to_have_text("+ return x if x <= 10 else -x")
    assert page.goto(f"/exercises/{exercise_id}").status == 404
    write(author, STRONG)
    press(author, "Check again")
    expect(author.locator("#review h2")).to_have_text("Fit to publish")
    publish(author, "Published as version 1", "Public")
    open_exercise(page, exercise_id)
    submit(page, SOLUTION, "Accepted")
    # Other tests share this server's catalogue.
    follow(author, "Versions")
    press(author, "Make it private…")
    author.locator("#confirmation [value=yes]").click()
    expect(author.get_by_text("Private, version 1")).to_be_visible()


def test_the_preview_follows_the_file_and_errors_are_on_their_lines(author):
    create(author)
    write(author, STRONG)
    expect(author.locator("#learner-view .title")).to_have_text("Folding")
    for text, cause, line in [
        (STRONG.replace("prompt:", "promt:"), "prompt", "promt:"),
        (STRONG.replace("else -x", "else y"), "NameError", "else y"),
        (STRONG + "plots:\n- {title: A, curves: [{x: '[1]', y: nothing}]}\n", "cannot be drawn", "title: A"),
    ]:
        write(author, text)
        expect(author.locator("#problems")).to_contain_text(cause)
        expect(author.locator("#yaml .cm-lintRange-error").first.locator("..")).to_contain_text(line)
        expect(author.locator("#learner-view .title")).to_have_text("Folding")
    write(author, STRONG)
    expect_saved(author)
    expect(author.locator("#problems")).to_be_empty()


def test_trying_a_submission_shows_hidden_cases_plots_and_its_own_errors(author):
    create(author, "doubling")
    press(author, "Try it")
    write(author, WRONG, "A submission")
    press(author, "Submit as a learner")
    expect(author.locator("#submission h2").first).to_have_text("Wrong answer")
    expect(author.locator("#submission")).to_contain_text("918273")
    expect(author.locator("#submission .canvas svg")).to_have_count(2)
    write(author, "def f(x):\n    return missing\n", "A submission")
    press(author, "Submit as a learner")
    expect(author.locator("#code .cm-lintRange-error").first.locator("..")).to_contain_text("missing")


def type_at(page, line, text):
    """At the end of a line, counted from 1."""
    page.get_by_role("textbox", name="The exercise, as YAML").focus()
    for key in ("Control+Home", *["ArrowDown"] * (line - 1), "End"):
        page.keyboard.press(key)
    page.keyboard.insert_text(text)


def stored(page):
    return page.request.get(f"{page.url}/download").text()


@pytest.fixture
def pair(author, new_page, signed_in):
    """Two pages on one draft, of which the second hears nothing until it is put online."""
    create(author)
    write(author, "# a\n# b\n# c\n")
    expect_saved(author)
    other = new_page(storage_state=signed_in)
    other.goto(author.url)
    other.route("**/draft*", lambda route: route.abort())
    return author, other


def test_changes_to_neighbouring_lines_are_merged_on_both_pages(pair):
    author, other = pair
    type_at(author, 1, "1")
    expect_saved(author)
    type_at(other, 2, "2")
    expect(other.locator("#save-state")).to_have_text("Not saved")
    other.unroute("**/draft*")
    expect_saved(other)
    expect(author.locator("#draft-notice")).to_contain_text("has changed this draft")
    other.keyboard.insert_text("3")
    expect(author.locator("#yaml")).to_contain_text("# b23")
    assert download(author) == download(other) == stored(author) == "# a1\n# b23\n# c\n"


@pytest.mark.parametrize(
    ("choice", "line"), [("Use my lines", "# aY"), ("Use their lines", "# aX"), ("Keep both", "# aX\n# aY")]
)
def test_a_conflict_costs_only_its_own_lines_and_those_are_kept(pair, choice, line):
    author, other = pair
    type_at(author, 1, "X")
    type_at(author, 2, "1")
    expect_saved(author)
    type_at(other, 1, "Y")
    type_at(other, 3, "2")
    other.unroute("**/draft*")
    expect(other.locator("#draft-notice del")).to_have_text("- # aX")
    expect(other.locator("#save-state")).to_have_text("Not saved")
    press(other, choice)
    expect_saved(other)
    expect(author.locator("#yaml")).to_contain_text("# c2")
    assert download(author) == download(other) == stored(author) == f"{line}\n# b1\n# c2\n"
    author.goto(f"{author.url}/drafts")
    author.get_by_role("row").filter(has_text="In conflict").get_by_role("button", name="Restore").click()
    expect(author.locator("#yaml")).to_contain_text("# aY# b# c2")


def test_a_lost_reply_is_no_conflict_with_oneself(author):
    create(author)
    author.route("**/draft", lambda route: (route.fetch(), route.abort()), times=1)
    write(author, "# half")
    expect(author.locator("#save-state")).to_have_text("Not saved")
    author.keyboard.insert_text(" more")
    expect_saved(author)
    assert (stored(author), author.locator("#draft-notice").inner_text()) == ("# half more", "")


def test_a_stale_page_saves_and_publishes_and_does_not_make_it_public_again(author, new_page, signed_in, page):
    exercise_id = create(author)
    write(author, STRONG)
    publish(author, "Published as version 1", "Public")
    press(author, "Publish…")
    other = new_page(storage_state=signed_in)
    other.goto(author.url)
    write(other, STRONG.replace("Folding", "Folded"))
    expect_saved(other)
    other.request.post(f"{other.url}/visibility", form={"public": "False"})
    press(author, "Check and publish")
    expect(author.locator("#review h2")).to_have_text("Published as version 2")
    expect(author.locator("#badges")).to_have_text("Private, version 2")
    assert page.goto(f"/exercises/{exercise_id}").status == 404


def test_merging_loses_no_line_and_conflicts_only_where_both_changed_one(author):
    create(author)
    rng, cases = random.Random(0), []
    for _ in range(500):
        base = [f"line {number}" for number in range(rng.randint(1, 8))]
        changed = [{line for line in base if rng.random() < 0.3} for _ in "ab"]
        mine, theirs = (
            [line + tag * (line in lines) for line in base] for tag, lines in zip("MT", changed, strict=True)
        )
        both = [line + "M" * (line in changed[0]) + "T" * (line in changed[1]) for line in base]
        cases.append((["\n".join(each) for each in (base, mine, theirs)], changed[0] & changed[1], "\n".join(both)))
    module = author.locator("script[src$='studio/main.js']").get_attribute("src").replace("main.js", "merge.js")
    merging = "async ([module, all]) => { const { merge } = await import(module); return all.map((x) => merge(...x)) }"
    for (texts, shared, both), merged in zip(
        cases, author.evaluate(merging, [module, [x[0] for x in cases]]), strict=True
    ):
        assert {each["mine"][0][:-1] for each in merged["conflicts"]} == shared, texts
        assert merged["text"] == both.replace("MT", "M"), texts


def test_an_upload_asks_first_and_keeps_what_it_replaces(author):
    create(author)
    write(author, "# saved work")

    def choose(content):
        author.locator("#upload").set_input_files({"name": "a.yaml", "mimeType": "text/yaml", "buffer": content})

    for content, shown in [(b"", "is empty"), (b"caf\xe9", "not UTF-8"), (b"#" * 300_000, "larger than the limit")]:
        choose(content)
        expect(author.locator("#upload-problem")).to_contain_text(shown)
    choose(b"# declined")
    author.locator("#replace").get_by_role("button", name="Cancel").click()
    assert download(author) == "# saved work"
    choose(b"\xef\xbb\xbf" + STRONG.replace("\n", "\r\n").encode())
    press(author, "Replace it")
    expect(author.locator("#learner-view .title")).to_have_text("Folding")
    assert download(author) == STRONG
    follow(author, "Earlier drafts")
    author.get_by_role("row").filter(has_text="upload").get_by_role("button", name="Restore").click()
    expect(author.locator("#yaml")).to_contain_text("# saved work")


def test_python_in_a_block_is_indented_as_python_and_prose_is_not(author):
    create(author)
    write(author, "prompt: |\n  Say:")
    author.keyboard.type("\nso")
    author.keyboard.insert_text("\nmistakes:\n  - message: No\n    code: |\n      def f(x):")
    author.keyboard.type("\nif x:\nx = 1\nelse:\nx = 2\n")
    author.keyboard.press("Shift+Tab")
    author.keyboard.type("return x")
    code = "def f(x):\n    if x:\n        x = 1\n    else:\n        x = 2\n    return x"
    assert (
        download(author) == f"prompt: |\n  Say:\n  so\nmistakes:\n  - message: No\n    code: |\n{indent(code, ' ' * 6)}"
    )


def studio_tour(page):
    exercise_id = create(page, "doubling")
    write(page, "title: [")
    page.locator("#problems p").wait_for()
    yield "preview with an error"
    write(page, sample(exercise_id))
    press(page, "Try it")
    press(page, "Submit as a learner")
    page.locator("#submission .verdict").wait_for()
    yield "submission"
    publish(page, "Published as version 1")
    write(page, WEAK)
    publish(page, "Not fit to publish")
    expect_saved(page)
    page.route("**/draft?*", lambda route: route.abort())
    revision = page.request.get(f"{page.url}/draft").json()["revision"]
    page.request.post(f"{page.url}/draft", data={"text": "# theirs " * 30, "revision": revision})
    write(page, STRONG)
    page.get_by_text("Use their lines").wait_for()
    page.unroute("**/draft?*")
    yield "review and conflict"
    press(page, "Use their lines")
    expect_saved(page)
    press(page, "Publish…")
    yield "dialog"
    page.goto(f"/studio/{exercise_id}/versions")
    yield "versions"
    follow(page, "Earlier drafts")
    page.get_by_role("link", name="Compare").first.click()
    yield "earlier drafts"
    page.goto("/studio")
    yield "list"
    follow(page, "The exercise format")
    yield "manual"


def test_the_studio_is_accessible_in_both_themes_and_fits_a_phone(author):
    assert faults_on(author, studio_tour(author)) == []
