from tests.app.samples import PASSWORD, RIGHT, WRONG
from tests.browser.audit import faults_on
from tests.browser.steps import follow, open_exercise, press
from tests.browser.teaching import (
    draft_assignment,
    open_tab,
    override,
    preview_roster,
    sign_in_as_instructor,
    start_course,
)

LONG_EMAIL = f"{'learner' * 8}@example.org"


def course_tour(page, learner, server):
    sign_in_as_instructor(page, server)
    home, code = start_course(page, "Introductiontomachinelearningwithoutspaces")
    preview_roster(page, f"Email,Name,ID\n{LONG_EMAIL},Learner Two,007\n")
    yield "roster"
    press(page, "Import the roster")
    page.get_by_text("Invited", exact=True).wait_for()
    yield "people"
    draft_assignment(page, "Week 1", "doubling")
    page.get_by_label("Attempts for each exercise").fill("5")
    yield "assignment"
    press(page, "Save the assignment")
    page.get_by_role("link", name="Edit Week 1").wait_for()
    yield "assignments"

    learner.request.post("/register", form={"email": f"{code}{LONG_EMAIL}", "password": PASSWORD})
    learner.request.post("/api/courses/join", data={"join_code": code})
    page.goto(f"{home}/people")
    page.get_by_role("button", name="Approve").click()
    page.get_by_text("is enrolled.").wait_for()
    for program in (WRONG, WRONG, RIGHT.replace("2 * ", "0.5 * ")):
        assert learner.request.post("/api/exercises/doubling/submissions", data={"code": program}).status == 200
    page.goto(f"{home}/insight")
    page.get_by_role("row", name=code).wait_for()
    yield "insight"
    follow(page, "What goes wrong")
    page.get_by_label("Tell everyone in this course").wait_for()
    yield "groups"
    open_tab(page, "Gradebook")
    yield "gradebook"
    page.get_by_role("row", name=code).get_by_role("link").click()
    override(page, 50, "Agreed in person.")
    yield "cell"
    page.locator("td a").first.click()
    page.get_by_text("Run just now").wait_for()
    yield "submission"
    page.goto(f"{home}/export")
    yield "export"
    press(page, "Make the files")
    yield "export files"
    page.goto(f"{home}/regrades")
    press(page, "Start")
    page.get_by_role("button", name="Apply").wait_for()
    yield "regrade"
    for path in (f"{home}/regrades", f"{home}/gradebook/ungraded", f"{home}/log", f"{home}/settings", "/courses"):
        page.goto(path)
        yield path

    page.context.add_cookies(learner.context.cookies())
    page.goto(home)
    page.get_by_text("Set by your instructor").wait_for()
    yield "a learner's standing"
    open_exercise(page)
    yield "an assigned exercise"


def test_each_course_page_is_accessible_in_both_themes_and_fits_a_phone(page, new_page, server):
    assert faults_on(page, course_tour(page, new_page(), server)) == []
