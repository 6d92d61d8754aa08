"""Watch it run."""

import re

from playwright.sync_api import expect

from tests.app.samples import MARKUP
from tests.browser.audit import faults_on
from tests.browser.steps import editor, expect_verdict, hold, open_exercise, press, write

LOOPS = '''import numpy as np

def double(v):
    return 2 * v

def f(x):
    """Doubles."""
    table = np.outer(x, x)
    found = []
    for v in x:
        found.append(double(v))
    return table[:, :1] - table[0]
'''


def line(page, number):
    return page.locator(".listing > li").filter(has=page.locator(".number", has_text=re.compile(rf"^Line {number} ")))


def watch_call(page, code, call):
    open_exercise(page)
    write(page, code)
    page.get_by_label("Try a call").fill(call)
    press(page, "Watch it run")


def test_an_example_is_watched_and_left_by_keyboard(page):
    open_exercise(page)
    write(page, LOOPS)
    press(page, "Run")
    opener = page.get_by_role("button", name="Watch it run: Example 1")
    opener.press("Enter")
    expect(page.get_by_role("heading", name="Watching: Example 1")).to_be_focused()
    expect(line(page, 8).locator("summary")).to_contain_text("table shape (3, 3) , dtype float64, value [[1.0, -2.0")
    expect(line(page, 12)).to_contain_text("gives shape (3, 3)")
    expect(page.locator("#announcer")).to_contain_text("Look at the shapes on line 12")
    assert line(page, 7).count() == 0

    line(page, 8).locator("summary").press("Enter")
    loop, calls = page.get_by_role("slider", name="loop on line 10"), page.get_by_role("slider", name="Call of double")
    loop.press("ArrowRight")
    expect(loop).to_have_attribute("aria-valuetext", "Pass 2 of 3, v -2.0")
    expect(line(page, 11).locator(".glimpse")).to_contain_text("[2.0, -4.0]")
    expect(line(page, 4).locator(".glimpse")).to_contain_text("-4.0")
    expect(line(page, 8).get_by_role("cell", name="9", exact=True)).to_be_visible()
    calls.press("End")
    expect(line(page, 10)).to_contain_text("Pass 3 of 3")
    assert faults_on(page, ["watching"]) == []

    calls.press("Escape")
    expect(opener).to_be_focused()
    expect_verdict(page, "Wrong answer")


def test_values_go_stale_with_an_edit_and_away_with_a_run(page):
    watch_call(page, "def f(x):\n    return x + 1", "f(1)")
    expect(page.locator(".ending")).to_have_text("It gave 2")
    editor(page).press("Control+End")
    page.keyboard.type("0")
    expect(page.get_by_text("The code has changed")).to_be_visible()
    press(page, "Watch again")
    expect(page.locator(".ending")).to_have_text("It gave 11")
    expect(page.get_by_text("The code has changed")).to_be_hidden()
    page.keyboard.press("Control+Enter")
    expect_verdict(page, "Error")
    expect(page.locator(".watch")).to_be_hidden()


def test_an_error_opens_at_the_pass_that_raised_it(page):
    code = "import numpy as np\ndef f(x):\n    for n in (2, 2, 3):\n        y = np.ones(n) @ x\n"
    watch_call(page, code, "f(np.ones((2, 5)))")
    expect(line(page, 3)).to_contain_text("Pass 3 of 3")
    expect(line(page, 4).locator(".formula span")).to_have_text(["(3,)", "@", "(2, 5)"])
    expect(line(page, 4).locator("code .operator")).to_have_text("@")
    expect(line(page, 4)).to_contain_text("It stopped here")
    assert faults_on(page, ["stopped"]) == []
    page.get_by_role("slider").press("Home")
    expect(line(page, 4)).not_to_contain_text("It stopped here")


def test_a_counterexample_can_be_watched(page):
    open_exercise(page, "least-squares-gradient")
    write(page, "def least_squares_gradient(X, y, w, b):\n    return w, b")
    press(page, "Submit")
    page.locator("summary", has_text="Counterexample").click()
    press(page, "Watch it run: Counterexample")
    expect(line(page, 1).locator(".value b")).to_have_text(["X", "y", "w", "b"])


def test_values_stay_text(page):
    watch_call(page, f"def f(x):\n    print(x)\n    raise ValueError(x)  # {MARKUP}", f"f({MARKUP!r})")
    expect(line(page, 1)).to_contain_text(MARKUP)
    expect(page.locator(".watch .printed")).to_contain_text(MARKUP)
    assert page.locator(".watch img").count() == 0


def test_a_late_or_lost_answer_does_no_harm(page):
    with hold(page, "**/watches") as held:
        watch_call(page, "def f(x):\n    return x", "f(1)")
    page.get_by_label("Try a call").fill("f(2)")
    press(page, "Watch it run")
    expect(page.locator(".ending")).to_have_text("It gave 2")
    with page.expect_request_finished():
        held[0].fallback()
    expect(page.locator(".ending")).to_have_text("It gave 2")
    page.route("**/watches", lambda route: route.abort())
    press(page, "Watch it run")
    expect(page.locator(".watch .notice.bad")).to_contain_text("cannot be reached")
