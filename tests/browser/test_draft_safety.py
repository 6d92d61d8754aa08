from playwright.sync_api import expect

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

DRAFT = "mine = 'unfinished'"


def on_server(page):
    return [draft["code"] for draft in page.request.get("/api/exercises/doubling/drafts").json()]


def write_unsent(page, code=DRAFT):
    page.route("**/drafts", lambda route: route.abort())
    write(page, code)
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()


def test_a_draft_survives_a_reload_at_once(page):
    open_exercise(page)
    write(page, DRAFT)
    page.reload()
    assert code_in(page) == DRAFT
    expect_saved(page)
    assert on_server(page) == [DRAFT]
    assert page.evaluate("localStorage.length") == 0


def test_a_draft_is_saved_when_the_connection_returns(page):
    open_exercise(page)
    page.context.set_offline(True)
    write(page, DRAFT)
    press(page, "Run")
    expect(page.locator(".outcome")).to_contain_text("cannot be reached")
    expect(page.locator("#save-state")).to_have_text("Not saved yet")
    page.context.set_offline(False)
    expect_saved(page)
    assert on_server(page) == [DRAFT]


def test_an_unsent_draft_survives_closing_the_tab(page):
    open_exercise(page)
    page.context.set_offline(True)
    write(page, DRAFT)
    page.close()
    page.context.set_offline(False)
    later = page.context.new_page()
    open_exercise(later)
    assert code_in(later) == DRAFT


def test_a_draft_survives_an_expired_login_unseen_by_the_next_person(page):
    email = register(page)
    open_exercise(page)
    page.context.clear_cookies()
    write(page, DRAFT)
    expect(page.get_by_text("You are signed out")).to_be_visible()
    open_exercise(page)
    assert "unfinished" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    assert on_server(page) == []
    follow(page, "Sign in")
    fill_in_account(page, email)
    assert code_in(page) == DRAFT
    expect_saved(page)


def test_a_guests_unsent_draft_follows_them_into_an_account(page):
    open_exercise(page)
    write_unsent(page)
    register(page)
    page.unroute("**/drafts")
    open_exercise(page)
    assert code_in(page) == DRAFT


def test_two_tabs_lose_neither_draft(page):
    second = page.context.new_page()
    open_exercise(page)
    open_exercise(second)
    write_unsent(second, "second = 2")
    write(page, "first = 1")
    expect_saved(page)
    second.unroute("**/drafts")
    second.keyboard.press("Control+s")
    expect(second.get_by_text("had a different draft")).to_be_visible()
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(editor(page)).to_have_text("second = 2")
    follow(second, "earlier drafts")
    press(second, "Restore this draft")
    assert code_in(second) == "first = 1"


def test_signing_out_leaves_nothing_for_the_next_person(page):
    register(page)
    open_exercise(page)
    write(page, DRAFT)
    expect_saved(page)
    other = page.context.new_page()
    other.goto("/account")
    press(other, "Sign out")
    page.wait_for_url("/")
    page.go_back()
    assert code_in(page) != DRAFT


def test_a_damaged_unsent_draft_does_not_keep_the_editor_from_opening(page):
    open_exercise(page)
    owner = page.locator("body").get_attribute("data-owner")
    page.evaluate("(slot) => localStorage.setItem(slot, 'damaged')", f"draft {owner} doubling 1")
    page.reload()
    expect(editor(page)).to_contain_text("def f")
