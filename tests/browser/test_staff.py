"""An instructor sets up sections and an assistant, tries the course as a learner, and moves on to next term."""

from playwright.sync_api import expect

from tests.browser.audit import faults_on
from tests.browser.steps import editor, follow, press
from tests.browser.teaching import open_tab, preview_roster, sign_in_as_instructor, start_course


def story(page, assistant, server):
    sign_in_as_instructor(page, server)
    home, code = start_course(page, "Spring")
    page.request.post(f"/api{home}/assignments", data={"title": "Week 1", "exercises": ["doubling"]})
    preview_roster(page, "Email,Groups\none@example.org,Lab 1\ntwo@example.org,Lab 2\n")
    press(page, "Import the roster")

    email = f"{code.lower()}@example.org"
    assistant.goto(server.user("add", email))
    press(assistant, "Sign in")
    page.get_by_label("An assistant's email").fill(email)
    page.get_by_label("Whom the assistant sees").select_option(label="Only Lab 1")
    press(page, "Add the assistant")
    follow(page, f"Details: {email}")
    expect(page.get_by_label("Lab 1")).to_be_checked()
    yield "an assistant's details"
    assistant.goto(f"{home}/gradebook")
    expect(assistant.get_by_role("rowheader")).to_have_text(["one@example.org"])
    open_tab(assistant, "People")
    assert faults_on(assistant, ["an assistant's class list"]) == []

    page.goto(f"{home}/sections")
    page.get_by_text("Add learners, rename or delete Lab 1").click()
    page.get_by_label("Addresses, logins or ids").first.fill("nobody@example.org")
    page.get_by_role("button", name="Add them").first.click()
    expect(page.get_by_text("so nobody was added")).to_be_visible()
    yield "sections"
    page.get_by_role("link", name="1 learner").last.click()
    open_tab(page, "Gradebook")
    expect(page.get_by_role("rowheader")).to_have_text(["two@example.org"])

    open_tab(page, "Assignments")
    press(page, "See the course as a learner")
    page.get_by_role("link", name="Doubling").click()
    editor(page).wait_for()
    yield "as a learner"
    press(page, "Back to the staff's view")

    open_tab(page, "Settings")
    page.get_by_label("The copy's title").fill("Autumn")
    page.get_by_label("Its first assignment opens on").fill("2099-09-03")
    page.get_by_label("Archive this course too").check()
    press(page, "Make the copy")
    expect(page.get_by_text("Not open yet")).to_be_visible()
    page.goto("/courses")
    page.get_by_text("1 archived course").click()
    page.get_by_role("link", name="Spring").click()
    open_tab(page, "People")
    yield "an archived course's people"


def test_sections_an_assistant_a_learners_view_and_next_term(page, new_page, server):
    assert faults_on(page, story(page, new_page(), server)) == []
