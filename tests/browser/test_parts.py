"""A learner works through an exercise that has a part of every kind."""

import pytest
from playwright.sync_api import expect

from graders.spec import parse
from tests.app.homework import HOMEWORK, PNG
from tests.app.samples import write_exercises
from tests.browser.audit import faults_on
from tests.browser.steps import code_in, expect_saved, expect_verdict, hold, open_exercise, press, write
from tests.servers import Server

QUIZ = "{format: 1, title: Quiz, prompt: Answer., parts: [{prompt: Half of 3, variable: q, number: 1.5, tolerance: 0}]}"
SOLUTION = parse(HOMEWORK, "line", file="line.yaml", folder="tests").spec.solution


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    exercises = write_exercises(folder / "exercises")
    (exercises / "line.yaml").write_text(HOMEWORK)
    (exercises / "quiz.yaml").write_text(QUIZ)
    with Server(folder / "data", exercises=exercises) as server:
        yield server


def test_answers_are_checked_kept_submitted_and_restored(page):
    a, b, c, d, e, f, g = (page.locator(f"#part-{letter}") for letter in "abcdefg")
    open_exercise(page, "line")
    write(page, SOLUTION.partition("fitted")[0])
    c.get_by_role("radio").first.check()
    d.get_by_role("textbox").fill("a third")
    e.get_by_role("textbox").fill('Its weight is $x^2$,\n\n"by far".')
    expect(d).to_contain_text("Cannot be read")
    d.get_by_role("textbox").fill("0,33")
    press(page, "Preview")
    expect(e.locator(".written math")).to_be_visible()
    g.get_by_role("checkbox").nth(1).check()
    press(page, "Check")
    expect(g).to_contain_text("That one bends.")
    f.locator("input").set_input_files({"name": "notes.txt", "mimeType": "text/plain", "buffer": b"Notes"})
    expect(f).to_contain_text("is not a picture")
    with hold(page, "**/figures") as held:
        f.locator("input").set_input_files({"name": "plot.png", "mimeType": "image/png", "buffer": PNG})
    press(page, "Submit")
    held[0].continue_()
    expect_verdict(page, "Error")
    expect_saved(page)

    for is_new_visit in (False, True):
        if is_new_visit:
            open_exercise(page, "line")
        for part, text in ((a, "3 of 3 points"), (c, "twice as far"), (d, "Right"), (f, "Awaits"), (g, "bends")):
            expect(part).to_contain_text(text)
    assert "answer" not in code_in(page)
    expect(e.get_by_role("textbox")).to_have_value('Its weight is $x^2$,\n\n"by far".')
    expect(f.get_by_role("img")).to_have_js_property("naturalWidth", 1)

    c.get_by_role("radio").last.check()
    expect(c).not_to_contain_text("Not right")
    press(page, "Reset")
    press(page, "Reset the code")
    write(page, SOLUTION)
    press(page, "Submit")
    expect_verdict(page, "Handed in")
    expect(b).to_contain_text("Right")
    assert faults_on(page, ["parts"]) == []

    page.goto("/submissions/1")
    expect(page.locator("img.figure")).to_have_js_property("naturalWidth", 1)
    press(page, "Restore to the editor")
    expect(c.get_by_role("radio").first).to_be_checked()

    other_tab = page.context.new_page()
    open_exercise(other_tab, "line")
    other_tab.locator("#part-d input").fill("3")
    expect_saved(other_tab)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(d.get_by_role("textbox")).to_have_value("3")

    page.goto("/exercises/quiz")
    page.get_by_label("Your answer to (a)").fill("3/2")
    expect(page.get_by_role("textbox", name="Your code")).to_be_hidden()
    press(page, "Submit")
    expect_verdict(page, "Accepted")
