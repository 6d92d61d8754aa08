import pytest
from playwright.sync_api import expect

from tests.app.samples import ANSWER_MARK, HINTS, MARKUP, RIGHT, SOLUTION_MARK, WRONG
from tests.browser.steps import code_in, editor, expect_verdict, follow, open_exercise, press, register, submit, write
from tests.browser.teaching import sign_in_as_instructor, start_course


@pytest.mark.parametrize(
    ("name", "pane", "side", "key"), [("Width", ".task", "width", "Left"), ("Height", ".editor", "height", "Up")]
)
def test_a_splitter_moves_by_pointer_and_keys_and_stays(page, name, pane, side, key):
    def size():
        return page.locator(pane).bounding_box()[side]

    open_exercise(page)
    splitter, before = page.get_by_role("separator", name=name), size()
    splitter.hover()
    page.mouse.down()
    page.mouse.move(900, 600)
    page.mouse.up()
    dragged = size()
    splitter.press(f"Arrow{key}")
    nudged = size()
    assert before < nudged < dragged
    open_exercise(page)
    assert size() == nudged


def test_highlighting_indentation_and_completion(page):
    open_exercise(page)
    write(page, "def f(x):")
    page.keyboard.press("Enter")
    page.keyboard.type("return np.logad")
    page.get_by_role("option", name="logaddexp").click()
    assert code_in(page) == "def f(x):\n    return np.logaddexp"
    page.keyboard.press("Tab")
    assert code_in(page) == "def f(x):\n        return np.logaddexp"
    plain = editor(page).evaluate("(element) => getComputedStyle(element).color")
    expect(editor(page).get_by_text("return")).not_to_have_css("color", plain)


def test_a_bracket_wraps_the_selection_and_a_letter_replaces_it(page):
    open_exercise(page)
    write(page, "x + 1")
    page.keyboard.press("Control+a")
    page.keyboard.type("(")
    assert code_in(page) == "(x + 1)"
    page.keyboard.type("y")
    assert code_in(page) == "(y)"


def test_shortcuts_run_and_submit_and_lead_to_the_next_exercise(page):
    open_exercise(page)
    write(page, RIGHT)
    page.keyboard.press("Control+Enter")
    expect_verdict(page, "Examples passed")
    page.keyboard.press("Control+Shift+Enter")
    expect_verdict(page, "Accepted")
    assert code_in(page) == RIGHT
    expect(page.locator("#help")).to_contain_text(SOLUTION_MARK)
    follow(page, "Next: Doubling a matrix")
    expect(page.get_by_role("heading", level=1)).to_have_text("Doubling a matrix")


def test_errors_are_marked_on_their_line_beside_what_was_printed(page):
    open_exercise(page)
    marked = page.locator(".cm-line:has(.cm-lintRange-error)")
    submit(page, "def f(x):\n    print('got', x)\n    return missing\n", "Error")
    expect(marked).to_have_text("return missing")
    expect(page.locator(".printed").first).to_have_text("got [1.0, -2.0, 3.0]")
    press(page, "Go to line 3")
    expect(page.locator(".cm-focused .cm-activeLine")).to_have_text("return missing")
    submit(page, RIGHT, "Accepted")
    expect(marked).to_have_count(0)


def test_a_call_of_ones_own(page):
    open_exercise(page)
    write(page, RIGHT)
    page.get_by_label("Try a call").fill("f([20, 1]).sum()")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict pre")).to_have_text("42")


def test_arrays_are_side_by_side_with_the_differences_marked(page):
    open_exercise(page, "doubling-a-matrix")
    submit(page, WRONG, "Wrong answer")
    expected, yours = (page.get_by_role("table", name=name) for name in ("Expected", "Yours"))
    expect(expected.locator(".differs")).to_have_text(["-4 (differs)", "-12 (differs)"])
    expect(yours.locator(".differs")).to_have_text(["4 (differs)", "12 (differs)"])
    expect(page.locator(".canvas svg")).to_have_count(2)
    page.locator("fault-search[data-state=done]").wait_for()
    assert expected.bounding_box()["y"] == yours.bounding_box()["y"]


