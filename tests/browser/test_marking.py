import pytest
from playwright.sync_api import expect

from tests.app.hand_marking import HOMEWORK, RIGHT, RUBRIC, work
from tests.browser.audit import faults_on
from tests.browser.steps import follow, open_exercise, press, register, submit
from tests.browser.teaching import open_tab, sign_in_as_instructor, start_course
from tests.servers import Server

FIGURE = "  - {prompt: Plot it., variable: plot, by_hand: figure}\nrules: {packages: matplotlib}\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    (folder / "exercises" / "own").mkdir(parents=True)
    (folder / "exercises" / "own" / "twice.yaml").write_text(HOMEWORK + FIGURE)
    with Server(folder / "data", exercises=folder / "exercises") as server:
        yield server


def mark_a_homework(teacher, learner, classmate, server):
    """Yields as each of the staff's pages is on show."""
    sign_in_as_instructor(teacher, server)
    home, code = start_course(teacher, "Marked")
    teacher.request.post(f"/api{home}/assignments", data={"title": "Week 1", "exercises": ["twice"]})
    teacher.request.put(f"/api{home}/marking/parts/twice/why/rubric", data=RUBRIC)
    for each in (learner, classmate):
        register(each)
        each.request.post("/api/courses/join", data={"join_code": code})
    classmate.request.post("/api/exercises/twice/submissions", data={"code": work("It adds and it also scales.")})
    open_exercise(learner, "twice")
    learner.get_by_label("Your answer to (b)").fill("It adds and it scales.")
    learner.get_by_label("Hand in what my code draws").check()
    submit(learner, RIGHT + "import matplotlib.pyplot as plt\nplt.plot([0, 1])\n", "Handed in")

    teacher.goto(f"{home}/marking")
    press(teacher, "Mark (c)")
    expect(teacher.get_by_alt_text("as the code drew it")).to_be_visible()
    teacher.keyboard.type("p1\n")
    expect(teacher.locator("#notice")).to_contain_text("Gave 1 of 1. No answer")
    open_tab(teacher, "Marking")
    with teacher.expect_response("**/lease"):
        press(teacher, "Mark (b)")
    teacher.keyboard.type("2qc")
    teacher.keyboard.type("1 more step.")
    expect(teacher.locator("#total")).to_have_text("3")
    yield "queue"
    teacher.keyboard.press("Control+Enter")
    expect(teacher.locator("#notice")).to_contain_text("Gave 3 of 4 to 2 answers.")
    yield "rubric"

    learner.goto(home)
    learner.locator("section", has_text="New feedback").get_by_role("link").click()
    expect(learner.locator("main")).to_contain_text("1 more step.")
    learner.get_by_text("Ask for a second look").first.click()
    learner.get_by_label("What should staff").first.fill("It says that it adds.")
    learner.get_by_role("button", name="Ask").click()
    expect(learner.locator("main")).to_contain_text("Waits for staff")
    teacher.goto(f"{home}/marking/threads")
    follow(teacher, "Open the mark")
    follow(teacher, "Code and comments")
    teacher.wait_for_load_state()
    press(teacher, "Comment on line 2")
    teacher.keyboard.type("Neat.")
    press(teacher, "Add the comment")
    expect(teacher.locator(".listing")).to_contain_text("Neat.")
    yield "comments"
    press(teacher, "Resolve")
    expect(teacher.locator("#notice")).to_contain_text("resolved")


def test_marking_by_keyboard_from_handing_in_to_a_second_look(new_page, server):
    teacher = new_page()
    assert faults_on(teacher, mark_a_homework(teacher, new_page(), new_page(), server)) == []
