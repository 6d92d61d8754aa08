from playwright.sync_api import expect

from tests.app.classroom import LAX, MEAN, SECRET_TITLE, SIGNED, SQUARED, STRICT, SUMMED, SUMMED_MESSAGE
from tests.browser.steps import fill_in_account, follow, open_exercise, press, submit
from tests.browser.teaching import (
    confirm,
    draft_assignment,
    open_tab,
    override,
    preview_roster,
    sign_in_as_instructor,
    start_course,
)
from tests.servers import Server
from tests.services import eventually

ROSTER = (
    "Autumn class;;\r\nEMAIL;Name;ID\r\none@example.org;Learner One;007\r\n;;\r\ntwo@example.org;Learner Two;008\r\n"
)
MESSAGE = "You squared the errors."


def register_by_link(page, code, name):
    page.goto(f"/courses?code={code}")
    follow(page, "Create an account")
    fill_in_account(page, f"{name}@example.org")


def begin_exam(page):
    expect(page.locator("main")).to_contain_text("Due Tue 10 Jan 2130, 17:00 CET")
    open_exercise(page, "exam")


def row_of(page, name):
    return page.get_by_role("row", name=name)


def test_a_whole_term(new_page, tmp_path):
    exam = tmp_path / "exercises" / "exam.yaml"
    exam.parent.mkdir()
    exam.write_text(LAX)
    with Server(tmp_path / "data", exercises=exam.parent) as server:
        teacher, one, two = (new_page(server.url) for _ in range(3))
        sign_in_as_instructor(teacher, server)
        home, code = start_course(teacher, "Learning machines")
        preview_roster(teacher, ROSTER)
        press(teacher, "Import the roster")
        expect(row_of(teacher, "Learner One")).to_contain_text("007")
        invitation = row_of(teacher, "Learner One").locator("code").inner_text()

        draft_assignment(teacher, "Week 1", "exam")
        expect(teacher.get_by_text("anyone can open it by signing out")).to_be_visible()
        teacher.locator("[name=due]").fill("2130-01-10T17:00")
        teacher.get_by_label("Attempts for each exercise").fill("2")
        teacher.get_by_label("Hints", exact=True).uncheck()
        press(teacher, "Save the assignment")
        teacher.get_by_role("link", name="Edit Week 1").wait_for()

        register_by_link(one, invitation, "one")
        press(one, "Accept")
        begin_exam(one)
        expect(one.get_by_role("button", name="Show a hint")).to_have_count(0)
        submit(one, SUMMED, "Wrong answer")
        expect(one.locator("#assignments")).to_contain_text("1 attempt left")
        submit(one, SQUARED, "Wrong answer")
        press(one, "Submit")
        expect(one.get_by_role("region", name="Result")).to_contain_text("You have used all your attempts")

        open_tab(teacher, "Insight")
        follow(teacher, "What goes wrong")
        expect(teacher.get_by_text(SUMMED_MESSAGE)).to_be_visible()
        teacher.get_by_label("Tell everyone in this course").fill(MESSAGE)
        press(teacher, "Add the message")
        expect(teacher.get_by_text(MESSAGE)).to_be_visible()
        register_by_link(two, code, "two")
        press(two, "Join")
        expect(two.get_by_text("Waiting for approval")).to_be_visible()
        open_tab(teacher, "People")
        press(teacher, "Approve two@example.org")
        teacher.get_by_text("two@example.org is enrolled").wait_for()
        two.goto(home)
        begin_exam(two)
        submit(two, SQUARED, "Wrong answer")
        expect(two.locator(".verdict")).to_contain_text(MESSAGE)
        submit(two, SIGNED, "Accepted")

        open_tab(teacher, "Gradebook")
        row_of(teacher, "Learner One").get_by_role("link").click()
        teacher.get_by_label("Extra attempts").fill("1")
        press(teacher, "Save the extension")
        teacher.get_by_text("Changes for this learner").wait_for()
        submit(one, MEAN, "Accepted")
        override(teacher, 90, "A third attempt.")
        row_of(teacher, "Accepted").get_by_role("link").click()
        expect(teacher.locator("[data-loads]")).to_contain_text("f([0, 0, 0], [1, 2, 4])")

        exam.write_text(STRICT.replace(SECRET_TITLE, "Mended"))
        eventually(lambda: teacher.request.get("/api/exercises/exam").json().get("title") == "Mended")
        teacher.goto(f"{home}/regrades")
        press(teacher, "Start")
        expect(teacher.get_by_text("5 submissions ran again, and 1 score would change")).to_be_visible()
        after = row_of(teacher, "Learner Two").locator(".badge.bad").inner_text()
        confirm(teacher, "Apply")
        teacher.get_by_text("This regrade was applied").wait_for()
        two.goto(home)
        expect(two.locator(".tally")).to_contain_text(after)

        open_tab(teacher, "Gradebook")
        follow(teacher, "Export…")
        teacher.locator("[name=form][value=plain]").check()
        press(teacher, "Make the files")
        with teacher.expect_download() as download:
            follow(teacher, "Download")
        assert download.value.path().read_text().splitlines() == [
            "email,Week 1",
            "one@example.org,90",
            f"two@example.org,{after.removesuffix('%')}",
        ]