def test_reset_asks_first_and_can_be_undone(page):
    open_exercise(page)
    starter = code_in(page)
    write(page, RIGHT)
    for answer, code in (("Cancel", RIGHT), ("Reset the code", starter)):
        press(page, "Reset")
        press(page, answer)
        assert code_in(page) == code
    editor(page).press("Control+z")
    assert code_in(page) == RIGHT


def test_hints_and_giving_up(page):
    open_exercise(page)
    page.get_by_role("button", name="Show a hint").dblclick()
    expect(page.locator(".hint")).to_have_count(1)
    open_exercise(page)
    assert [mark for mark in (*HINTS, SOLUTION_MARK, ANSWER_MARK) if mark in page.content()] == HINTS[:1]
    press(page, "Show another hint")
    expect(page.locator(".hint")).to_contain_text(HINTS)
    press(page, "Give up…")
    press(page, "Show the solution")
    expect(page.locator("#solution")).to_contain_text(SOLUTION_MARK)
    expect(page.locator("#help")).to_contain_text(ANSWER_MARK)
    follow(page, "Progress")
    expect(page.get_by_text("You opened the solution")).to_be_visible()


def test_a_submission_is_compared_and_restored(page):
    open_exercise(page)
    submit(page, WRONG, "Wrong answer")
    submit(page, RIGHT, "Accepted")
    follow(page, "History")
    follow(page, "Changes")
    expect(page.locator("del")).to_have_text("- return np.abs(x) * 2")
    expect(page.locator("ins")).to_have_text("+ return 2 * np.asarray(x)")
    press(page, "Restore " + page.get_by_role("option").inner_text().partition(" ·")[0])
    assert code_in(page) == WRONG
    follow(page, "History")
    page.get_by_role("row", name="Accepted").get_by_role("button", name="Restore").click()
    assert code_in(page) == RIGHT
    follow(page, "History")
    page.get_by_role("row", name="Wrong answer").get_by_role("link").click()
    press(page, "Restore to the editor")
    assert code_in(page) == WRONG


def test_a_queued_submission_is_followed_to_its_verdict(page):
    def answer_as_queued(route):
        number = page.request.post("/api/exercises/doubling/submissions", data={"code": RIGHT}).json()["id"]
        route.fulfill(body=f'<div data-status=queued data-id={number} data-marks="[]"><p class=verdict></p></div>')

    open_exercise(page)
    page.route("**/submit", answer_as_queued)
    submit(page, RIGHT, "Accepted")
    expect(page.locator("#solved")).to_be_visible()


def test_markup_stays_text_in_what_the_script_draws(page):
    open_exercise(page, "marked-up")
    submit(page, RIGHT, "Accepted")
    expect(page.locator(".legend")).to_have_text(MARKUP)
    expect(page.locator("main img, main script")).to_have_count(0)


def test_each_assignment_that_submit_counts_for_is_shown_and_kept_fresh(page, new_page, server):
    teacher = new_page()
    sign_in_as_instructor(teacher, server)
    home, join_code = start_course(teacher, "Two assignments")
    for fields in ({"title": "Homework"}, {"title": "Quiz", "attempt_limit": 1}):
        assert teacher.request.post(f"/api{home}/assignments", data={**fields, "exercises": ["doubling"]}).ok
    register(page)
    assert page.request.post("/api/courses/join", data={"join_code": join_code}).ok
    open_exercise(page)
    homework, quiz = (page.locator("#assignments p", has_text=title) for title in ("Homework", "Quiz"))
    expect(quiz).to_contain_text("1 attempt left")
    submit(page, WRONG, "Wrong answer")
    expect(quiz).to_contain_text("0 attempts left")
    expect(homework).to_contain_text("Submit counts")
