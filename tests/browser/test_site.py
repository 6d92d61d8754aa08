import json

from playwright.sync_api import expect

from tests.app.samples import PASSWORD, RIGHT
from tests.browser.steps import editor, expect_verdict, fill_in_account, follow, open_exercise, press, register, submit


def test_search_and_filters(page):
    open_exercise(page)
    submit(page, RIGHT, "Accepted")
    follow(page, "Exercises")
    titles = page.locator(".exercises .grow")
    page.get_by_role("searchbox").fill("PHOTOCOPIER")
    expect(titles).to_have_text(["Doubling"])
    page.get_by_role("searchbox").fill("")
    page.get_by_label("Track", exact=True).select_option("Samples")
    page.get_by_label("Difficulty").select_option("Hard")
    expect(titles).to_have_text(["Doubling a matrix"])
    page.reload()
    expect(titles).to_have_text(["Doubling a matrix"])
    page.get_by_label("State").select_option("Solved")
    expect(page.get_by_text("No exercise matches")).to_be_visible()
    page.get_by_label("Difficulty").select_option("All levels")
    expect(titles).to_have_text(["Doubling"])


def test_an_account_from_guest_to_deletion(page, new_page):
    open_exercise(page)
    submit(page, RIGHT, "Accepted")
    email = register(page)
    phone = new_page()
    open_exercise(phone)
    follow(phone, "Sign in")
    fill_in_account(phone, email)
    expect(phone.locator("#solved")).to_be_visible()

    follow(page, "Account")
    press(page, "Revoke")
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    page.get_by_text("It is revoked").wait_for()
    page.get_by_label("What it is for").fill("a script")
    press(page, "Create a token")
    expect(page.locator("#new-token")).to_contain_text("sg_")
    phone.reload()
    expect(phone.locator("#solved")).to_be_hidden()

    with page.expect_download() as download:
        follow(page, "Download it all")
    assert json.loads(download.value.path().read_text())["submissions"][0]["code"] == RIGHT
    press(page, "Delete it all…")
    page.get_by_label("Your password").fill(PASSWORD)
    press(page, "Delete for good")
    expect(page.get_by_text("Your account and your work are deleted")).to_be_visible()


def test_a_one_time_link_sets_a_password(page, server):
    link = server.user("add", "invited@example.org")
    page.goto(link)
    page.get_by_label("New password").fill(PASSWORD)
    press(page, "Sign in")
    follow(page, "Account")
    expect(page.get_by_text("invited@example.org")).to_be_visible()
    page.goto(link)
    expect(page.get_by_text("has been used")).to_be_visible()


def test_the_chosen_theme_is_remembered(page):
    page.goto("/")
    press(page, "Switch between light and dark")
    page.goto("/progress")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def tab_to(page, target, key="Tab"):
    target.wait_for()
    for _ in range(60):
        page.keyboard.press(key)
        if target.evaluate("(element) => element === document.activeElement"):
            return
    raise AssertionError(f"{target} cannot be reached by keyboard")


def test_by_keyboard_alone(page):
    page.goto("/")
    tab_to(page, page.get_by_role("searchbox"))
    page.keyboard.insert_text("photocopier")
    expect(page.locator(".exercises a")).to_have_count(1)
    tab_to(page, page.locator(".exercises a"))
    page.keyboard.press("Enter")
    editor(page).wait_for()
    tab_to(page, page.get_by_role("button", name="Show a hint"))
    page.keyboard.press("Enter")
    expect(page.locator(".hint")).to_be_focused()
    tab_to(page, editor(page))
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(RIGHT)
    page.keyboard.press("Escape")
    tab_to(page, page.get_by_role("button", name="Submit"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect_verdict(page, "Accepted")
    expect(page.locator("#announcer")).to_contain_text("Accepted")
