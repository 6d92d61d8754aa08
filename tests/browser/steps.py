"""What a learner does in the browser."""

import secrets
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.app.samples import PASSWORD


def editor(page):
    return page.get_by_role("textbox", name="Your code")


def code_in(page):
    editor(page).wait_for()
    return "\n".join(page.locator(".cm-line").all_text_contents())


def open_exercise(page, exercise="doubling"):
    page.goto(f"/exercises/{exercise}")
    editor(page).wait_for()


def write(page, code):
    editor(page).focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(code)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()  # Or the next step could come before the page's scripts.


def expect_verdict(page, heading):
    expect(page.locator(".outcome[aria-busy=false] .verdict h2")).to_have_text(heading)


def submit(page, code, verdict):
    write(page, code)
    press(page, "Submit")
    expect_verdict(page, verdict)


def expect_saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def lose_replies(page, url):
    """The server acts on each such request, and the page hears nothing back."""
    page.route(url, lambda route: (route.fetch(), route.abort()))


@contextmanager
def hold(page, url):
    """The block sends a POST there, which hangs until the route in the list given is let go. Later ones pass."""
    held = []
    page.route(url, lambda route: route.fallback() if held or route.request.method != "POST" else held.append(route))
    yield held
    while not held:
        page.wait_for_timeout(20)


def fill_in_account(page, email):
    page.get_by_label("Email address").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Account", exact=True).wait_for()


def register(page):
    email = f"learner-{secrets.token_hex(4)}@example.org"
    page.goto("/register")
    fill_in_account(page, email)
    return email
