import secrets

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
    press(author, "Make it private")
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
    expect(author.locator("#trial h2").first).to_have_text("Wrong answer")
    expect(author.locator("#trial")).to_contain_text("918273")
    expect(author.locator("#trial .canvas svg")).to_have_count(2)
    write(author, "def f(x):\n    return missing\n", "A submission")
    press(author, "Submit as a learner")
    expect(author.locator("#code .cm-lintRange-error").first.locator("..")).to_contain_text("missing")


def test_two_editors_choose_whose_text_stays(author, new_page, signed_in):
    create(author)
    other = new_page(storage_state=signed_in)
    other.goto(author.url)
    write(author, "# first")
    expect_saved(author)
    write(other, "# second")
    expect(other.locator("#notice del")).to_have_text("- # first")
    assert download(other) == "# second"
    press(other, "Overwrite theirs with mine")
    expect_saved(other)
    write(author, "# third")
    press(author, "Take theirs")
    expect_saved(author)
    assert download(author) == author.request.get(f"{author.url}/download").text() == "# second"


def test_an_upload_replaces_the_draft_unless_it_is_not_usable(author):
    create(author)
    for content, shown in [
        (b"\xef\xbb\xbf" + STRONG.replace("\n", "\r\n").encode(), "Folding"),
        (b"caf\xe9", "not UTF-8"),
        (b"#" * 300_000, "larger than the limit"),
    ]:
        author.locator("#upload").set_input_files({"name": "a.yaml", "mimeType": "text/yaml", "buffer": content})
        expect(author.locator("#upload-problem, #learner-view").get_by_text(shown)).to_be_visible()
    assert download(author) == STRONG


def studio_tour(page):
    exercise_id = create(page, "doubling")
    write(page, "title: [")
    page.locator("#problems p").wait_for()
    yield "preview with an error"
    write(page, sample(exercise_id))
    press(page, "Try it")
    press(page, "Submit as a learner")
    page.locator("#trial .verdict").wait_for()
    yield "trial"
    publish(page, "Published as version 1")
    write(page, WEAK)
    publish(page, "Not fit to publish")
    revision = page.request.post(f"{page.url}/draft", data={"text": "", "revision": 1}).json()["revision"]
    page.request.post(f"{page.url}/draft", data={"text": "# theirs " * 30, "revision": revision})
    write(page, STRONG)
    page.get_by_text("Take theirs").wait_for()
    yield "review and conflict"
    press(page, "Take theirs")
    expect_saved(page)
    press(page, "Publish…")
    yield "dialog"
    page.goto(f"/studio/{exercise_id}/versions")
    yield "versions"
    page.goto("/studio")
    yield "list"


def test_the_studio_is_accessible_in_both_themes_and_fits_a_phone(author):
    assert faults_on(author, studio_tour(author)) == []
