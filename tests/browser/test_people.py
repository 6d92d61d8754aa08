import secrets

from playwright.sync_api import expect

from tests.app.samples import PASSWORD, WRONG
from tests.browser.audit import faults_on
from tests.browser.steps import fill_in_account, follow, press
from tests.browser.teaching import confirm, open_tab, preview_roster, sign_in_as_instructor, start_course


def people_tour(page, other, server):
    """A place is taken by the wrong person, and its owner gets it back."""
    listed, private = (f"{name}-{secrets.token_hex(4)}@example.org" for name in ("listed", "private"))
    sign_in_as_instructor(page, server)
    home, code = start_course(page, "Learning machines")
    preview_roster(page, f"Email,Name,ID,Login\n{listed},Learner One,007,\n,Learner Two,008,two\n")
    yield "roster"
    press(page, "Import the roster")
    confirm(page, "Remove: two")
    page.get_by_text("1 removed").wait_for()
    other.request.post("/register", form={"email": listed, "password": PASSWORD})
    other.request.post("/api/courses/join", data={"join_code": code})
    open_tab(page, "People")
    page.get_by_text("1 waiting for approval").wait_for()
    yield "people"
    press(page, f"Approve {listed}")
    page.get_by_text(f"{listed} is enrolled").wait_for()
    follow(page, f"Details: {listed}")
    page.get_by_label("Someone else's").check()
    yield "an enrolled learner"
    confirm(page, "Take it back")
    link = page.locator("#invitation-link").inner_text()
    yield "an invited learner"
    assert other.request.get(home).status == 404

    page.context.clear_cookies()
    page.request.post("/api/exercises/doubling/submissions", data={"code": WRONG})
    page.goto(link)
    follow(page, "Create an account")
    page.get_by_label("No, leave it here").check()
    yield "the guest's work"
    fill_in_account(page, private)
    yield "an invitation"
    press(page, "Accept")
    page.wait_for_url(home)
    assert page.request.get("/api/exercises/doubling/submissions").json() == []
    follow(page, "Account")
    press(page, "Delete it all…")
    page.get_by_label("Your password").fill("not the password")
    press(page, "Delete for good")
    expect(page.get_by_role("dialog")).to_contain_text("That is not your password")
    expect(page.get_by_role("dialog")).to_contain_text("“Learning machines” will keep")
    yield "deleting an account"


def test_each_page_about_people_works_and_is_accessible(page, new_page, server):
    assert faults_on(page, people_tour(page, new_page(), server)) == []
