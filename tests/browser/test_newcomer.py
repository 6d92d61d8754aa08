import pytest
from playwright.sync_api import expect

from tests.browser.steps import editor, expect_verdict, follow, open_exercise, press, submit, write
from tests.servers import Server


def test_from_the_first_visit_to_solved_after_a_restart(new_page, tmp_path, built_in):
    with Server(tmp_path) as server:
        page = new_page(server.url)
        page.goto("/")
        listed = page.locator(".exercises a[href='/exercises/hinge-loss']")
        listed.click()
        expect(page.locator(".math.block mfrac").first).to_be_visible()
        write(page, built_in["hinge-loss"].spec.solution)
        press(page, "Run")
        expect_verdict(page, "Examples passed")
        press(page, "Show a hint")
        expect(page.locator(".hint")).to_have_count(1)
        press(page, "Submit")
        expect_verdict(page, "Accepted")
        expect(page.locator("#solved")).to_be_visible()
        follow(page, "Exercises")
        server.stop()
        server.start()
        page.reload()
        expect(listed).to_contain_text("Solved")
        listed.click()
        expect(editor(page)).to_contain_text("np.maximum")


@pytest.mark.parametrize("exercise", ["logistic-loss", "svm-subgradient"])
def test_the_other_first_exercises_are_solved(page, built_in, exercise):
    open_exercise(page, exercise)
    submit(page, built_in[exercise].spec.solution, "Accepted")


@pytest.mark.parametrize("exercise", ["hinge-loss", "doubling-a-matrix"])
def test_the_exercise_page_is_under_300_kb(page, exercise):
    page.goto(f"/exercises/{exercise}", wait_until="networkidle")
    editor(page).wait_for()
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 100_000 < sum(sizes) < 300_000
