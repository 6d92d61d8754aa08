"""What an instructor does in the browser."""

import secrets

from playwright.sync_api import expect

from tests.browser.steps import follow, press


def sign_in_as_instructor(page, server):
    page.goto(server.user("add", f"instructor-{secrets.token_hex(4)}@example.org", "--instructor"))
    press(page, "Sign in")
    page.get_by_role("link", name="Studio").wait_for()


def start_course(page, title):
    """Gives its path and its join code."""
    page.goto("/courses")
    page.get_by_label("Title").fill(title)
    page.get_by_label("Time zone").fill("Europe/Paris")
    press(page, "Create the course")
    code = page.locator("#join-code").inner_text()
    return page.evaluate("location.pathname"), code


def confirm(page, name):
    """Presses a button that asks first, and says yes."""
    press(page, name)
    page.get_by_role("dialog").get_by_role("button", name=name.partition(":")[0]).click()


def open_tab(page, name):
    link = page.get_by_role("navigation", name="Course").get_by_role("link", name=name)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def preview_roster(page, text):
    open_tab(page, "People")
    page.get_by_label("A CSV file").set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
    )
    press(page, "Preview")
    page.get_by_text("Nothing has changed yet").wait_for()


def draft_assignment(page, title, exercise_id):
    open_tab(page, "Assignments")
    follow(page, "New assignment")
    page.get_by_label("Title").fill(title)
    box = page.locator(f"[name=exercise][value={exercise_id}]")
    box.wait_for(state="attached")
    if not box.is_visible():
        page.locator("details", has=box).locator("summary").click()
    box.check()


def override(page, percent, comment):
    page.get_by_label("Score, in per cent").fill(str(percent))
    page.get_by_label("Comment").fill(comment)
    press(page, "Override")
    page.get_by_text(f"Overridden: {comment}").wait_for()
