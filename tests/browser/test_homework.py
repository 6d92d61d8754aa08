"""The tutorial's second chapter: an instructor writes its homework in the studio, and a learner solves it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from app.demo.homework.make_data import write_folder
from tests.browser import test_studio as studio
from tests.browser.audit import faults_on
from tests.browser.steps import expect_saved, expect_verdict, follow, open_exercise, press, register, write

CHAPTER = (Path(__file__).parents[2] / "docs/homework.md").read_text()
(FIRST_TRY,) = re.findall(r"```python\n(.*?)```", CHAPTER, re.DOTALL)
SECOND_TRY = (
    FIRST_TRY.replace("loss.backward()", "optimiser.zero_grad()\n        loss.backward()")
    .replace("sklearn.tree import DecisionTreeRegressor", "sklearn.ensemble import HistGradientBoostingRegressor")
    .replace("DecisionTreeRegressor(max_depth=4)", "HistGradientBoostingRegressor()")
)
REVIEW_MS = 240_000


def assign(author, exercise_id):
    """Makes a course that assigns the exercise with a leaderboard, and gives its join code."""
    course = author.request.post("/api/courses", data={"title": "Bikes", "timezone": "UTC"}).json()
    author.goto(f"/courses/{course['id']}/assignments/new")
    author.get_by_label("Title", exact=True).fill("Homework 1")
    author.locator("[name=due]").fill("2099-01-01T12:00")
    author.get_by_text("For challenges").click()
    author.get_by_label("Show a leaderboard").check()
    author.locator(f"[name=exercise][value={exercise_id}]").evaluate("box => box.closest('details').open = true")
    author.locator(f"[name=exercise][value={exercise_id}]").check()
    author.get_by_label("Title", exact=True).press("Enter")
    author.get_by_role("link", name="Leaderboard").wait_for()
    return course["join_code"]


@pytest.mark.needs("torch")
def test_the_homework_goes_as_the_tutorial_says(new_page, server, tmp_path):
    text = write_folder(tmp_path).read_text()
    assert [each for each in re.findall(r"```yaml\n(.*?)```", CHAPTER, re.DOTALL) if each not in text] == []
    author, learner = new_page(), new_page()
    author.goto(server.user("add", "homework@example.org", "--instructor").split()[-1])
    author.locator("main button").click()
    author.get_by_role("link", name="Studio").wait_for()
    exercise_id = studio.create(author)
    press(author, "Files")
    author.locator("#add-files").set_input_files([each for each in tmp_path.iterdir() if each.suffix != ".yaml"])
    expect(author.locator("#file-list .badge")).to_have_count(5)
    studio.write(author, text)
    expect_saved(author)
    press(author, "Preview")
    expect(author.locator("#part-g")).to_contain_text("scored by RMSE, and lower is better", timeout=REVIEW_MS)
    press(author, "Publish…")
    author.get_by_label("Private:").check()
    press(author, "Check and publish")
    expect(author.locator("#review h2")).to_have_text("Published as version 1", timeout=REVIEW_MS)

    register(learner)
    assert learner.request.post("/api/courses/join", data={"join_code": assign(author, exercise_id)}).ok
    open_exercise(learner, exercise_id)
    expect(learner.get_by_role("img", name="Hires against")).to_have_js_property("naturalWidth", 600)
    write(learner, FIRST_TRY)
    press(learner, "Run")
    outcome = learner.locator(".outcome")
    expect(outcome).to_contain_text("they have the right form")
    expect(outcome.locator("img")).to_have_count(1)
    press(learner, "Submit")
    expect(outcome).to_contain_text(re.search(r"^> (.*)", CHAPTER, re.MULTILINE)[1].replace("`", ""))
    expect(learner.locator("#part-g")).to_contain_text("Beats the baseline")

    write(learner, SECOND_TRY)
    learner.locator("#part-c").get_by_role("textbox").fill("3/5")
    learner.get_by_label("Hand in what my code draws").check()
    learner.get_by_role("radio", name="Temperature alone").check()
    learner.locator("#part-h").get_by_role("textbox").fill("The best of 200 has fitted the public rows' noise.")
    press(learner, "Submit")
    expect_verdict(learner, "Handed in")
    expect(learner.locator("#part-g")).to_contain_text("Target reached")

    follow(learner, "Leaderboard")
    learner.get_by_label("Your name on").fill("Freewheeler")
    press(learner, "Join")
    expect(learner.get_by_role("row").last).to_contain_text("Freewheeler")
    assert faults_on(learner, ["leaderboard"]) == []
    follow(learner, "Bikes")
    expect(learner.get_by_text("Provisional")).to_be_visible()
    follow(author, "Leaderboard")
    press(author, "Clear the name Freewheeler")
    author.locator("#confirmation [value=yes]").click()
    expect(author.get_by_text("Not shown")).to_be_visible()
