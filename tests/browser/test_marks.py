"""A mark with an end underlines exactly its expression."""

import json
import re

from playwright.sync_api import expect

from tests.browser.steps import editor, expect_verdict, open_exercise, press, write

CODE = "def f(x):\n    note = '𝛽'; y = abs(\n        x[0]) + 1\n    return y / 0\n"


def run_with_marks(page, marks):
    def put_in(route):
        html = re.sub(r"data-marks='[^']*'", f"data-marks='{json.dumps(marks)}'", route.fetch().text())
        route.fulfill(body=html, content_type="text/html")

    open_exercise(page)
    page.route("**/run", put_in)
    write(page, CODE)
    press(page, "Run")
    expect_verdict(page, "Error")


def underlined(page, selector):
    return "".join(page.locator(selector).all_text_contents())


def test_an_expression_is_underlined_and_its_message_reached_by_pointer_and_keys(page):
    exact = {"line": 2, "column": 21, "end_line": 3, "end_column": 14, "message": "This is off."}
    run_with_marks(page, [exact, {"line": 4, "column": 12, "end_line": None, "end_column": None, "message": "Raised."}])
    assert underlined(page, ".cm-lintRange.exact") == "abs(        x[0])"
    assert underlined(page, ".cm-lintRange:not(.exact)") == "y / 0"
    tooltip = page.locator(".cm-tooltip-lint")
    page.locator(".cm-lintRange.exact").first.hover()
    expect(tooltip).to_have_text("This is off.")
    page.mouse.move(0, 0)
    expect(tooltip).to_have_count(0)

    editor(page).press("Control+Home")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    expect(tooltip).to_have_text("This is off.")
    expect(page.locator(".cm-announced")).to_have_text("This is off.")
    page.keyboard.press("Control+Home")
    expect(tooltip).to_have_count(0)
    for message in ("This is off.", "Raised."):
        page.keyboard.press("F8")
        expect(tooltip).to_have_text(message)
        expect(page.locator(".cm-announced")).to_have_text(message)
