"""Visits every page and state."""

from playwright.sync_api import expect

from tests.app.samples import WRONG
from tests.browser.steps import expect_saved, expect_verdict, follow, open_exercise, press, register, submit


def tour(page, server, built_in):
    """Yields the name of each as it is on show."""
    hinge = built_in["hinge-loss"]
    for path in ("/", "/sign-in", "/register", "/nothing", f"/tracks/{hinge.track}"):
        page.goto(path)
        yield path

    open_exercise(page, "hinge-loss")
    yield "exercise"
    press(page, "Show a hint")
    submit(page, "def hinge_loss(y_true, scores):\n    print(scores)\n    return missing\n", "Error")
    press(page, "Give up…")
    yield "dialog"
    press(page, "Keep trying")
    yield "error and hint"
    submit(page, hinge.spec.solution, "Accepted")
    expect(page.locator(".canvas svg").first).to_be_visible()
    expect(page.locator("#solution pre")).to_be_visible()
    expect_saved(page)
    yield "accepted"
    page.request.post("/api/exercises/hinge-loss/drafts", data={"code": "from_another_tab = True"})
    follow(page, "History")
    page.get_by_text("Earlier drafts", exact=True).wait_for()
    yield "history"
    follow(page, "Changes")
    page.locator(".diff").wait_for()
    yield "comparison"

    open_exercise(page, "doubling-a-matrix")
    submit(page, WRONG, "Wrong answer")
    expect(page.locator(".canvas svg")).to_have_count(2)
    yield "wrong arrays"
    press(page, "Try")
    expect_verdict(page, "Your call gave")
    yield "own call"
    page.goto("/progress")
    yield "progress"

    email = register(page)
    page.goto("/account")
    page.get_by_label("What it is for").fill("a script")
    press(page, "Create a token")
    page.locator("#new-token").wait_for()
    yield "account"
    for name in ("client", "connect"):
        page.goto(f"/{name}")
        yield name
    page.goto(server.user("reset", email))
    yield "link"
