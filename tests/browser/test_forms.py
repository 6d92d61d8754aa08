"""What forms do in the browser: questions, refusals, kept files, notices and ended logins."""

from playwright.sync_api import expect

from tests.browser.audit import faults_on
from tests.browser.steps import (
    code_in,
    editor,
    expect_saved,
    fill_in_account,
    follow,
    open_exercise,
    press,
    register,
    write,
)
from tests.browser.teaching import draft_assignment, open_tab, sign_in_as_instructor, start_course


def problem(page):
    return page.locator("#form-problem")


def tour(page, server):
    sign_in_as_instructor(page, server)
    page.goto("/courses")
    page.get_by_label("Title").fill("Forms")
    page.get_by_label("Time zone").fill("Europe/Pariss")
    press(page, "Create the course")
    expect(page.locator("[name=timezone]")).to_be_focused()
    page.wait_for_load_state()
    expect(page.locator("[name=timezone]")).to_have_value("Europe/Pariss")
    yield "a refusal"

    home, code = start_course(page, "Forms")
    open_tab(page, "People")
    page.get_by_label("A CSV file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b"email\nno\n"})
    press(page, "Preview")
    expect(page.locator("[name=file] + [data-kept-file]")).to_contain_text("a.csv")
    page.wait_for_url(f"**{home}/people")
    press(page, "Find")
    page.wait_for_url(f"**{home}/people?q=")

    press(page, "Replace it")
    yield "a confirmation"
    yes = page.get_by_role("dialog").get_by_role("button", name="Replace it")
    yes.dispatch_event("click", {"detail": 2})
    press(page, "Cancel")
    expect(page.locator("code.large")).to_have_text(code)
    press(page, "Replace it")
    yes.dblclick()
    expect(page.locator("#notice")).to_contain_text("The join code is now")

    draft_assignment(page, "Typed late", "doubling")
    login = page.context.cookies()
    page.context.clear_cookies()
    press(page, "Save the assignment")
    entered = page.get_by_label("What you had entered").input_value().splitlines()
    assert [line for line in entered if line.startswith(("title", "points"))] == [
        "title: Typed late",
        "points doubling: 10",
    ]
    yield "an ended login"
    page.context.add_cookies(login)
    page.get_by_role("button", name="Send it again").dblclick()
    expect(page.locator("#notice")).to_have_text("Made “Typed late”.")
    expect(page.get_by_role("heading", name="Typed late")).to_have_count(1)

    follow(page, "Edit")
    page.get_by_label("Solutions", exact=True).check()
    colleague = page.context.new_page()
    colleague.goto(page.url)
    press(page, "Save the assignment")
    page.locator("#notice").wait_for()
    colleague.get_by_label("Hints").uncheck()
    press(colleague, "Save the assignment")
    expect(colleague.locator("#notice")).to_contain_text("those were kept")
    colleague.close()
    page.go_back()
    page.evaluate("new Promise((resume) => setTimeout(resume, 100))")  # A browser restores fields just after loading.
    assert not page.get_by_label("Hints").is_checked()

    page.goto(f"{home}/export")
    page.get_by_label("Maximum for").fill("20")
    page.get_by_role("checkbox").uncheck()
    press(page, "Make the files")
    expect(problem(page)).to_have_text("Choose at least one assignment.")
    expect(page.get_by_label("Maximum for")).to_have_value("20")
    page.goto(f"{home}/gradebook/ungraded")
    yield "not graded"

    page.goto("/studio")
    page.get_by_label("Start from").select_option("doubling")
    page.get_by_label("Or upload").set_input_files({"name": "asked.yaml", "mimeType": "text/plain", "buffer": b"a: 1"})
    press(page, "Create a draft")
    expect(problem(page)).to_be_focused()
    yield "a question"
    with page.expect_navigation():
        page.locator("[name=id]").press("Enter")
    expect(problem(page)).to_be_focused()
    press(page, "Yes, go on")
    page.wait_for_url("**/studio/asked")

    page.context.clear_cookies()
    page.get_by_role("textbox", name="The exercise, as YAML").press("#")
    expect(page.locator("#draft-notice").get_by_role("link", name="Sign in again")).to_be_visible()
    page.context.add_cookies(login)
    expect_saved(page)


def test_forms_ask_refuse_and_keep_what_was_typed(page, server):
    assert faults_on(page, tour(page, server)) == []


def test_a_refusal_reopens_its_dialog(page):
    register(page)
    page.goto("/account")
    press(page, "Delete it all…")
    page.get_by_label("Your password").fill("wrong")
    press(page, "Delete for good")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text("That is not your password.")


def test_signing_in_asks_about_a_guests_unsent_text(page):
    email = register(page)
    page.context.clear_cookies()
    page.goto("/sign-in")
    expect(page.get_by_label("No, leave it here")).to_be_hidden()
    page.context.route("**/drafts", lambda route: route.abort())
    open_exercise(page)
    write(page, "someone_elses = 1")
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    other_tab = page.context.new_page()
    other_tab.goto("/sign-in?next=/exercises/doubling")
    other_tab.get_by_label("No, leave it here").check()
    fill_in_account(other_tab, email)
    assert "someone_elses" not in code_in(other_tab)


def test_signing_in_says_where_a_displaced_draft_is(page):
    email = register(page)
    page.context.clear_cookies()
    open_exercise(page)
    write(page, "the_guests = 1")
    expect_saved(page)
    before = editor(page).bounding_box()
    follow(page, "Sign in")
    fill_in_account(page, email)
    expect(page.locator("#notice")).to_contain_text("kept under History")
    after = editor(page).bounding_box()
    assert (after["x"], after["width"]) == (before["x"], before["width"])
