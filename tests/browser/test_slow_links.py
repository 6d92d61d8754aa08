"""Run, Submit and hints, when answers are slow or lost."""

import pytest
from playwright.sync_api import expect

from tests.app.samples import RIGHT, WRONG
from tests.browser.steps import expect_verdict, hold, lose_replies, open_exercise, press, submit, write


def statuses(page):
    return [each["status"] for each in page.request.get("/api/exercises/doubling/submissions").json()]


def test_submit_is_not_dropped_during_a_run(page):
    open_exercise(page)
    write(page, RIGHT)
    with hold(page, "**/run") as held:
        press(page, "Run")
    press(page, "Submit")
    expect_verdict(page, "Accepted")
    with page.expect_response("**/run") as run:
        held[0].continue_()
    run.value.finished()
    expect_verdict(page, "Accepted")


def test_while_a_submission_is_on_its_way_the_same_code_is_not_sent_again_and_new_code_is(page):
    open_exercise(page)
    write(page, WRONG)
    with hold(page, "**/submit") as held:
        press(page, "Submit")
    page.keyboard.press("Control+Shift+Enter")
    write(page, RIGHT)
    press(page, "Submit")
    held[0].continue_()
    expect_verdict(page, "Accepted")
    assert statuses(page) == ["accepted", "wrong_answer"]


def test_the_second_click_of_a_double_click_is_no_second_submission(page):
    open_exercise(page)
    submit(page, WRONG, "Wrong answer")
    page.get_by_role("button", name="Submit").dispatch_event("click", {"detail": 2})
    expect_verdict(page, "Wrong answer")
    assert statuses(page) == ["wrong_answer"]


@pytest.mark.parametrize(("button", "verdict"), [("Run", "Examples passed"), ("Submit", "Accepted")])
def test_a_request_that_hangs_times_out_and_can_be_made_again(page, button, verdict):
    page.clock.install()
    open_exercise(page)
    write(page, RIGHT)
    with hold(page, f"**/{button.lower()}"):
        press(page, button)
    page.clock.fast_forward(31_000)
    expect(page.locator(".outcome[aria-busy=false]")).to_contain_text("did not answer")
    press(page, button)
    expect_verdict(page, verdict)


def test_a_submission_whose_reply_was_lost_counts_once_even_after_a_reload(page):
    open_exercise(page)
    write(page, WRONG)
    lose_replies(page, "**/submit")
    press(page, "Submit")
    expect(page.locator(".outcome")).to_contain_text("may or may not have arrived")
    page.unroute("**/submit")
    open_exercise(page)
    submit(page, WRONG, "Wrong answer")
    assert statuses(page) == ["wrong_answer"]
    submit(page, WRONG, "Wrong answer")
    assert statuses(page) == ["wrong_answer"] * 2


def test_asking_again_for_a_hint_whose_reply_was_lost_takes_one(page):
    open_exercise(page)
    lose_replies(page, "**/hint*")
    press(page, "Show a hint")
    expect(page.locator("#help-problem")).to_be_visible()
    page.unroute("**/hint*")
    press(page, "Show a hint")
    expect(page.get_by_role("button", name="Show another hint")).to_be_visible()
    expect(page.locator(".hint")).to_have_count(1)
