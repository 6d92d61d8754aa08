"""The faulty line arrives after the verdict, and is never marked on other code than was submitted."""

from playwright.sync_api import expect

from tests.app.searching import RAISING, REPAIRED, SENTENCE, SLIP, TRIPLED
from tests.browser.steps import editor, follow, open_exercise, press, submit

UNDERLINE = ".cm-lintRange.exact"


def test_the_place_then_the_kind_of_slip_then_the_repair(page):
    open_exercise(page)
    submit(page, TRIPLED, "Wrong answer")
    search = page.locator("fault-search")
    expect(search).to_contain_text(SENTENCE)
    expect(page.locator(UNDERLINE)).to_have_text(["3"])
    expect(page.locator("#announcer")).to_contain_text(SENTENCE)
    assert SLIP not in page.content()
    press(page, "What kind of slip?")
    expect(search.locator(".slip")).to_be_focused()
    expect(search).to_contain_text(SLIP)
    assert REPAIRED not in page.content()
    press(page, "Give up…")
    press(page, "Show the solution")
    expect(search.locator("ins")).to_contain_text(REPAIRED)

    follow(page, "History")
    page.goto(page.locator("a[href^='/submissions/']").first.get_attribute("href"))
    expect(page.locator("pre mark")).to_have_text(["3"])


def test_a_mark_waits_for_the_submitted_code_and_leaves_typing_alone(page):
    open_exercise(page)
    held = []
    page.route("**/search", lambda route: held.append(route))
    submit(page, RAISING, "Error")
    expect(page.locator("fault-search")).to_have_text("Looking for the line…")
    editor(page).press("Control+Home")
    page.keyboard.press("Enter")
    page.unroute("**/search")
    expect(page.locator("fault-search .edited")).to_be_visible()
    expect(page.locator(UNDERLINE)).to_have_count(0)
    expect(editor(page)).to_be_focused()

    page.keyboard.press("Backspace")
    expect(page.locator(UNDERLINE).first).to_be_visible()
    expect(page.get_by_role("button", name="Go to line 4")).to_be_visible()
    page.keyboard.type("#")
    expect(page.locator(UNDERLINE)).to_have_count(0)
