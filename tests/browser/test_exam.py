import re

from playwright.sync_api import expect

from tests.app.samples import RIGHT, WRONG
from tests.browser.audit import faults_on
from tests.browser.steps import follow, open_exercise, press, register, submit
from tests.browser.teaching import confirm, draft_assignment, sign_in_as_instructor, start_course


def sit_an_exam(teacher, learner, server):
    """Yields as each of the pages for allowances is on show."""
    sign_in_as_instructor(teacher, server)
    home, code = start_course(teacher, "Examined")
    draft_assignment(teacher, "Midterm", "doubling")
    teacher.get_by_text("Exam", exact=True).click()
    teacher.get_by_label("Timer, in minutes").fill("40")
    teacher.locator("[name=results]").select_option("false")
    press(teacher, "Save the assignment")
    expect(teacher.locator("main")).to_contain_text("Extensions")
    email = register(learner)
    learner.request.post("/api/courses/join", data={"join_code": code})
    teacher.goto(f"{home}/policy")
    teacher.get_by_label("Learners").fill(email)
    teacher.get_by_label("Time on a timer").fill("1.5")
    press(teacher, "Save the accommodation")
    expect(teacher.get_by_role("row", name=email)).to_contain_text("1.5 times")
    yield "policy"

    learner.goto(home)
    expect(learner.locator("main")).to_contain_text("You then have 60 minutes.")
    expect(learner.locator("main")).not_to_contain_text("Doubling")
    assert faults_on(learner, ["a timer to start"]) == []
    confirm(learner, "Start the timer")
    timer = learner.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"5\d:\d\d left"))
    open_exercise(learner)
    for program in (WRONG, RIGHT):
        submit(learner, program, "Received")
    expect(learner.locator("#solved")).to_be_hidden()
    expect(timer).to_have_text(re.compile(r"5\d:\d\d left"))
    assert faults_on(learner, ["a running timer"]) == []

    teacher.goto(home)
    follow(teacher, "Extensions in Midterm")
    teacher.get_by_label("Learners").fill(email)
    teacher.get_by_label("Extra minutes").fill("30")
    press(teacher, "Give the extension")
    expect(teacher.locator("main")).to_contain_text("30 extra minutes")
    yield "extensions"
    learner.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(timer).to_have_text(re.compile(r"1:2\d:\d\d left"))

    teacher.goto(home)
    press(teacher, "Release the results")
    expect(teacher.locator("#form-problem")).to_contain_text("still open to 1 learner")
    press(teacher, "Yes, go on")
    expect(teacher.locator("main")).to_contain_text("are released")
    learner.goto(home)
    expect(learner.locator("main")).to_contain_text("10 / 10")


def test_a_timed_exam_from_setting_it_to_releasing_its_results(new_page, server):
    teacher = new_page()
    assert faults_on(teacher, sit_an_exam(teacher, new_page(), server)) == []
